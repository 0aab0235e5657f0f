"""Reading an input as it arrives."""

import os
import stat
from collections.abc import Callable, Iterator
from io import FileIO
from itertools import chain
from typing import BinaryIO

from justly.cli.decoding import Codec, encoding_of, may_be_half_a_mark
from justly.cli.terminal import label
from justly.errors import JustlyError

# Large enough to hide the work per chunk, and small enough to stay in the processor's cache.
_CHUNK = 1 << 18
_START = 1 << 14  # bytes that show what kind of file it is


class Input:
    """A file or standard input, open for reading. `begin` comes before `chunks` and `start`."""

    def __init__(self, name: str, before_read: Callable[[], None]) -> None:
        self.name = name
        self.codec = Codec()
        self.warnings: list[tuple[str, int | None]] = []
        self._file = FileIO(0, closefd=False) if name == "-" else FileIO(name)
        self._before_read = before_read
        self.status = os.fstat(self._file.fileno())
        self._is_regular = stat.S_ISREG(self.status.st_mode)
        self._offset = self._file.tell() if self._is_regular else 0
        self._head = b""
        self._has_ended = False
        self._done = 0  # bytes read

    def begin(self, encoding: str | None, declarable: bool, strict: bool) -> None:
        """Read enough to settle the encoding.

        If it is `strict`, all of a pipe is held, so that it can be given back as it came.
        """
        if strict and not self._is_regular:
            self._head = b"".join(self._rest())
        while may_be_half_a_mark(self._head) and not self._has_ended:
            self._head += next(self._rest(), b"")
        self.codec = Codec(encoding_of(self._head, encoding, declarable), strict)

    def start(self) -> str:
        """Return the first page or so of the text, whatever bytes it holds."""
        return self._head[:_START].decode(self.codec.name, "replace")

    def chunks(self) -> Iterator[bytes]:
        """Return the bytes, from the start."""
        if self._is_regular:
            self._done, self._has_ended = len(self._head), False
            self._file.seek(self._offset + self._done)
        return chain([self._head], self._rest())

    def warn(self, message: str, line: int | None = None) -> None:
        """Keep a warning, to be given once the input has been dealt with."""
        self.warnings.append((message, line))

    def describe_progress(self) -> str:
        """Return a few words, too short to wrap, on how much has been read."""
        size = self.status.st_size
        read = (
            f"{self._done / size:.0%}" if self._is_regular and size else f"{self._done >> 20} MiB"
        )
        return f"{label(self.name)[-20:]}: {read} read"

    def close(self) -> None:
        """Let go of the file."""
        self._file.close()

    def refuse_to_feed(self, out: BinaryIO) -> None:
        """Raise `JustlyError` if what is written to `out` would be read from here again."""
        unread = self._is_regular and self._offset < self.status.st_size
        if unread and os.path.samestat(self.status, os.fstat(out.fileno())):
            raise JustlyError("this input is also the output; to rewrite it, use -i")

    def refuse_binary(self) -> None:
        """Search a regular file to its end, so that none of a binary one is written out."""
        for chunk in self.chunks() if self._is_regular else [self._head]:
            self.codec.refuse_binary(chunk)

    def _rest(self) -> Iterator[bytes]:
        while not self._has_ended:  # or a terminal would wait for a second Ctrl-D
            self._before_read()
            chunk = os.read(self._file.fileno(), _CHUNK)
            self._done += len(chunk)
            self._has_ended = not chunk
            yield chunk
