"""A paragraph as columns of numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, count, pairwise
from typing import NamedTuple

from justly.characters.cells import Ruler, graphemes
from justly.paragraph.joints import BREAK, CUT, EDGE, GAP, HYPHEN, SPACE


class Fragments(NamedTuple):
    """The pieces of a paragraph, and what stands between them.

    Fragment `i` is `text[offsets[i]:offsets[i + 1]]`, with its gap if it has one. It would start
    at column `positions[i]` if the paragraph were one line, and `joints[i]` follows it.
    """

    text: str  # each gap is a newline, which no word can hold, and one ends the text
    offsets: list[int]
    positions: list[int]
    joints: bytes


def from_plain_words(words: Sequence[str]) -> Fragments:
    """Return the fragments of words that are as wide as they are long, and have no breaks."""
    offsets = list(accumulate([len(word) + 1 for word in words], initial=0))
    return Fragments("\n".join(words) + "\n", offsets, offsets, bytes([SPACE]) * len(words))


def from_marks(text: str, marks: bytearray, ruler: Ruler | None) -> Fragments:
    """Return the fragments of `text`, given the joint after each of its characters, or 0.

    Without a ruler, each character is taken to be one column wide.
    """
    offsets = [0, *compress(count(1), marks)]
    joints = bytes(marks).replace(b"\0", b"")
    if ruler is None:
        return Fragments(text, offsets, offsets, joints)
    width = ruler.width
    steps = [
        width(text[start : end - 1]) + 1 if joint & GAP else width(text[start:end])
        for (start, end), joint in zip(pairwise(offsets), joints, strict=True)
    ]
    return Fragments(text, offsets, list(accumulate(steps, initial=0)), joints)


def marks_of(fragments: Fragments) -> bytearray:
    """Return the joint after each character, or 0."""
    marks = bytearray(len(fragments.text))
    for end, joint in zip(fragments.offsets[1:], fragments.joints, strict=True):
        marks[end - 1] = joint
    return marks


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
    too_wide = [
        (offsets[start], offsets[stop] - (joints[stop - 1] & GAP))
        for start, stop in _pieces(joints)
        if positions[stop] - positions[start] + EDGE[joints[stop - 1]] > rooms[start > 0]
    ]
    if not too_wide:
        return fragments
    marks = marks_of(fragments)
    for start, end in too_wide:
        for offset in accumulate(map(len, graphemes(text[start:end])), initial=start):
            if start < offset < end and text[offset] != "\n":
                marks[offset - 1] = SPACE if text[offset - 1] == "\n" else CUT
        if marks[end - 1] == HYPHEN:  # the last grapheme might not fit beside its hyphen
            marks[end - 1] = CUT
    return from_marks(text, marks, ruler)


def _pieces(joints: bytes) -> Iterator[tuple[int, int]]:
    """Yield the bounds of each run of fragments that has no break in it."""
    return pairwise([0, *(index + 1 for index, joint in enumerate(joints) if joint & BREAK)])
