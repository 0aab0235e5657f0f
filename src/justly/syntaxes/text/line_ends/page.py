"""The page around a block: a few lines above and below it, which are read only if they matter."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import NamedTuple

from justly.document.lines import SourceLine
from justly.document.syntax import Target
from justly.syntaxes.text import gaps
from justly.syntaxes.text.line_ends.margins import NEAR, Evidence, Witness, witnesses_of
from justly.syntaxes.text.line_ends.verse import TURNOVER, Part, turnovers
from justly.syntaxes.text.line_ends.votes import End, ends_of
from justly.syntaxes.text.lines import Describer, Line, blocks_of, row_of

_REACH = 32  # lines on either side
_TURNED = -1.0  # the vote of each end among lines that were turned over


class Sheet(NamedTuple):
    """Lines that no paragraph runs into or out of, and how to come by the rows beyond them."""

    sources: Sequence[SourceLine]
    above: Callable[[], Iterable[str]]  # gives them the nearest first
    below: Callable[[], Iterable[str]]
    describer: Describer
    hear: Callable[[tuple[str, ...]], list[Witness]] | None  # or None, if no page is to be asked
    indent: str | None = None  # that opens the paragraphs here, if a long run has shown it


class Page:
    """Some lines of a sheet, and what stands around them."""

    def __init__(self, sheet: Sheet, start: int, stop: int) -> None:
        self.sheet, self._start, self._stop = sheet, start, stop
        self.sources = sheet.sources[start:stop]
        self._evidence: Evidence | None = None

    def among(self, parts: Iterable[Part]) -> Iterator[tuple[Part, "Page"]]:
        """Yield each part of these lines with its own page."""
        start = self._start
        for part in parts:
            is_all = len(part) == len(self.sources)
            yield part, self if is_all else Page(self.sheet, start, start + len(part))
            start += len(part)

    def above(self) -> Iterator[str]:
        """Yield the rows above, from the bottom up."""
        yield from map(row_of, self.sheet.sources[max(self._start - _REACH, 0) : self._start][::-1])
        yield from self.sheet.above()

    def below(self) -> Iterator[str]:
        """Yield the rows below. Each may have to be waited for."""
        yield from map(row_of, self.sheet.sources[self._stop : self._stop + _REACH])
        yield from self.sheet.below()

    def evidence(self) -> Evidence:
        """Return what the line ends nearby say."""
        if not self._evidence:
            self._evidence = self._side(self.above(), -1)[::-1], self._side(self.below(), 1)
        return self._evidence

    def lines(self) -> Iterator[Line]:
        """Yield the lines nearby."""
        rows = chain(islice(self.above(), NEAR), islice(self.below(), NEAR))
        return map(self.sheet.describer.line, rows)

    def adjoins(self) -> bool:
        """Say whether a line of text stands right above or below."""
        return any(next(side, "").strip("> ") for side in (self.above(), self.below()))

    def is_at_the_top(self) -> bool:
        """Say whether no text stands above."""
        return not any(islice(self.above(), _REACH))

    def is_alone(self) -> bool:
        """Say whether there is no other text."""
        return self.is_at_the_top() and not any(islice(self.below(), _REACH))

    def _side(self, rows: Iterator[str], step: int) -> list[Witness]:
        """Return the witnesses on one side, the nearest first."""
        if not (hear := self.sheet.hear):
            return []
        witnesses, lines = list[Witness](), 0
        for has_text, run in groupby(islice(rows, _REACH), bool):
            if has_text and len(nearest := tuple(islice(run, NEAR + 1 - lines))) > 1:
                witnesses += hear(nearest[::step])[::step]
                if (lines := lines + len(nearest)) >= NEAR:
                    break
        return witnesses


def heard(describer: Describer, target: Target, run: tuple[str, ...]) -> list[Witness]:
    """Hear a run. Text that has been set may object to a margin, but never vouches for one."""
    witnesses = list[Witness]()
    for block in blocks_of(filter(attrgetter("text"), map(describer.line, run))):
        column = gaps.justified_column(block, target.justified_at)
        own = witnesses_of(ends_of(gaps.with_stretching(block, column)))
        witnesses += [each._replace(vote=_TURNED) for each in own] if turnovers(block) else own
    return [
        each._replace(vote=min(each.vote, 0), is_set=True) if _is_set(each.end, target) else each
        for each in witnesses
    ]


def _is_set(end: End, target: Target) -> bool:
    if target.justified and end.below.column != end.line.column + len(TURNOVER):
        return end.line.end == target.width
    return end.line.end <= target.width < end.reach and end.vote > 0
