"""The command's entry point: its tasks in turn, and its exit status."""

import gc
import os
import sys
import time
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import AbstractContextManager, closing
from functools import partial
from io import BytesIO
from typing import BinaryIO

from justly import extras
from justly.cli.arguments import Command, parse, usage
from justly.cli.jobs import Job, Outcome, Result, run_task
from justly.cli.planning import Task, plan, walks
from justly.cli.terminal import message, progress, to_terminal
from justly.cli.writing import OutputError, standard_output, writing_to
from justly.errors import JustlyError
from justly.kernel import ACCELERATED
from justly.version import VERSION

_DONE, _CHANGED, _FAILED = 0, 1, 2
# What a shell reports for a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141

# Starting workers costs about as much as setting this many bytes, or opening this many files.
_WORTH_SHARING = 200_000
_BYTES_A_FILE = 1000


class _IncompleteError(Exception):
    """An input failed, so the output must not replace a file."""


def main(argv: list[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    gc.set_threshold(100_000)  # a run makes many small objects, and hardly a cycle
    bytes(1 << 22)  # once this is freed, glibc reuses smaller blocks and stops mapping each afresh
    try:
        return _run(parse(sys.argv[1:] if argv is None else argv))
    except (JustlyError, OSError) as error:
        to_terminal(message(error, getattr(error, "path", None)))
    except OutputError as error:
        if isinstance(error.cause, BrokenPipeError):
            return _PIPE_CLOSED
        to_terminal(message(error.cause, error.name))
    except _IncompleteError:
        pass
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        gc.freeze()  # or Python would search them all on its way out, which shows in a short run
    return _FAILED


def _run(command: Command) -> int:
    if command.mode in ("help", "version"):
        version = f"justly {VERSION} ({'C kernel' if ACCELERATED else 'pure Python'})\n"
        with standard_output() as out:
            out.write((usage() if command.mode == "help" else version).encode())
        return _DONE
    tasks, counts = plan(command), Counter[Result]()
    is_cached = command.cache and command.mode in ("check", "in-place") and walks(command)
    run = _outcomes_with_cache if is_cached else _outcomes
    with _output(command) as out, closing(run(command, tasks, out)) as outcomes:
        for result, messages, _ in outcomes:
            counts[result] += 1
            if messages:
                out.flush()
                to_terminal("".join(messages))
        if counts[Result.FAILED] and command.output is not None:
            raise _IncompleteError
    if not command.quiet:
        _conclude(command, counts)
    if counts[Result.FAILED]:
        return _FAILED
    return _CHANGED if counts[Result.CHANGED] and command.mode in ("check", "diff") else _DONE


def _output(command: Command) -> AbstractContextManager[BinaryIO]:
    if command.mode == "in-place":  # which writes nothing, so standard output may be closed
        return BytesIO()
    return standard_output() if command.output is None else writing_to(command.output)


def _outcomes_with_cache(
    command: Command, tasks: Sequence[Task], out: BinaryIO
) -> Generator[Outcome, None, None]:
    from justly.cli.cache import Cache

    cache = Cache(command)
    unknown = [(task, key) for task in tasks if (key := cache.key(task)) not in cache]
    for _ in range(len(tasks) - len(unknown)):
        yield Outcome(Result.LEFT, [])
    settled = []
    with closing(_outcomes(command, [task for task, _ in unknown], out)) as outcomes:
        for outcome, (task, key) in zip(outcomes, unknown, strict=True):
            if outcome.settled and key and key == cache.key(task):  # or it changed as it was read
                settled.append(key)
            yield outcome
    if "icu" not in extras.missed:  # whose warning belongs to no one file
        cache.add(settled)


def _outcomes(
    command: Command, tasks: Sequence[Task], out: BinaryIO
) -> Generator[Outcome, None, None]:
    job = Job(command, out.isatty())
    # Output on the terminal shows its own progress.
    prints_text = job.on_terminal and command.mode not in ("check", "explain")
    began = None if command.quiet or prints_text or not os.isatty(2) else time.monotonic()
    if (count := _count_workers(command, tasks)) < 2:
        for task in tasks:
            is_typed = task.source == "-" and os.isatty(0)  # which must not be drawn over
            yield run_task(job, task, out, None if is_typed else began)
        return
    from justly.cli.workers import share

    with closing(share(job, tasks, count)) as results:
        for done in range(len(tasks)):
            describe = partial("{} of {} files".format, done, len(tasks))
            # The first request forks the workers, which must be before any thread starts.
            with progress(describe, began if done else None):
                outcome, output = next(results)
            out.write(output)
            yield outcome
        next(results, None)


def _count_workers(command: Command, tasks: Sequence[Task]) -> int:
    if command.mode == "print" or len(tasks) < 2 or "-" in command.files:
        return 1
    if not all(os.path.isfile(task.source) for task in tasks):
        return 1
    if sum(os.path.getsize(task.source) + _BYTES_A_FILE for task in tasks) < _WORTH_SHARING:
        return 1
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, len(tasks), 61)  # the most that Windows can wait for


def _conclude(command: Command, counts: Counter[Result]) -> None:
    if "icu" in extras.missed:
        remedy = f"to break them between words, {extras.how_to_install('icu')}"
        to_terminal(message(f"Thai, Lao, Khmer and Myanmar were broken only at spaces; {remedy}"))
    if walks(command) and not counts:
        hint = "a directory gives its Markdown and reStructuredText, or what include matches"
        to_terminal(message(f"warning: no file was found; {hint}, less what git ignores"))
    if walks(command) and command.mode != "explain":
        left, changed, failed = (counts[result] for result in Result)
        verb = "changed" if command.mode == "in-place" else "would change"
        to_terminal(message(f"{changed} {verb}, {left} left as they were, {failed} failed"))
