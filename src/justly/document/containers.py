"""Quotes and comments: the lines that repeat one marker."""

import re
from collections.abc import Callable

from justly.characters.cells import Ruler
from justly.document import markers
from justly.document.lines import Line

# Gives the marker that a line's text begins with, or "".
MarkerOf = Callable[[str], str]

# These open a comment that something else closes, so they can be neither dropped nor repeated.
_BLOCK_OPENERS = ("/*", "(*", "{-", "<!--", "<#", "#|", "#=", "--[[", '"""', "'''")


def standard_marker(text: str) -> str:
    """Return the marker of a quote or a line comment."""
    marker = markers.CONTAINER.match(text)
    return marker[0] if marker else ""


def star_marker(text: str) -> str:
    """Return the star that continues a block comment."""
    return "*" if text[:2] in ("*", "* ", "*\t") and "*/" not in text else ""


def past_slash(line: Line, following: Line | None, ruler: Ruler) -> Line | None:
    """Return `/* text` as ` * text`, if the next line shows that the comment goes on with stars."""
    if not (line.text.startswith("/* ") and star_marker(line.text[1:]) and following):
        return None
    starred = following.column == line.column + 1 and following.text.startswith("*")
    return line.advance(1, ruler, repeat=False) if starred else None


def chosen_marker(prefix: str) -> MarkerOf:
    """Return a finder of `prefix` and of its variants, such as `///` and `//!` for `//`.

    Only a quote may have its text hard against it, so `#include` and `#!` are not comments.
    """
    prefix = prefix.strip()
    if prefix.startswith(_BLOCK_OPENERS):
        return lambda text: ""
    variant = "" if prefix.endswith(">") else rf"{re.escape(prefix[-1])}*+[!:']?(?![^ \t])"
    pattern = re.compile(rf"(?!#!){re.escape(prefix)}{variant}")
    return lambda text: marker[0] if (marker := pattern.match(text)) else ""


def inside(
    lines: list[Line], start: int, opener: Line, marker_of: MarkerOf, ruler: Ruler
) -> list[Line]:
    """Return, past their marker, `opener` and the lines after index `start` that repeat it."""
    marker = marker_of(opener.text)
    stop = start + 1
    while stop < len(lines) and lines[stop].column == opener.column:
        found = marker_of(lines[stop].text)
        if found != marker and not (marker[0] == ">" and found.startswith(marker)):
            break
        stop += 1
    return [line.advance(len(marker), ruler) for line in (opener, *lines[start + 1 : stop])]


class Stars:
    """Decides whether ` * ` continues a block comment or is a bullet.

    It is a comment after `/*`, beside a bare star or a `*/`, and at the top of the input,
    which is how an editor passes part of a comment, unless a line hangs as under a bullet.
    """

    def __init__(self, at_top: bool) -> None:
        self.at_top = at_top
        self.opened = False  # the last block began a block comment, or continued one
        self.doubtful = False  # only a hanging line shows that these stars are bullets
        self._likely = False

    def survey(self, run: list[Line]) -> None:
        """Weigh the evidence in a run of lines."""
        first = run[0]
        leading = self.at_top and first.column % 2 == 1 and bool(star_marker(first.text))
        unstarred = next((line for line in run if not star_marker(line.text)), first)
        self.doubtful = leading and unstarred.column > first.column
        self._likely = (leading and not self.doubtful) or any(
            line.column % 2 and (line.text == "*" or line.text.startswith("*/")) for line in run
        )

    def continues_comment(self, line: Line) -> bool:
        """Say whether `line` begins with the star of a block comment."""
        expected = self.opened or (self._likely and line.column % 2 == 1)
        return expected and bool(star_marker(line.text))
