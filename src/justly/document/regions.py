"""The lines that a streaming syntax is given: a whole document, or the inside of a container."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from justly.break_rules import Breaking
from justly.document.blocks import Batch
from justly.document.chunks import Cut, end_of_run, passages
from justly.document.lines import SourceLine, split_lines
from justly.document.switch import Switch
from justly.errors import JustlyError
from justly.kernel import CachedPredicate


class BatchShape(NamedTuple):
    """The shape of paragraphs that are read alike. The kernel reads the first four in order."""

    first_prefix: str
    rest_prefix: str
    separator: str  # the line between paragraphs
    adjoining: bool  # the next paragraph's prefix also ends one, as in a tight list
    breaking: Breaking


class FallbackChecks(NamedTuple):
    """What sends a paragraph of that shape back to the syntax. The kernel's stub has details."""

    opens: re.Pattern[str]
    odd_word: CachedPredicate
    odd_statistics: CachedPredicate
    known_traits: bytearray
    traits: Callable[[int], int]


class Region:
    """Lines that are past the prefixes of their containers."""

    def __init__(self, lines: list[SourceLine]) -> None:
        self.lines = lines

    def runs(self, cut: Cut | None = None) -> Iterator[list[SourceLine]]:
        """Yield the lines in parts, none of which ends inside a paragraph. A part may be empty."""
        yield self.lines

    def take_alike(self, shape: BatchShape, checks: FallbackChecks) -> Batch | None:
        """Take the paragraphs that come next and fit `shape`, if they can be set at once."""
        return None


class Stream(Region):
    """A document as it arrives. The lines that `justly: off` protects seem blank."""

    def __init__(self, chunks: Iterable[str], by_line: bool) -> None:
        self._chunks = chunks
        self._by_line = by_line
        self._switch = Switch()
        self._passage = ""
        self._start = 0
        self._number = 1

    def runs(self, cut: Cut | None = None) -> Iterator[list[SourceLine]]:
        try:
            for passage in passages(self._chunks, self._by_line):
                self._passage, self._start = passage, 0
                if self._number > 1:
                    yield []  # a chance to take alike paragraphs from the very start
                while self._start < len(passage):
                    stop = end_of_run(passage, self._start, self._by_line, cut)
                    text = passage[self._start : stop]
                    lines = split_lines(text, self._number)
                    self._start, self._number = stop, self._number + len(lines)
                    yield self._switch.hide(lines, text)
        except JustlyError as error:
            error.line = error.line or self._number
            raise
