"""Turning a layout into strings."""

from collections.abc import Callable, Sequence

from justly.characters.escapes import has_escapes, visible
from justly.options import Options
from justly.paragraph.joints import GAP, HYPHEN
from justly.paragraph.layout import Layout
from justly.paragraph.restoring import restore_escapes
from justly.paragraph.spacing import Balancer, spread_left

Seal = Callable[[list[str]], list[str]]


# A line without its escapes: the spaces before it, its text, any hyphen or placeholder that was
# added, and the spaces after it. A plain tuple is far quicker to make than a named one.
Row = tuple[int, str, str, int]


def alignment(options: Options, last: bool) -> str:
    """Return how a line is aligned. "start" is the side at which its text begins."""
    return options["last_line"] if last and options["align"] == "justify" else options["align"]


def rows_of(layout: Layout, options: Options) -> list[Row]:
    """Return the lines, spaced, aligned and padded. In a font they are only singly spaced."""
    text, offsets, positions, joints, edges = fragments = layout.fragments
    align, pad, max_gap = alignment(options, last=False), options["pad"], options["max_gap"]
    balancer = Balancer(fragments) if options["spread"] == "balanced" else None
    _, breaks, rooms, metrics, _, placeholder, _ = layout
    keeps_spaces, proportional = metrics.keeps_spaces, metrics.proportional
    rows, start, count, pending, room = [], 0, len(joints), iter(rooms), rooms[-1]
    for stop in breaks:
        room, joint = next(pending, room), joints[stop - 1]
        line = text[offsets[start] : offsets[stop] - (joint & GAP)]
        added = "-" if joint == HYPHEN else ""
        slack = (
            0 if proportional else int(room - positions[stop] + positions[start] - edges[stop - 1])
        )
        if stop == count:
            align, added = alignment(options, last=True), placeholder
            slack -= int(metrics.width(visible(added))) if added else 0
        if keeps_spaces:
            line = line.rstrip(" ")
        gaps = line.count("\n") if align == "justify" else 0
        if slack <= 0:
            rows.append((0, line.replace("\n", " "), added, 0))
        elif not gaps or (max_gap and slack > gaps * (max_gap - 1)):
            left = slack if align == "right" else slack // 2 if align == "center" else 0
            rows.append((left, line.replace("\n", " "), added, slack - left if pad else 0))
        elif balancer:
            rows.append((0, balancer.spread(line, start, stop, int(room), slack), added, 0))
        else:
            rows.append((0, spread_left(line, gaps, slack), added, 0))
        start = stop
    return rows


def finish(
    rows: Sequence[Row], source: str, fluid: str, seal: Seal | None, keep_spaces: bool = False
) -> list[str]:
    """Return the rows as strings, with the escapes of `source`. `seal` sees them unpadded."""
    if not (seal or has_escapes(source)):
        return [
            " " * left + text + added + " " * right if left or right else text + added
            for left, text, added, right in rows
        ]
    texts = [text for _, text, _, _ in rows]
    if has_escapes(source):
        texts = restore_escapes(texts, source, fluid, keep_spaces)
    texts = [text + added for (_, _, added, _), text in zip(rows, texts, strict=True)]
    lines = zip(rows, seal(texts) if seal else texts, strict=True)
    return [" " * left + text + " " * right for (left, _, _, right), text in lines]
