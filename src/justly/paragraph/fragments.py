"""A paragraph as columns of numbers."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, compress, count, pairwise
from operator import add
from typing import NamedTuple

from justly.paragraph.joints import BREAK, CUT, GAP, HYPHEN, SPACE, edges_of
from justly.paragraph.measuring import positions_and_edges
from justly.paragraph.metrics import LineWidths, Metrics

# Gives the offsets in a piece of text at which it could break after all, each with its joint.
Loosener = Callable[[str], Iterable[tuple[int, int]]]


class Fragments(NamedTuple):
    """The pieces of a paragraph, and what stands between them.

    Fragment `i` is `text[offsets[i]:offsets[i + 1]]`, with its gap if it has one. It would start
    at `positions[i]` if the paragraph were one line, and `joints[i]` follows it. A line that ends
    there gains `edges[i]` in width: it drops the gap, and may add a hyphen.
    """

    text: str  # each gap is a newline, which no word can hold, and one ends the text
    offsets: Sequence[int]
    positions: Sequence[float]
    joints: bytes
    edges: Sequence[float]

    def width(self, start: int, stop: int) -> float:
        """Return the natural width of the line that holds the fragments from `start` to `stop`."""
        return self.positions[stop] - self.positions[start] + self.edges[stop - 1]


def from_plain_words(words: Sequence[str]) -> Fragments:
    """Return the fragments of words that are as wide as they are long, and have no breaks."""
    offsets = list(map(add, accumulate(map(len, words), initial=0), count()))
    joints = bytes([SPACE]) * len(words)
    return Fragments("\n".join(words) + "\n", offsets, offsets, joints, edges_of(joints))


def from_marks(text: str, marks: bytearray, metrics: Metrics | None) -> Fragments:
    """Return the fragments of `text`, given the joint after each of its characters, or 0.

    Without metrics, each character is taken to be one column wide.
    """
    offsets = [0, *compress(count(1), marks)]
    joints = bytes(marks).replace(b"\0", b"")
    if metrics is None:
        return Fragments(text, offsets, offsets, joints, edges_of(joints))
    if not (metrics.proportional or metrics.keeps_spaces):
        if metrics.steps and (cells := metrics.steps(text)):
            columns = [0, *compress(accumulate(cells), marks)]
            return Fragments(text, offsets, columns, joints, edges_of(joints))
        steps = [
            metrics.width(text[start : end - 1]) + 1
            if joint & GAP
            else metrics.width(text[start:end])
            for (start, end), joint in zip(pairwise(offsets), joints, strict=True)
        ]
        return Fragments(
            text, offsets, list(accumulate(steps, initial=0)), joints, edges_of(joints)
        )
    positions, edges = positions_and_edges(text, offsets, joints, metrics)
    return Fragments(text, offsets, positions, joints, edges)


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


def loosen(
    fragments: Fragments, rooms: LineWidths, metrics: Metrics | None, more_breaks: Loosener
) -> Fragments:
    """Allow more breaks in every piece that is too wide for a line."""
    text, offsets, _, joints, _ = fragments
    later = min(rooms[1:] or rooms)
    too_wide = [
        (offsets[start], offsets[stop] - (joints[stop - 1] & GAP))
        for start, stop in _pieces(joints)
        if fragments.width(start, stop) > (later if start else rooms[0])
    ]
    if not too_wide:
        return fragments
    marks = marks_of(fragments)
    gap = "\n " if metrics and metrics.keeps_spaces else "\n"
    for start, end in too_wide:
        for offset, joint in more_breaks(text[start:end]):
            at = start + offset
            if start < at < end and text[at] not in gap:
                marks[at - 1] = SPACE if text[at - 1] == "\n" else joint
            elif at == end and marks[end - 1] == HYPHEN:  # the last might not fit beside its hyphen
                marks[end - 1] = CUT
    return from_marks(text, marks, metrics)


def _pieces(joints: bytes) -> Iterator[tuple[int, int]]:
    """Yield the bounds of each run of fragments that has no break in it."""
    return pairwise([0, *(index + 1 for index, joint in enumerate(joints) if joint & BREAK)])
