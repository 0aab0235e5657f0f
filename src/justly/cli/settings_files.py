"""Reading what steers a run: settings, `.editorconfig` and ignore files.

They come with a repository, so they may be anything: a link to a secret, a pipe that never ends, or
a pattern that would take years to match.
"""

import os
import signal
import stat
from collections.abc import Iterator
from contextlib import contextmanager

from justly.errors import JustlyError

_MOST_BYTES = 1 << 20
_MOST_SECONDS = 1.0  # of the processor's time, for the patterns of one file on one name


class SettingsError(JustlyError):
    """The file at `path` cannot be used."""

    def __init__(self, path: str, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.path = path
        self.line = line


def read_settings_file(path: str) -> str | None:
    """Return the text of a small, regular file, or None if there is nothing of that name."""
    if not os.path.lexists(path):
        return None
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise SettingsError(path, "this must be a regular file")
        with open(path, "rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise SettingsError(path, f"this cannot be read: {error.strerror}") from None
    if len(data) > _MOST_BYTES:
        raise SettingsError(path, f"this is over the limit of {_MOST_BYTES >> 20} MiB")
    return data.decode("utf-8-sig", "surrogateescape")


@contextmanager
def in_a_moment(path: str) -> Iterator[None]:
    """Stop the matching of a file's patterns if it goes on. Windows has no timer for that."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    def stop(*_: object) -> None:
        raise SettingsError(path, "a pattern here takes too long to match; use fewer wildcards")

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, _MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
