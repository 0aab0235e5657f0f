"""Quotes and comments: the lines that repeat one marker."""

from collections.abc import Callable

from justly.characters.cells import Ruler
from justly.document.lines import Line
from justly.document.text import code, markers
from justly.document.text.context import Container, Context, Match, Memory

# Gives the marker that a line's text begins with, or "".
MarkerOf = Callable[[str], str]


def open_quote(context: Context) -> Match | None:
    """Go on with the quote that the last run ended in."""
    above, line = context.memory.container, context.line
    if not (above and above.marker[0] == ">" and context.start == 0):
        return None
    if line.column != above.column or not line.text.startswith(above.marker):
        return None
    return _contain(context, line, above, _standard_marker)


def block_comment(context: Context) -> Match | None:
    """Read the lines that begin with a star, and `/* text` as one of them if they follow it."""
    opener, below = context.line, context.ahead(1)
    if not context.starred:
        opens = opener.text.startswith("/* ") and markers.star(opener.text[1:])
        if not (opens and below and below.column == opener.column + 1 and below.text[0] == "*"):
            return None
        opener = opener.advance(1, context.run.ruler, repeat=False)
    return _contain(context, opener, Container("*", opener.column, Memory()), markers.star)


def marked(context: Context) -> Match | None:
    """Read a quote or a line comment, unless its `>>>` is Python's prompt."""
    opener = context.head.line
    if not (marker := _standard_marker(opener.text)):
        return None
    match = _contain(context, opener, Container(marker, opener.column, Memory()), _standard_marker)
    if opener.text.startswith(">>> ") and code.is_python(match.inside or []):
        after = context.ahead(match.height)
        until = None if after and after.text[0] == ">" else code.UNTIL_BLANK
        return context.leave(match.height, until=until)
    return match


def inside(
    lines: list[Line], start: int, opener: Line, marker_of: MarkerOf, ruler: Ruler, marker: str = ""
) -> list[Line]:
    """Return, past their marker, `opener` and the lines after index `start` that repeat it."""
    marker = marker or marker_of(opener.text)
    stop = start + 1
    while stop < len(lines) and lines[stop].column == opener.column:
        found = marker_of(lines[stop].text)
        if found != marker and not (marker[0] == ">" and found.startswith(marker)):
            break
        stop += 1
    return [line.advance(len(marker), ruler) for line in (opener, *lines[start + 1 : stop])]


def _contain(context: Context, opener: Line, container: Container, marker_of: MarkerOf) -> Match:
    run = context.run
    lines = inside(run.lines, context.start, opener, marker_of, run.ruler, container.marker)
    return context.leave(len(lines), container=container)._replace(inside=lines)


def _standard_marker(text: str) -> str:
    marker = markers.CONTAINER.match(text)
    return marker[0] if marker else ""
