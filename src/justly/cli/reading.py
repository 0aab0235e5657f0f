"""Reading an input as it arrives."""

import os
import stat
from collections.abc import Callable, Iterator
from io import FileIO

from justly.cli.decoding import Codec

# Large enough to hide the work per chunk, and small enough to stay in the processor's cache.
_CHUNK = 1 << 17


class Source:
    """A file or standard input, open for reading."""

    def __init__(self, name: str, encoding: str | None, before_read: Callable[[], None]) -> None:
        self.name = name
        self.codec = Codec(encoding)
        self.done = 0  # bytes read
        self._file = FileIO(0, closefd=False) if name == "-" else FileIO(name)
        self._before_read = before_read
        self.status = os.fstat(self._file.fileno())
        self.regular = stat.S_ISREG(self.status.st_mode)
        self._start = self._file.tell() if self.regular else 0

    def close(self) -> None:
        """Let go of the file."""
        self._file.close()

    def chunks(self) -> Iterator[bytes]:
        """Return the bytes, from the start, once the encoding is known and they look like text.

        A regular file is checked to its end first. Of a pipe, each chunk is checked as it comes.
        """
        if self.regular:
            for chunk in self.codec.choose(self._read()):
                self.codec.refuse_binary(chunk)
        return self.codec.choose(self._read())

    def _read(self) -> Iterator[bytes]:
        if self.regular:
            self._file.seek(self._start)
        self.done = 0
        while True:
            self._before_read()
            chunk = self._file.read(_CHUNK)
            if chunk is None:  # another program has made the input non-blocking
                import select

                select.select([self._file], [], [])
            elif chunk:
                self.done += len(chunk)
                yield chunk
            else:
                return
