"""Remembering the files that need no change.

The cache is one file of digests, the newest last. Whatever else its bytes are, they are the digest
of nothing, so a damaged cache only fails to help. It is replaced whole, so two runs can share it.
"""

import hashlib
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress

import platformdirs

from justly.cli.arguments import Command
from justly.cli.planning import Task
from justly.cli.writing import replacing
from justly.errors import JustlyError
from justly.version import VERSION

_SIZE = 16  # bytes in a key
_MOST = 1 << 16  # keys, which is 1 MiB

# The folders that record the versions of what reads or measures a file.
_PARSERS = r"(?i)(?:docutils|icu4py|identify|markdown.it|tree.sitter|wcwidth).*-info$"


class Cache:
    """The keys of such files, under one version of justly and of its parsers."""

    def __init__(self, command: Command) -> None:
        self._path = _location()
        self._known = set(read_keys(self._path))
        self._salt = repr((*_versions(), command.encoding, command.force_exclude))

    def __contains__(self, key: bytes | None) -> bool:
        return key in self._known

    def key(self, task: Task) -> bytes | None:
        """Return a digest of a file, its name and its options; or None if it cannot be read."""
        if task.source == "-" or task.excluded or not os.path.isfile(task.source):
            return None
        how = self._salt, os.path.abspath(task.name), task.chosen, sorted(task.options.items())
        digest = hashlib.blake2b(ascii(how).encode(), digest_size=_SIZE)
        try:
            with open(task.source, "rb") as file:
                while chunk := file.read(1 << 18):
                    digest.update(chunk)
        except OSError:
            return None
        return digest.digest()

    def add(self, keys: list[bytes]) -> None:
        """Remember some keys, if that can be done, and forget the oldest to make room."""
        is_device = os.path.exists(self._path) and not os.path.isfile(self._path)
        if is_device or not keys:
            return
        with suppress(OSError, JustlyError):
            os.makedirs(os.path.dirname(self._path), exist_ok=True)
            with replacing(self._path) as file:
                file.write(b"".join([*read_keys(self._path), *keys][-_MOST:]))


def read_keys(path: str) -> list[bytes]:
    """Return the keys in a file, or none if it is missing or cannot be read."""
    data = b""
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            data = file.read(_SIZE * _MOST)
    return [data[start : start + _SIZE] for start in range(0, len(data) - _SIZE + 1, _SIZE)]


def _location() -> str:
    """Return the path of the cache, or of the null device for a user who has no home."""
    with suppress(RuntimeError):
        folder = platformdirs.user_cache_dir("justly", False)
        if os.path.isabs(folder):
            return os.path.join(folder, "unchanged")
    return os.devnull


def _versions() -> Iterator[object]:
    """Yield what a result depends on. Asking importlib.metadata would take longer than a run."""
    yield VERSION, sys.version
    for folder in filter(os.path.isdir, sys.path):
        with suppress(OSError):
            yield from sorted(filter(re.compile(_PARSERS).match, os.listdir(folder)))
    # A clone of justly changes without a new version.
    for folder, _, names in sorted(os.walk(os.path.dirname(os.path.dirname(__file__)))):
        sources = (os.path.join(folder, name) for name in sorted(names) if name.endswith(".py"))
        yield from (os.stat(path).st_mtime_ns for path in sources)
