"""The classic breaks: as much on each line as fits."""

from bisect import bisect_right
from collections.abc import Sequence

from justly.paragraph.joints import BREAK, EDGE


def greedy_breaks(positions: Sequence[int], joints: bytes, rooms: tuple[int, int]) -> list[int]:
    """Return, for each line, the index of the fragment after it."""
    breaks = []
    start, room = 0, rooms[0]
    while start < len(joints):
        margin = positions[start] + room
        stop = bisect_right(positions, margin + 1, start) - 1
        while stop > start and not (
            joints[stop - 1] & BREAK and positions[stop] + EDGE[joints[stop - 1]] <= margin
        ):
            stop -= 1
        start, room = stop if stop > start else first_break(joints, start), rooms[1]
        breaks.append(start)
    return breaks


def first_break(joints: bytes, start: int) -> int:
    """Return the end of the shortest line from `start`: the line to set when nothing fits."""
    while not joints[start] & BREAK:
        start += 1
    return start + 1
