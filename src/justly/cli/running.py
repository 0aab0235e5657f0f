"""Carrying out one task, and saying how it went."""

import os
import stat
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from enum import Enum
from typing import BinaryIO, NamedTuple

from justly.cli.jobs import Job
from justly.cli.planning import Task
from justly.cli.reading import Input
from justly.cli.terminal import message
from justly.errors import JustlyError, at_line


class Result(Enum):
    """What became of an input."""

    LEFT = 0
    CHANGED = 1
    FAILED = 2


class Outcome(NamedTuple):
    """The result of a task, and the lines for standard error."""

    result: Result
    messages: list[str]
    settled: bool = False  # it needs no change and no warning, which may be remembered


Watch = Callable[[Input], AbstractContextManager[None]]


def run_task(job: Job, task: Task, out: BinaryIO, watch: Watch | None = None) -> Outcome:
    """Carry out a task, with `watch` to show its progress."""
    command = job.command
    if task.excluded and command.mode not in ("print", "explain"):
        return Outcome(Result.LEFT, [])
    try:
        # Opening a FIFO would wait for a writer.
        kind = os.stat(task.source).st_mode if command.mode == "in-place" else stat.S_IFREG
        if not (stat.S_ISREG(kind) or stat.S_ISDIR(kind)):
            raise JustlyError("-i rewrites only regular files")
        source = Input(task.source, out.flush)
        with closing(source), watch(source) if watch else nullcontext():
            try:
                changed = job.run(source, task, out)
            except MemoryError as error:
                # With no memory at all, CPython 3.11 loops for ever on leaving a `with`.
                error.__traceback__ = error.__context__ = None
                raise
    except (JustlyError, OSError, MemoryError) as error:
        error.__traceback__ = None  # its frames hold the memory that the report may need
        return Outcome(Result.FAILED, [message(error, task.name)])
    codec = source.codec
    if codec.passed_bytes_through:
        source.warn(f"bytes that are not {codec.name} were passed through; name it with --encoding")
    warnings = [
        message(at_line(line, f"warning: {text}"), task.name) for text, line in source.warnings
    ]
    return Outcome(Result(changed), [] if command.quiet else warnings, not (changed or warnings))
