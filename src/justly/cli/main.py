"""The command's entry point: its inputs in turn, and its exit status."""

import gc
import os
import sys
import time
from contextlib import AbstractContextManager, closing, nullcontext
from typing import BinaryIO

from justly import extras
from justly.cli.arguments import HELP, Command, parse
from justly.cli.jobs import Job
from justly.cli.messages import report
from justly.cli.output import OutputError, standard_output, writing_to
from justly.cli.reading import Source
from justly.errors import JustlyError
from justly.kernel import ACCELERATED
from justly.version import VERSION

_DONE, _CHANGED, _FAILED = 0, 1, 2
# What a shell reports for a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _IncompleteError(Exception):
    """An input failed, so the output must not replace a file."""


def main(argv: list[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    gc.set_threshold(100_000)  # a run makes many small objects, and hardly a cycle
    try:
        return _run(parse(sys.argv[1:] if argv is None else argv))
    except JustlyError as error:
        report(error)
    except OutputError as error:
        if isinstance(error.cause, BrokenPipeError):
            return _PIPE_CLOSED
        report(error.cause, error.name)
    except _IncompleteError:
        pass
    except KeyboardInterrupt:
        return _INTERRUPTED
    return _FAILED


def _run(command: Command) -> int:
    if command.mode in ("help", "version"):
        version = f"justly {VERSION} ({'C kernel' if ACCELERATED else 'pure Python'})\n"
        with standard_output() as out:
            out.write((HELP if command.mode == "help" else version).encode())
        return _DONE
    job, began = Job(command), time.monotonic()
    with standard_output() if command.output is None else writing_to(command.output) as out:
        status = max(_run_one(job, command, name, out, began) for name in command.files)
        if status == _FAILED and command.output is not None:
            raise _IncompleteError
    if "icu" in extras.missed:
        report(
            "Thai, Lao, Khmer and Myanmar were broken only at spaces; "
            f"to break them between words, {extras.how_to_install('icu')}"
        )
    return status


def _run_one(job: Job, command: Command, name: str, out: BinaryIO, began: float) -> int:
    try:
        source = Source(name, command.encoding, before_read=out.flush)
        with closing(source), _progress(command, source, out, began):
            changed = job.run(source, out)
    except (JustlyError, OSError, MemoryError) as error:
        error.__traceback__ = None  # its frames hold the memory that the report may need
        out.flush()
        report(error, name)
        return _FAILED
    if source.codec.damaged:
        report(
            f"warning: bytes that are not {source.codec.name} were passed through; "
            "name the encoding with --encoding",
            name,
        )
    return _CHANGED if changed else _DONE


def _progress(
    command: Command, source: Source, out: BinaryIO, began: float
) -> AbstractContextManager[None]:
    # Output on the terminal shows its own progress, and text being typed must not be drawn over.
    writes_to_terminal = command.mode in ("print", "diff") and out.isatty()
    if not os.isatty(2) or writes_to_terminal or (source.name == "-" and os.isatty(0)):
        return nullcontext()
    from justly.cli.progress import showing

    return showing(source, began)
