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
        self._starred = prefix.strip() == "*"
        self._in_comment = False
        self._at_top = True

    def at_rest(self) -> bool:
        return False

    def skip(self) -> None:
        pass

    def feed(self, lines: list[Line]) -> Iterator[Block]:
        lines = [line.unindented(self._ruler) for line in lines]
        start = 0
        while start < len(lines):
            count = regions.box_height(lines, start)
            if not self._takes(lines[start].text) or count:
                count = count or 1
                yield verbatim(lines[start : start + count])
            else:
                inner = containers.inside(lines, start, lines[start], self._marker, self._ruler)
                count = len(inner)
                yield from self._new_parser().feed(inner)
            start += count

    def _marker(self, text: str) -> str:
        return "" if self._starred and "*/" in text else self._marker_of(text)

    def _takes(self, text: str) -> bool:
        """A star outside a comment multiplies. At the top, an editor has passed part of one."""
        marked = bool(self._marker(text))
        self._at_top &= marked or not text
        if "*/" in text or "/*" in text:
            self._in_comment = bool(re.search(r"(?<!\S)/\*", text.rpartition("*/")[2]))
        return marked and (not self._starred or self._in_comment or self._at_top)
