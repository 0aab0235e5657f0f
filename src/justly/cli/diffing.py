"""A unified diff, in linear time, from knowing which blocks changed.

It is a diff of bytes, so it applies whatever the encoding.
"""

import os
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import NamedTuple

_CONTEXT = 3  # lines


class _Change(NamedTuple):
    old: range
    new: range


def unified_diff(
    before: bytes, after: bytes, blocks: Iterable[tuple[int, int]], name: str
) -> Iterator[bytes]:
    """Yield the lines of a diff. `blocks` gives each block's count of lines, before and after."""
    old, new = BytesIO(before).readlines(), BytesIO(after).readlines()
    path = _path(name)
    yield b"--- %s\n" % path
    yield b"+++ %s\n" % path
    for hunk in _hunks(_changes(old, new, blocks)):
        first, last = hunk[0], hunk[-1]
        above, below = min(_CONTEXT, first.old.start), min(_CONTEXT, len(old) - last.old.stop)
        yield b"@@ -%s +%s @@\n" % (
            _span(first.old.start - above, last.old.stop + below),
            _span(first.new.start - above, last.new.stop + below),
        )
        done = first.old.start - above
        for change in hunk:
            yield from _marked(b" ", old[done : change.old.start])
            yield from _marked(b"-", old[change.old.start : change.old.stop])
            yield from _marked(b"+", new[change.new.start : change.new.stop])
            done = change.old.stop
        yield from _marked(b" ", old[done : done + below])


def _changes(
    old: list[bytes], new: list[bytes], blocks: Iterable[tuple[int, int]]
) -> Iterator[_Change]:
    """Yield the lines of each block that differ, less those that it begins and ends with."""
    old_done = new_done = 0
    for old_count, new_count in [*blocks, (len(old), len(new))]:
        gone = range(len(old))[old_done : old_done + old_count]
        come = range(len(new))[new_done : new_done + new_count]
        old_done, new_done = gone.stop, come.stop
        while gone and come and old[gone[0]] == new[come[0]]:
            gone, come = gone[1:], come[1:]
        while gone and come and old[gone[-1]] == new[come[-1]]:
            gone, come = gone[:-1], come[:-1]
        if gone or come:
            yield _Change(gone, come)


def _hunks(changes: Iterable[_Change]) -> list[list[_Change]]:
    hunks: list[list[_Change]] = []
    for change in changes:
        if not hunks or change.old.start - hunks[-1][-1].old.stop > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(change)
    return hunks


def _span(start: int, stop: int) -> bytes:
    """Return a range of lines as a hunk's header gives it. An empty one names the line above."""
    count = stop - start
    if count == 1:
        return b"%d" % stop
    return b"%d,%d" % (start + 1 if count else start, count)


def _marked(mark: bytes, lines: list[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield mark + line.removesuffix(b"\n") + b"\n"
        if not line.endswith(b"\n"):
            yield b"\\ No newline at end of file\n"


def _path(name: str) -> bytes:
    """Return the one form of a name that both `git apply` and `patch -p0` read rightly."""
    if name == "-":
        return b"<stdin>"
    try:
        name = os.path.relpath(os.path.realpath(name))  # neither follows a link
    except ValueError:  # it is on another drive
        return os.fsencode(name) + b"\t"
    path = os.fsencode("./" + name.replace(os.sep, "/"))
    if name.isprintable() and not re.search(r'["\\]| $', name):
        return path + b"\t"
    return b'"%s"\t' % re.sub(rb"[^ !#-\[\]-~]", lambda byte: b"\\%03o" % ord(byte[0]), path)
