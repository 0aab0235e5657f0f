"""Where the results go. A failure here ends the run, whichever input was being read."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedWriter, FileIO
from typing import Any, BinaryIO

from justly.errors import JustlyError

_BUFFER = 1 << 16


class OutputError(Exception):
    """The output called `name` could not be written."""

    def __init__(self, name: str, cause: Exception) -> None:
        super().__init__(name, cause)
        self.name = name
        self.cause = cause


class _Sink(FileIO):
    """A descriptor whose errors cannot be taken for those of an input."""

    label = "<stdout>"

    def write(self, data: Any, /) -> int:
        try:
            while (count := super().write(data)) is None:  # it has been made non-blocking
                import select

                select.select([], [self], [])
        except OSError as error:
            raise OutputError(self.label, error) from None
        return count


@contextmanager
def _buffered(descriptor: int, name: str) -> Iterator[BinaryIO]:
    sink = _Sink(descriptor, "w", closefd=False)
    sink.label = name
    out = BufferedWriter(sink, _BUFFER)
    try:
        yield out
        out.flush()
    finally:
        sink.close()  # so that what could not be written is not tried again at exit


@contextmanager
def standard_output() -> Iterator[BinaryIO]:
    """Give standard output, as bytes."""
    if os.name == "nt" and os.isatty(1):  # only Python's own stream can write UTF-8 to the console
        yield sys.stdout.buffer
        return
    try:
        with _buffered(1, "<stdout>") as out:
            yield out
    except OSError as error:
        raise OutputError("<stdout>", error) from None


@contextmanager
def writing_to(name: str) -> Iterator[BinaryIO]:
    """Give a file that becomes `name` if the block ends without an error."""
    from justly.cli.rewriting import replacing

    try:
        with replacing(name) as file, _buffered(file.fileno(), name) as out:
            yield out
    except (JustlyError, OSError) as error:
        raise OutputError(name, error) from None
