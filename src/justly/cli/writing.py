"""Where the results go: standard output, or a file that is whole at every moment."""

import os
import signal
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
            return os.write(self.fileno(), data)
        except OSError as error:
            raise OutputError(self.label, error) from None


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
    try:
        with replacing(name) as file, _buffered(file.fileno(), name) as out:
            yield out
    except (JustlyError, OSError) as error:
        raise OutputError(name, error) from None


@contextmanager
def replacing(name: str, seen: os.stat_result | None = None) -> Iterator[BinaryIO]:
    """Give a file that takes the place of `name` if the block ends without an error.

    It fails if `name` changes meanwhile, or has changed since it was `seen`. A device or a pipe
    is simply opened.
    """
    before = seen or _status(name)
    if before and not stat.S_ISREG(before.st_mode):
        with open(name, "wb") as device:
            yield device
        return
    target = os.path.realpath(name)
    # The bits are tested too, because access() lets the superuser write anything.
    if before and not (before.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise JustlyError("this file is read-only; make it writable, or write elsewhere")
    with _temporary_beside(target) as (descriptor, temporary):
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            _inherit(temporary, target, before)
            os.fsync(descriptor)
        if _identity(_status(target)) != _identity(before):
            raise JustlyError("this file changed while it was being rewritten; run justly again")
        if not (before and _same_bytes(temporary, target)):
            os.replace(temporary, target)
            _sync_directory(target)


def _same_bytes(one: str, other: str) -> bool:
    import filecmp

    return filecmp.cmp(one, other, shallow=False)


@contextmanager
def _temporary_beside(target: str) -> Iterator[tuple[int, str]]:
    """Give a new file's descriptor and name. Remove it afterwards, even if told to terminate."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    # The name is chosen and the handlers are in place before there is a file to leave behind.
    temporary = os.path.join(os.path.dirname(target), f".justly-{os.urandom(8).hex()}.tmp")

    def remove() -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            os.unlink(temporary)

    def terminate(number: int, _: object) -> None:
        with suppress(OSError):  # Windows removes it only once it is closed, which is below
            remove()
        sys.exit(128 + number)

    try:
        for number in fatal:
            signal.signal(number, terminate)
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        yield os.open(temporary, flags, 0o600), temporary
    finally:
        remove()
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _status(name: str) -> os.stat_result | None:
    try:
        return os.stat(name)
    except FileNotFoundError:
        return None


def _identity(status: os.stat_result | None) -> object:
    return status and (status.st_ino, status.st_size, status.st_mtime_ns)


def _inherit(temporary: str, target: str, before: os.stat_result | None) -> None:
    """Give the temporary file the owner and the mode of its target, or those of any new file."""
    import shutil

    if before is None:
        mask = os.umask(0)
        os.umask(mask)
        os.chmod(temporary, 0o666 & ~mask)
        return
    made = os.stat(temporary)
    if hasattr(os, "chown") and (made.st_uid, made.st_gid) != (before.st_uid, before.st_gid):
        try:
            os.chown(temporary, before.st_uid, before.st_gid)
        except PermissionError:
            raise JustlyError("rewriting would change this file's owner; write elsewhere") from None
    with suppress(FileNotFoundError):  # it has gone, which the caller is about to report
        shutil.copystat(target, temporary)  # mode, flags and extended attributes
    os.utime(temporary)


def _sync_directory(target: str) -> None:
    # Windows and some file systems cannot do this, and the file is in place either way.
    with suppress(OSError):
        descriptor = os.open(os.path.dirname(target), os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
