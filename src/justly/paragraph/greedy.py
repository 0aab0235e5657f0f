"""The classic breaks: as much on each line as fits."""

from bisect import bisect_right

from justly.paragraph.fragments import BREAK, Fragments
from justly.paragraph.metrics import LineWidths


def greedy_breaks(fragments: Fragments, rooms: LineWidths) -> list[int]:
    """Return, for each line, the index of the fragment after it."""
    _, _, positions, joints, edges = fragments
    breaks, start, count, pending = [], 0, len(joints), iter(rooms)
    while start < count:
        margin = positions[start] + next(pending, rooms[-1])
        stop = bisect_right(positions, margin, start, count)
        while stop > start and not (
            joints[stop - 1] & BREAK and positions[stop] + edges[stop - 1] <= margin
        ):
            stop -= 1
        start = stop if stop > start else first_break(joints, start)
        breaks.append(start)
    return breaks


def first_break(joints: bytes, start: int) -> int:
    """Return the end of the shortest line from `start`: the line to set when nothing fits."""
    while not joints[start] & BREAK:
        start += 1
    return start + 1
