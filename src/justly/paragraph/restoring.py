"""Putting escapes back into lines that were laid out without them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from justly.characters.escapes import escapes_in
from justly.patterns import lazy

_CLOSES = lazy(r"\x1b\[(?:0|2[2-9]|[345]9|5[045]|;){0,16}m|\x1b\]8;[^;]*+;[\x07\x1b]")


class _Anchor(NamedTuple):
    ink: int  # the count of characters before it that layout neither adds nor removes
    leads: bool  # it belongs to what follows, rather than to what came before
    spaces: int  # between that ink and the escape
    ends: bool  # no ink follows it
    escape: str


def restore_escapes(
    lines: Sequence[str], source: str, fluid: str, keep_spaces: bool = False
) -> list[str]:
    """Return the lines with the escapes of `source`, less those of any text that they lack.

    Layout adds only spaces, and removes only the characters in `fluid`, so an escape finds its
    place by the count of other characters before it.
    """
    restored, anchors = list(lines), _anchors(source, fluid)
    anchor, done, last = next(anchors, None), 0, len(lines) - 1
    for index, line in enumerate(lines):
        if anchor is None:
            break
        passed, done = done, done + len(line) - line.count(" ")
        pieces, at = "", 0
        while anchor and (
            anchor.ink + anchor.leads <= done
            or (index == last and anchor.ends and anchor.ink == done)
        ):
            ink, leads, spaces, _, escape = anchor
            stop, passed = _past_ink(line, at, ink - passed), ink
            if leads and ink < done:
                stop = len(line) - len(line[stop:].lstrip(" "))
            if keep_spaces:
                word_end = len(line[:stop].rstrip(" "))
                gap = len(line) - len(line[word_end:].lstrip(" ")) - word_end
                stop = max(at, word_end + min(spaces, gap)) if word_end or not ink else stop
            pieces += line[at:stop] + escape
            at, anchor = stop, next(anchors, None)
        if pieces:
            restored[index] = pieces + line[at:]
    return restored


def _past_ink(line: str, start: int, count: int) -> int:
    """Return the offset just after `count` more characters that are not spaces."""
    stop = start + count
    while spaces := line.count(" ", start, stop):
        start, stop = stop, stop + spaces
    return stop


def _anchors(source: str, fluid: str) -> Iterator[_Anchor]:
    parts = escapes_in(source).split(source)
    ink = spaces = 0
    leads, last_ink = True, len(parts) - 1
    while last_ink > 0 and not parts[last_ink].strip(fluid):
        last_ink -= 2
    for index in range(1, len(parts), 2):
        before, escape = parts[index - 1], parts[index]
        if before:
            trailing = len(before) - len(before.rstrip(fluid))
            spaces = spaces + trailing if trailing == len(before) else trailing
            ink += len(before) - sum(map(before.count, fluid))
            leads = trailing > 0
        # Of the spaces on both sides of a reset, the plain one should be the one that is kept.
        if leads and ink and _closes_before_a_space(parts, index, fluid):
            leads = False
        leads |= escape.endswith("\b")
        yield _Anchor(ink, leads, spaces, index > last_ink, escape)


def _closes_before_a_space(parts: Sequence[str], index: int, fluid: str) -> bool:
    for later in range(index, min(index + 16, len(parts)), 2):
        if after := parts[later + 1]:
            return after[0] in fluid and bool(_CLOSES.match(parts[later]))
    return False
