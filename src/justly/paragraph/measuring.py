"""The positions and edges of fragments, where gaps and hyphens are not simply one cell wide."""

from collections.abc import Sequence
from itertools import accumulate, compress, count
from operator import mul, sub

from justly.characters.spaces import FIXED_SPACES
from justly.paragraph.joints import IS_GAP, MARK, SEAM, SPLIT, where
from justly.paragraph.metrics import Metrics

_ENDS_A_WORD = where(lambda joint: joint and not joint & SPLIT)
_IS_INSIDE_A_WORD = where(lambda joint: not joint or joint & SPLIT)


def positions_and_edges(
    text: str, offsets: Sequence[int], joints: bytes, metrics: Metrics
) -> tuple[list[float], list[float]]:
    """Measure each word, and both halves at each break in one, just as they would be drawn.

    The widths of syllables cannot be added up, because kerning makes a word narrower than they are.
    """
    ends_a_word = joints.translate(_ENDS_A_WORD)
    starts, stops, ends = word_spans(text, offsets, joints, ends_a_word, metrics)
    gaps = list(map(mul, map(sub, ends, stops), metrics.spaces(text, ends, back=1)))
    steps: list[float] = [0] * (2 * len(ends))
    steps[::2], steps[1::2] = metrics.spans(text, starts, stops), gaps
    reached = list(accumulate(steps, initial=0))
    lefts, rights = reached[::2], reached[1::2]  # of each word, if the paragraph were one line

    words = list(accumulate(ends_a_word, initial=0))  # the one that each fragment is in
    positions = [lefts[word] for word in words]
    edges = [-gaps[word] for word in words[:-1]]
    inside = list(compress(count(), joints.translate(_IS_INSIDE_A_WORD)))
    cuts = [offsets[index + 1] for index in inside]
    hyphens = ["-" if joints[index] & MARK else "" for index in inside]
    heads = metrics.spans(text, [starts[words[index]] for index in inside], cuts, hyphens)
    tails = metrics.spans(text, cuts, [stops[words[index]] for index in inside])
    for index, head, tail in zip(inside, heads, tails, strict=True):
        word = words[index]
        positions[index + 1] = max(rights[word] - tail, positions[index])
        edges[index] = lefts[word] + head - positions[index + 1]
    if metrics.proportional and SEAM in joints:
        _hang_fixed_spaces(text, offsets, joints, metrics, edges)
    return positions, edges


def word_spans(
    text: str, offsets: Sequence[int], joints: bytes, is_last: bytes | bytearray, metrics: Metrics
) -> tuple[list[int], list[int], list[int]]:
    """Join fragments up to each that `is_last`. Return where those start, stop, and end their gaps.

    Runs of spaces that are kept count as part of the gap.
    """
    ends = list(compress(offsets[1:], is_last))
    starts = [0, *ends[:-1]]
    stops = list(map(sub, ends, compress(joints.translate(IS_GAP), is_last)))
    if metrics.keeps_spaces:
        stops = [a + len(text[a:b].rstrip(" ")) for a, b in zip(starts, stops, strict=True)]
    return starts, stops, ends


def _hang_fixed_spaces(
    text: str, offsets: Sequence[int], joints: bytes, metrics: Metrics, edges: list[float]
) -> None:
    """In a font, an em space or its kin at the end of a line is not drawn."""
    for index, joint in enumerate(joints):
        start, stop = offsets[index], offsets[index + 1]
        if joint == SEAM and text[stop - 1] in FIXED_SPACES:
            bare = start + len(text[start:stop].rstrip(FIXED_SPACES))
            edges[index] = metrics.span(text, start, bare) - metrics.span(text, start, stop)
