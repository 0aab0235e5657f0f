"""A paragraph as columns of numbers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from justly.characters.cells import Ruler, graphemes
from justly.paragraph.joints import BREAK, CUT, EDGE, GAP, SPACE


class Fragments(NamedTuple):
    """The pieces of a paragraph, and what stands between them.

    Fragment `i` is `text[offsets[i]:offsets[i + 1]]`, with its gap if it has one. It would start
    at column `positions[i]` if the paragraph were one line, and `joints[i]` follows it.
    """

    text: str  # each gap is a newline, which no word can hold, and one ends the text
    offsets: list[int]
    positions: list[int]
    joints: bytes


def from_words(
    words: Sequence[str], extra: Mapping[int, int] | None, ruler: Ruler | None
) -> Fragments:
    """Return the fragments of `words`, with `extra` joints at offsets in their text.

    Without a ruler, each character is taken to be one column wide.
    """
    text = "\n".join(words) + "\n"
    offsets = list(accumulate([len(word) + 1 for word in words], initial=0))
    return _assemble(text, offsets, bytes([SPACE]) * len(words), extra, ruler)


def forbid(fragments: Fragments, avoid: re.Pattern[str]) -> Fragments:
    """Take away each break that would start a line with a match of `avoid`."""
    joints = bytearray(fragments.joints)
    for index, offset in enumerate(fragments.offsets[1:-1]):
        if avoid.match(fragments.text, offset):
            joints[index] &= GAP
    return fragments._replace(joints=bytes(joints))


def cut_long(fragments: Fragments, rooms: tuple[int, int], ruler: Ruler | None) -> Fragments:
    """Allow a break after each grapheme of every piece that is too wide for a line."""
    text, offsets, positions, joints = fragments
    cuts: dict[int, int] = {}
    for start, stop in _pieces(joints):
        if positions[stop] - positions[start] + EDGE[joints[stop - 1]] > rooms[start > 0]:
            end = offsets[stop] - (joints[stop - 1] & GAP)
            cuts.update(_cuts(text, offsets[start], end))
    return _assemble(text, offsets, joints, cuts, ruler) if cuts else fragments


def _pieces(joints: bytes) -> Iterator[tuple[int, int]]:
    """Yield the bounds of each run of fragments that has no break in it."""
    return pairwise([0, *(index + 1 for index, joint in enumerate(joints) if joint & BREAK)])


def _cuts(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for offset in accumulate(map(len, graphemes(text[start:end])), initial=start):
        if start < offset < end and text[offset] != "\n":
            yield offset, SPACE if text[offset - 1] == "\n" else CUT


def _assemble(
    text: str,
    offsets: list[int],
    joints: bytes,
    extra: Mapping[int, int] | None,
    ruler: Ruler | None,
) -> Fragments:
    if extra:
        by_offset = dict(zip(offsets[1:], joints, strict=True))
        by_offset.update(extra)
        ends = sorted(by_offset)
        offsets, joints = [0, *ends], bytes(map(by_offset.__getitem__, ends))
    if ruler is None:
        return Fragments(text, offsets, offsets, joints)
    width = ruler.width
    steps = [
        width(text[start : end - 1]) + 1 if joint & GAP else width(text[start:end])
        for (start, end), joint in zip(pairwise(offsets), joints, strict=True)
    ]
    return Fragments(text, offsets, list(accumulate(steps, initial=0)), joints)
