"""Turning a layout into strings, and putting back the escapes that it was made without."""

from collections.abc import Callable, Sequence

from justly.characters.escapes import has_escapes, split_at_escapes, visible
from justly.options import Options
from justly.paragraph.fragments import GAP, HYPHEN
from justly.paragraph.layout import Layout
from justly.paragraph.spacing import Balancer, spread_left
from justly.patterns import lazy

# The share of a line's slack, in halves, that goes before it.
HALVES_BEFORE = {"center": 1, "right": 2}

Seal = Callable[[list[str]], list[str]]

# A line without its escapes: the spaces before it, its text, any hyphen or placeholder that was
# added, and the spaces after it. A plain tuple is far quicker to make than a named one.
Row = tuple[int, str, str, int]

_CLOSES = lazy(r"\x1b\[(?:0|2[2-9]|[345]9|5[045]|;){0,16}m|\x1b\]8;[^;]*+;[\x07\x1b]")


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
        slack = 0
        if not proportional:
            slack = int(room - positions[stop] + positions[start] - edges[stop - 1])
        if stop == count:
            align, added = alignment(options, last=True), placeholder
            slack -= int(metrics.width(visible(added))) if added else 0
        if keeps_spaces:
            line = line.rstrip(" ")
        gaps = line.count("\n") if align == "justify" else 0
        if slack <= 0:
            rows.append((0, line.replace("\n", " "), added, 0))
        elif not gaps or (max_gap and slack > gaps * (max_gap - 1)):
            left = slack * HALVES_BEFORE.get(align, 0) // 2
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
        texts = restore_escapes(texts, split_at_escapes(source), fluid, keep_spaces)
    texts = [text + added for (_, _, added, _), text in zip(rows, texts, strict=True)]
    lines = zip(rows, seal(texts) if seal else texts, strict=True)
    return [" " * left + text + " " * right for (left, _, _, right), text in lines]


# Where an escape belongs. This too is a plain tuple, for speed:
#   ink: the count of characters before it that layout neither adds nor removes
#   leads: it belongs to what follows, rather than to what came before
#   spaces: those between that ink and the escape
#   ends: no ink follows it
_Anchor = tuple[int, bool, int, bool, str]


def restore_escapes(
    lines: Sequence[str], source: list[str], fluid: str, keep_spaces: bool = False
) -> list[str]:
    """Return the lines with the escapes of their split `source`, less those of any text they lack.

    Layout adds only spaces, and removes only the characters in `fluid`, so an escape finds its
    place by the count of other characters before it.
    """
    restored, anchors = list(lines), _anchors(source, fluid)[::-1]  # the next is the last
    done, last = 0, len(lines) - 1
    for index, line in enumerate(lines):
        if not anchors:
            break
        passed, done = done, done + len(line) - line.count(" ")
        pieces, at = "", 0
        while anchors:
            ink, leads, spaces, ends, escape = anchors[-1]
            if ink + leads > done and not (index == last and ends and ink == done):
                break
            anchors.pop()
            stop, passed = _past_ink(line, at, ink - passed), ink
            if leads and ink < done:
                stop = len(line) - len(line[stop:].lstrip(" "))
            if keep_spaces:
                word_end = len(line[:stop].rstrip(" "))
                gap = len(line) - len(line[word_end:].lstrip(" ")) - word_end
                stop = max(at, word_end + min(spaces, gap)) if word_end or not ink else stop
            pieces += line[at:stop] + escape
            at = stop
        if pieces:
            restored[index] = pieces + line[at:]
    return restored


def _past_ink(line: str, start: int, count: int) -> int:
    """Return the offset just after `count` more characters that are not spaces."""
    stop = start + count
    while spaces := line.count(" ", start, stop):
        start, stop = stop, stop + spaces
    return stop


def _anchors(parts: list[str], fluid: str) -> list[_Anchor]:
    anchors = []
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
        if escape[-1] == "\b":  # it overstrikes the next character
            leads = True
        anchors.append((ink, leads, spaces, index > last_ink, escape))
    return anchors


def _closes_before_a_space(parts: Sequence[str], index: int, fluid: str) -> bool:
    for later in range(index, min(index + 16, len(parts)), 2):
        if after := parts[later + 1]:
            return after[0] in fluid and bool(_CLOSES.match(parts[later]))
    return False
