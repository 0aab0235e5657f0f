"""How far a paragraph of plain text runs, and where its lines hang."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from justly.characters.cells import Ruler
from justly.characters.escapes import visible
from justly.document import markers, tables
from justly.document.heads import (
    Head,
    Kind,
    has_gutter,
    head_of,
    is_indented,
    is_option,
    past_label,
    past_term,
)
from justly.document.lines import Line

_DEEPEST_FIRST_LINE = 8  # how far a first line may be indented past the second
_CENTRED = 20  # lines that start unevenly, and past this column, are centred
_LOOSEST_HANG = 3  # how far past its text an item's next line may start
_LOOKAHEAD = 40  # lines that are enough to tell justified prose from a list of definitions

_FIRST_IN_SERIES = r"\W?[01aAiI]\W"


class Extent(NamedTuple):
    """A paragraph's lines, past their prefixes, and the prefix for all but the first."""

    head: Head
    lines: list[Line]
    rest_prefix: str


class Run:
    """Lines with no blank one among them, each past its indentation, and a place in them."""

    def __init__(self, lines: list[Line], ruler: Ruler, comment: bool) -> None:
        self.lines = lines
        self.start = 0
        self.previous: Head | None = None  # the head of the paragraph that ended at `start`
        self.reserved = markers.RESERVED_IN_COMMENTS if comment else markers.RESERVED
        self._comment = comment
        self._ruler = ruler
        self._series: Counter[str] | None = None

    def ahead(self, count: int) -> Line | None:
        """Return the line `count` after the current one, if the run is that long."""
        index = self.start + count
        return self.lines[index] if index < len(self.lines) else None

    def take(self, count: int, head: Head | None = None) -> list[Line]:
        """Return the next `count` lines, and move past them."""
        self.start += count
        self.previous = head
        return self.lines[self.start - count : self.start]

    def is_pinned(self, line: Line) -> bool:
        """Say whether `line` holds something, anywhere in it, that must stay on it."""
        return "\f" in line.text or (self._comment and bool(markers.DIRECTIVE.search(line.text)))

    def extent(self, head: Head) -> Extent:
        """Return the paragraph that starts here, with `head`."""
        return self._extent(head, self.lines, self.start, self.previous)

    def proofreader(self, extent: Extent) -> Callable[[list[str]], bool] | None:
        """Return a test that the paragraph here, once set, would be read as it is now.

        It can fail to: on one line, a paragraph hides the indent that kept the next line out.
        """
        first, previous = self.lines[self.start], self.previous
        stop = self.start + len(extent.lines)
        alone = stop == len(self.lines) or markers.BULLET.match(self.lines[stop].text)
        if alone and extent.head.kind is not Kind.ENTRY:
            return None
        marker = first.text[: len(first.text) - len(extent.head.line.text)]

        def reads_back(result: list[str]) -> bool:
            texts = [visible(text).rstrip(" ") for text in result]
            column = self._ruler.advance(0, extent.rest_prefix)
            lines = [first._replace(raw=marker + texts[0], text=marker + texts[0])]
            lines += [first._replace(raw=text, text=text, column=column) for text in texts[1:]]
            lines += self.lines[stop : stop + _LOOKAHEAD]
            again = self._extent(head_of(lines[0], self._ruler), lines, 0, previous)
            same_gap = again.head.kind is extent.head.kind or marker.endswith(": ")
            return len(again.lines) == len(texts) and same_gap

        return reads_back

    def _extent(self, head: Head, lines: list[Line], start: int, previous: Head | None) -> Extent:
        found = self._entry(head, lines, start, previous) or head
        head = found if found.kind is Kind.ENTRY else head
        body = self._body(head, lines, start, previous, len(lines))
        hangs = len(body) == 1 or (head.kind is Kind.BULLET and body[1].column <= head.indent)
        return Extent(found, body, (body[0] if hangs else body[1]).hang)

    def _body(
        self, head: Head, lines: Sequence[Line], start: int, previous: Head | None, most: int
    ) -> list[Line]:
        body = [head.line]
        for index in range(start + 1, min(start + most, len(lines))):
            line = lines[index]
            second = index == start + 1
            aligned = _hangs(head, line, previous) if second else line.column == body[1].column
            if not aligned or self._interrupts(line, body[-1], head):
                break
            body.append(line)
        return body

    def _interrupts(self, line: Line, above: Line, head: Head) -> bool:
        if self.is_pinned(line):
            return True
        if not self.reserved.match(line.text):
            return False
        # "under section / 7. This..." is one sentence that someone else's wrapping parted.
        number = markers.ENUMERATOR.match(line.text)
        return not (
            number
            and line.column in (head.indent, head.line.column)
            and above.text[-1] not in ".:;!?)"
            and not re.match(_FIRST_IN_SERIES, number[0])
            and self._is_lone(number[0])
        )

    def _is_lone(self, enumerator: str) -> bool:
        if self._series is None:
            numbers = (markers.ENUMERATOR.match(line.text) for line in self.lines)
            self._series = Counter(_series(number[0]) for number in numbers if number)
        return self._series[_series(enumerator)] == 1

    def _entry(
        self, head: Head, lines: Sequence[Line], start: int, previous: Head | None
    ) -> Head | None:
        """Return `head` past its term, if it is an entry of an option or definition list."""
        following = lines[start + 1] if start + 1 < len(lines) else None
        if following and following.column > head.line.column:
            label = past_label(head.line, self._ruler)
            if (
                label
                and label.column == following.column
                and not self.reserved.match(following.text)
            ):
                return Head(Kind.ENTRY, head.indent, label)
        line = past_term(head.line, self._ruler)
        if line is None:
            return None
        entry, option = Head(Kind.ENTRY, head.indent, line), is_option(head.line)
        indented = head.kind is Kind.PLAIN and is_indented(head.line)
        if option and indented:
            return entry
        in_list = previous and previous.is_like(entry) and previous.line.column == line.column
        prose = self._body(head, lines, start, previous, _LOOKAHEAD)
        if not in_list and tables.is_justified(prose, self._ruler, ended=len(prose) < _LOOKAHEAD):
            return None
        if following and following.column == head.indent:
            other = head_of(following, self._ruler).line
            sibling = None if markers.CONTAINER.match(other.text) else past_term(other, self._ruler)
            if sibling and sibling.column == line.column:
                # Two spaces after a word are too common a slip to rest on one neighbour.
                clear = option or in_list or indented or has_gutter(line) or has_gutter(sibling)
                return entry if clear else None
        if option or in_list:
            # With prose hard against it, an entry could be taken for that prose's first line.
            return entry if len(prose) == 1 else head._replace(kind=Kind.UNSURE)
        if following and following.column == line.column:
            return None if self.reserved.match(following.text) else entry
        return entry if indented and len(prose) == 1 and has_gutter(line) else None


def _hangs(head: Head, second: Line, previous: Head | None) -> bool:
    """Say whether `second` stands where the second line of a paragraph could."""
    column, text = second.column, head.line.column
    if head.kind is Kind.PLAIN:
        customary = column < _CENTRED and (previous is None or previous.is_like(head))
        return column == text or (customary and 0 < text - column <= _DEEPEST_FIRST_LINE)
    if head.kind is Kind.ENTRY:
        return text <= column <= text + _LOOSEST_HANG and not is_option(second)
    if head.kind is Kind.BULLET and column <= head.indent:
        return second.text[0].islower()
    return head.indent - _DEEPEST_FIRST_LINE <= column <= text + _LOOSEST_HANG


def _series(enumerator: str) -> str:
    return re.sub("[a-z]+", "a", re.sub("[A-Z]+", "A", re.sub("[0-9]+", "1", enumerator)))
