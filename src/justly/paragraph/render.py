"""Turning broken fragments into finished lines."""

from collections.abc import Callable

from justly.options import Options
from justly.paragraph.fragments import Fragments
from justly.paragraph.joints import EDGE, GAP, MARK
from justly.paragraph.spacing import Balancer, spread_left


def render(
    fragments: Fragments,
    breaks: list[int],
    rooms: tuple[int, int],
    options: Options,
    balancer: Balancer | None,
    seal: Callable[[str], str] | None,
) -> list[str]:
    """Return the lines, spaced, aligned and padded. `seal` sees each before its padding."""
    text, offsets, positions, joints = fragments
    align, pad, max_gap = options["align"], options["pad"], options["max_gap"]
    lines = []
    start, room = 0, rooms[0]
    for stop in breaks:
        joint = joints[stop - 1]
        line = text[offsets[start] : offsets[stop] - (joint & GAP)]
        if joint & MARK:
            line += "-"
        slack = room - (positions[stop] - positions[start] + EDGE[joint])
        gaps = line.count("\n") if align == "justify" and stop < len(joints) else 0
        if slack <= 0 or not gaps or (max_gap and slack > gaps * (max_gap - 1)):
            line = line.replace("\n", " ")
        elif balancer:
            line, slack = balancer.spread(line, start, stop, room, slack), 0
        else:
            line, slack = spread_left(line, gaps, slack), 0
        if seal:
            line = seal(line)
        if slack > 0:
            left = slack if align == "right" else slack // 2 if align == "center" else 0
            line = " " * left + line + " " * (slack - left if pad else 0)
        lines.append(line)
        start, room = stop, rooms[1]
    return lines
