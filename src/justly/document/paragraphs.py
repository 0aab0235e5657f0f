"""The syntax in which only blank lines are structure."""

import re
from collections.abc import Iterator

from justly.characters.cells import Ruler
from justly.document.blocks import Block, paragraph, verbatim
from justly.document.lines import Line, runs
from justly.patterns import lazy

_HASH = lazy("#")


class ParagraphsParser:
    """Reads each run of lines as one paragraph."""

    def __init__(self, ruler: Ruler, split_only: bool) -> None:
        self._ruler = ruler
        self._split_only = split_only

    def at_rest(self) -> bool:
        return True

    def skip(self) -> re.Pattern[str]:
        return _HASH

    def feed(self, lines: list[Line]) -> Iterator[Block]:
        for first, *rest in runs(lines, self._split_only):
            if not first.text:
                yield verbatim([first, *rest])
                continue
            if first.lead:  # the space after a chosen prefix belongs to it
                first = first.unindented(self._ruler)
            yield paragraph([first, *rest], first.hang)._replace(avoid=_HASH)
