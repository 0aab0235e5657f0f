"""The command's entry point: its inputs in turn, and its exit status."""

import gc
import os
import stat
import sys
import time
from contextlib import AbstractContextManager, closing, nullcontext
from io import BytesIO
from typing import BinaryIO

from justly import extras
from justly.cli.arguments import Command, parse, usage
from justly.cli.input import Source
from justly.cli.jobs import Job
from justly.cli.output import OutputError, standard_output, writing_to
from justly.cli.prose import NotProseError
from justly.cli.terminal import report
from justly.errors import JustlyError, at_line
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
            out.write((usage() if command.mode == "help" else version).encode())
        return _DONE
    job, began = Job(command), time.monotonic()
    with _output(command) as out:
        status = max(_run_one(job, command, name, out, began) for name in command.files)
        if status == _FAILED and command.output is not None:
            raise _IncompleteError
    if "icu" in extras.missed and not command.quiet:
        report(
            "Thai, Lao, Khmer and Myanmar were broken only at spaces; "
            f"to break them between words, {extras.how_to_install('icu')}"
        )
    return status


def _output(command: Command) -> AbstractContextManager[BinaryIO]:
    if command.mode == "in-place":  # which writes nothing, so standard output may be closed
        return BytesIO()
    return standard_output() if command.output is None else writing_to(command.output)


def _run_one(job: Job, command: Command, name: str, out: BinaryIO, began: float) -> int:
    try:
        # Opening a FIFO would wait for a writer.
        if command.mode == "in-place" and not stat.S_ISREG(os.stat(name).st_mode):
            raise JustlyError("-i rewrites only regular files")
        source = Source(name, command.encoding, before_read=out.flush)
        with closing(source), _progress(command, source, out, began):
            changed = job.run(source, out)
    except (JustlyError, OSError, MemoryError) as error:
        error.__traceback__ = None  # its frames hold the memory that the report may need
        # A hook is handed its files by pattern, and only reading one shows that it is data.
        if isinstance(error, NotProseError) and os.environ.get("PRE_COMMIT"):
            return _DONE
        out.flush()
        report(error, name)
        return _FAILED
    codec = source.codec
    if codec.damaged:
        source.warn(f"bytes that are not {codec.name} were passed through; name it with --encoding")
    if codec.respelt and changed and command.mode != "check":
        source.warn(
            f"{codec.name} has two spellings for some of these characters, and their bytes change"
        )
    for message, line in () if command.quiet else source.warnings:
        report(at_line(line, f"warning: {message}"), name)
    return _CHANGED if changed and command.mode in ("check", "diff") else _DONE


def _progress(
    command: Command, source: Source, out: BinaryIO, began: float
) -> AbstractContextManager[None]:
    # Output on the terminal shows its own progress, and text being typed must not be drawn over.
    writes_to_terminal = command.mode in ("print", "diff") and out.isatty()
    typed = source.name == "-" and os.isatty(0)
    if command.quiet or not os.isatty(2) or writes_to_terminal or typed:
        return nullcontext()
    from justly.cli.progress import showing

    return showing(source, began)
