"""The `prefix` that the user chose. The lines that have it are read by any syntax."""

import re
from collections.abc import Callable, Iterator

from justly.characters.cells import Ruler
from justly.document.blocks import Block, verbatim
from justly.document.lines import SourceLine
from justly.document.regions import Region
from justly.document.syntax import ParseContext, Reader
from justly.syntaxes.text.markers import RULE_MARKS

# Gives the marker that a line's text begins with, or "".
MarkerOf = Callable[[str], str]

# These open a comment that something else closes, so they can be neither dropped nor repeated.
_PAIRED_OPENERS = ("/*", "(*", "{-", "<!--", "<#", "#|", "#=", "--[[", '"""', "'''")


def prefixed(prefix: str, reader: Reader) -> Reader:
    """Return what gives `reader` the text after `prefix`, and leaves other lines."""
    marker_of, starred = chosen_marker(prefix), prefix.strip() == "*"

    def read(region: Region, context: ParseContext) -> Iterator[Block]:
        is_quote = prefix.lstrip().startswith(">")
        within, stars = context._replace(comment=not is_quote), _Stars()
        for run in region.runs():
            lines, start = [line.unindented(context.ruler) for line in run], 0
            while start < len(lines):
                is_marked = bool(marker_of(lines[start].text))
                if starred and not stars.in_comment(lines[start].text, is_marked):
                    is_marked = False
                box = box_height(lines, start)
                if is_marked and not box:
                    taken = _inside(lines, start, marker_of, context.ruler)
                    yield from reader(Region(taken), within)
                else:
                    taken = lines[start : start + (box or 1)]
                    yield verbatim(taken)
                start += len(taken)

    return read


def _inside(
    lines: list[SourceLine], start: int, marker_of: MarkerOf, ruler: Ruler
) -> list[SourceLine]:
    """Return, past their marker, the line at index `start` and those after it that repeat it."""
    marker, stop = marker_of(lines[start].text), start + 1
    while stop < len(lines) and lines[stop].column == lines[start].column:
        found = marker_of(lines[stop].text)
        if found != marker and not (marker[0] == ">" and found.startswith(marker)):
            break
        stop += 1
    return [line.advance(len(marker), ruler) for line in lines[start:stop]]


def box_height(lines: list[SourceLine], start: int) -> int:
    """Return the lines in the rule at `start`, with any box that it tops; 0 if it is no rule."""
    marks = lines[start].text.replace(" ", "")
    if len(marks) < 3 or marks[0] not in RULE_MARKS or marks.strip(marks[0]):
        return 0
    stop = start + 1
    while stop < len(lines) and _is_framed(lines[stop].text, marks[0]):
        stop += 1
    return stop - start


def _is_framed(text: str, mark: str) -> bool:
    """As is "** Notice **", in a box of stars."""
    words = text.split()
    return bool(words) and not (words[0] + words[-1]).strip(mark)


def chosen_marker(prefix: str) -> MarkerOf:
    """Return a finder of `prefix` and of its variants, such as `///` and `//!` for `//`.

    Only a quote may have its text hard against it, so `#include` and `#!` are not comments.
    """
    prefix = prefix.strip()
    if prefix.startswith(_PAIRED_OPENERS):
        return lambda text: ""
    variant = "" if prefix.endswith(">") else rf"{re.escape(prefix[-1])}*+[!:']?(?![^ \t])"
    unless = r"#!|.*\*/" if prefix == "*" else "#!"
    pattern = re.compile(rf"(?!{unless}){re.escape(prefix)}{variant}")
    return lambda text: marker[0] if (marker := pattern.match(text)) else ""


class _Stars:
    """A star outside a comment multiplies. At the top, an editor has passed part of a comment."""

    def __init__(self) -> None:
        self._opened = False
        self._at_top = True

    def in_comment(self, text: str, marked: bool) -> bool:
        if text and not marked:
            self._at_top = False
        if "*/" in text or "/*" in text:
            self._opened = bool(re.search(r"(?<!\S)/\*", text.rpartition("*/")[2]))
        return self._opened or self._at_top
