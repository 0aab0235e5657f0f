"""The files under a directory: those that git would list, and that the settings choose."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from pathspec import GitIgnoreSpec

from justly.cli.settings import Settings
from justly.languages import syntax_for_name

_INCLUDED_BY_DEFAULT = ("markdown", "rst")
_MARKS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")


class _Ignored(NamedTuple):
    folder: str  # absolute, and ending in a separator
    files: GitIgnoreSpec
    folders: GitIgnoreSpec


def walk(top: str, settings_in: Callable[[str], Settings]) -> Iterator[str]:
    """Yield the names in order, with any folder that cannot be listed, to fail in its turn."""
    repository, inherited = _ignored_above(os.path.abspath(top))
    pending: list[tuple[str, list[_Ignored] | None]] = [(top, inherited)]
    while pending:
        name, ignored = pending.pop()
        entries = None
        with suppress(OSError):
            entries = (
                None if ignored is None else sorted(os.scandir(name), key=lambda entry: entry.name)
            )
        if ignored is None or entries is None:
            yield name.removeprefix(os.curdir + os.sep)
            continue
        folder = os.path.abspath(name)
        settings, ignored = settings_in(folder), ignored + _read(folder, ".gitignore")
        for entry in reversed(entries):
            path, is_folder = os.path.join(folder, entry.name), entry.is_dir(follow_symlinks=False)
            wanted = (
                _is_own_folder(path, repository)
                if is_folder
                else _is_included(entry, path, settings)
            )
            if wanted and not (
                _is_ignored(path, is_folder, ignored)
                or settings.matches(settings.exclude, path, is_folder)
            ):
                pending.append((entry.path, ignored if is_folder else None))


def _is_own_folder(path: str, in_repository: bool) -> bool:
    foreign = (*_MARKS_OF_AN_ENVIRONMENT, *[".git"] * in_repository)
    hidden = os.path.basename(path).startswith(".")
    return not (hidden or any(os.path.lexists(os.path.join(path, mark)) for mark in foreign))


def _is_included(entry: os.DirEntry[str], path: str, settings: Settings) -> bool:
    if not entry.is_file(follow_symlinks=False):
        return False
    if settings.include is None:
        return syntax_for_name(path) in _INCLUDED_BY_DEFAULT
    return settings.matches(settings.include, path)


def _is_ignored(path: str, is_folder: bool, ignored: list[_Ignored]) -> bool:
    for folder, files, folders in reversed(ignored):  # the nearest file that has a view decides
        relative = path.removeprefix(folder).replace(os.sep, "/")
        if (verdict := (folders if is_folder else files).check_file(relative).include) is not None:
            return verdict
    return False


def _ignored_above(folder: str) -> tuple[bool, list[_Ignored]]:
    """Return whether `folder` is in a repository, and what that ignores from above it."""
    ignored: list[_Ignored] = []
    while not os.path.lexists(os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return False, []
        folder = os.path.dirname(folder)
        ignored = _read(folder, ".gitignore") + ignored
    return True, _read(folder, ".git/info/exclude") + ignored


def _read(folder: str, name: str) -> list[_Ignored]:
    try:
        with open(
            os.path.join(folder, name), encoding="utf-8-sig", errors="surrogateescape"
        ) as file:
            lines = file.read().split("\n")
    except OSError:
        return []
    # The walk asks about each folder before what is in it, so a pattern for folders is for no file.
    files = _compiled(line for line in lines if not line.rstrip().endswith("/"))
    folders = _compiled(re.sub(r"/ *$", "", line) for line in lines)
    return [_Ignored(os.path.join(folder, ""), files, folders)]


def _compiled(lines: Iterable[str]) -> GitIgnoreSpec:
    patterns: list[Any] = []
    for line in lines:
        with suppress(ValueError, re.error):  # git passes over a pattern that is malformed
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return GitIgnoreSpec(patterns)
