"""Parsers that pass only some lines on to another."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from justly.characters.cells import Ruler
from justly.document import containers, regions
from justly.document.blocks import Block, Parser, verbatim
from justly.document.lines import Line

HAZARD = "(?<=justly):"


class Switch:
    """Follows `justly: off` and `justly: on`."""

    def __init__(self) -> None:
        self.off = False

    def protects(self, line: Line) -> bool:
        """Say whether the next line is to be left alone, as those that throw the switch are."""
        was_off = self.off
        if "justly:" in line.text:
            for state in re.findall(r"justly:[ \t]*(off|on)\b", line.text):
                self.off = state == "off"
                was_off |= self.off
        return was_off


class Switched:
    """Passes on the lines that are not switched off."""

    def __init__(self, inner: Parser) -> None:
        self._inner = inner
        self._switch = Switch()

    def at_rest(self) -> bool:
        return not self._switch.off and self._inner.at_rest()

    def skip(self) -> re.Pattern[str] | None:
        return self._inner.skip()

    def feed(self, lines: list[Line]) -> Iterator[Block]:
        for protected, group in groupby(lines, self._switch.protects):
            if protected:
                yield verbatim(group)
            else:
                yield from self._inner.feed(list(group))


class Prefixed:
    """Passes on, past the prefix, each run of lines that begin with it."""

    def __init__(self, prefix: str, ruler: Ruler, new_parser: Callable[[], Parser]) -> None:
        self._marker_of = containers.chosen_marker(prefix)
        self._ruler = ruler
        self._new_parser = new_parser

    def at_rest(self) -> bool:
        return False

    def skip(self) -> None:
        pass

    def feed(self, lines: list[Line]) -> Iterator[Block]:
        lines = [line.unindented(self._ruler) for line in lines]
        start = 0
        while start < len(lines):
            count = regions.box_height(lines, start)
            if count or not self._marker_of(lines[start].text):
                count = count or 1
                yield verbatim(lines[start : start + count])
            else:
                inner = containers.inside(lines, start, lines[start], self._marker_of, self._ruler)
                count = len(inner)
                yield from self._new_parser().feed(inner)
            start += count
