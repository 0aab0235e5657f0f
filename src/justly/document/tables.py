"""Telling text laid out in columns from prose that merely has runs of spaces."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from justly.characters.cells import Ruler
from justly.document.lines import Line

# A gap this wide in a line that stands alone is layout, as in a running head.
_GULF = 6

_DIFFSTAT = r" \| +(?:[0-9]+ [-+]+$|Bin )"


class _Gap(NamedTuple):
    size: int
    stop: int  # the column of the word after it
    figure_stop: int  # where that word ends, if it is a number; otherwise 0


class _Shape(NamedTuple):
    wide: list[_Gap]  # the gaps of two or more, but for two spaces after a sentence
    even: bool  # no two gaps differ by more than one
    margin: int


def has_wide_gap(line: Line) -> bool:
    """Say whether `line`, past its prefix, holds a tab or a run of spaces."""
    return "  " in line.text or "\t" in line.text


def is_justified(lines: Sequence[Line], ruler: Ruler, ended: bool = True) -> bool:
    """Say whether the lines are even and flush right wherever stretched, as the last is not."""
    if ended and has_wide_gap(lines[-1]):
        return False
    stretched = list(filter(has_wide_gap, lines))
    margins = {ruler.advance(line.column, line.text) for line in stretched}
    return len(margins) <= 1 and all(_is_even(line.text) for line in stretched)


def is_table(lines: Sequence[Line], ruler: Ruler) -> bool:
    """Say whether lines that would form one paragraph are rows in columns."""
    barred = [line for line in lines if " | " in line.text]
    if any(re.search(_DIFFSTAT, line.text) for line in barred):
        return True
    if 1 < len(barred) == len(lines) and not (
        has_wide_gap(lines[0]) and is_justified(lines, ruler)
    ):
        return True
    if not any(map(has_wide_gap, lines)):
        return False
    if sum("\t" in line.text for line in lines) > 1:
        return True
    if is_justified(lines, ruler):
        return sum(map(has_wide_gap, lines)) > 1 and all(line.text[-1].isdigit() for line in lines)
    shapes = [_shape(line, ruler) for line in lines]
    if len(lines) == 1:
        return any(gap.size >= _GULF for gap in shapes[0].wide)
    spaced = [shape for shape in shapes if shape.wide]
    if len(spaced) < 2:
        return False

    # Justifying explains a line that is even and ends at the margin, unless it is the last.
    margin = Counter(shape.margin for shape in spaced).most_common(1)[0][0]
    odd = [
        bool(shape.wide) and (not shape.even or shape.margin != margin or shape is shapes[-1])
        for shape in shapes
    ]
    if not any(odd):
        return False
    return all(_share_gutter(*pair) for pair in pairwise(spaced)) or any(
        odd[index] and odd[index + 1] and _share_gutter(*pair)
        for index, pair in enumerate(pairwise(shapes))
    )


def is_row_beside(line: Line, neighbour: Line, ruler: Ruler) -> bool:
    """Say whether two lines of different indentation are rows of one table."""
    if not (has_wide_gap(line) and has_wide_gap(neighbour)):
        return False
    shapes = _shape(line, ruler), _shape(neighbour, ruler)
    return _share_gutter(*shapes)


def has_cells(line: Line, ruler: Ruler) -> bool:
    """Say whether `line` has a run of spaces that is not the end of a sentence."""
    return has_wide_gap(line) and bool(_shape(line, ruler).wide)


def _is_even(text: str) -> bool:
    narrowest = min(map(len, re.findall(" +", text))) if "   " in text else 1
    return "\t" not in text and " " * (narrowest + 2) not in text


def _shape(line: Line, ruler: Ruler) -> _Shape:
    first, *rest = re.split(r"([ \t]+)", line.text)
    column = line.column + ruler.width(first)
    wide, previous = [], first
    for space, word in zip(rest[::2], rest[1::2], strict=True):
        stop = column + 1 if space == " " else ruler.advance(column, space)
        size = max(stop - column, 3) if "\t" in space else stop - column
        column = stop + ruler.width(word)
        if size > 2 or (size == 2 and not previous.rstrip("\"')”’").endswith((".", "!", "?"))):
            wide.append(_Gap(size, stop, column if word[-1].isdigit() else 0))
        previous = word
    return _Shape(wide, _is_even(line.text), column)


def _share_gutter(above: _Shape, below: _Shape) -> bool:
    """Two spaces line up by chance in prose, so they count only when every gap lines up."""
    starts = {gap.stop: gap.size for gap in above.wide}
    figures = {gap.figure_stop: gap.size for gap in above.wide if gap.figure_stop}
    for gap in below.wide:
        size = starts.get(gap.stop) or figures.get(gap.figure_stop)
        if size and max(size, gap.size) > 2:
            return True
    return bool(starts) and list(starts) == [gap.stop for gap in below.wide]
