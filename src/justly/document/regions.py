"""Stretches of plain text that are left alone from a line that opens them to one that ends them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from justly.document import markers
from justly.document.lines import Line
from justly.patterns import lazy


class Region(NamedTuple):
    """How to know the line at which a stretch ends. It sees lines past their indentation."""

    ends_at: Callable[[Line], object]
    inclusive: bool = False  # that line belongs to the stretch


UNTIL_BLANK = Region(lambda line: not line.text)

_FENCE = lazy(r"`{3,}+(?!.*`)|~{3,}")
_MESSAGE = lazy(r"commit [0-9a-f]{7}|From \S*@|From [0-9a-f]{40}|From:")
_TRACEBACK = "Traceback (most recent call last):"

DIFF = r"diff +--git |@@ -[0-9]"


def opened_by(line: Line, following: Line | None, under_text: bool) -> Region | None:
    """Return the region that `line` opens, if any."""
    text = line.text
    if fence := _FENCE.match(text):
        if under_text and len(text) > 3 and not text.strip("~"):
            return None  # it underlines a heading
        marks = fence[0]
        return Region(lambda end: end.text.startswith(marks) and not end.text.strip(marks), True)
    if text == "--" and not (following and following.text.startswith("--")):
        # By convention a space follows the dashes of a signature, which runs to the message's end.
        return Region(lambda end: _MESSAGE.match(end.text)) if " " in line.raw else UNTIL_BLANK
    if text[0] in "d@" and re.match(DIFF, text):
        return Region(lambda end: not end.raw and not end.text)
    if markers.PROMPT.match(text) or (
        text == _TRACEBACK and following and following.column > line.column
    ):
        return UNTIL_BLANK
    if markers.HEADER.match(following.text if following and _opens_message(text) else text):
        return Region(lambda end: not _continues_headers(end, line.column))
    return None


def _opens_message(text: str) -> bool:
    return text.startswith(("commit ", "From ")) and bool(_MESSAGE.match(text))


def _continues_headers(line: Line, column: int) -> bool:
    return bool(line.text) and (line.column > column or is_field(line))


def is_field(line: Line) -> bool:
    """Say whether `line` has the form `Name: value`."""
    return bool(re.match(r"[\w-]+:(?!\S)", line.text, re.ASCII))


def box_height(lines: list[Line], start: int) -> int:
    """Return the lines in the rule at `start`, with any box that it tops; 0 if it is no rule."""
    marks = lines[start].text.replace(" ", "")
    if len(marks) < 3 or marks[0] not in markers.RULE_MARKS or marks.strip(marks[0]):
        return 0
    stop = start + 1
    while stop < len(lines) and _is_framed(lines[stop].text, marks[0]):
        stop += 1
    return stop - start


def _is_framed(text: str, mark: str) -> bool:
    words = text.split()
    return bool(words) and not (words[0] + words[-1]).strip(mark)


def is_underline(line: Line) -> bool:
    """Say whether `line` would make a heading, or a table's head, of the text above it."""
    text = line.text
    return (len(text) > 2 and text[0] in "=~^*#+" and not text.strip(text[0])) or (
        ("---" in text or "==" in text or "--|" in text) and not text.strip("-=:+| ")
    )
