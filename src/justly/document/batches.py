"""Letting runs of like paragraphs go round the parser, and never become lines.

The kernel knows no syntax, so the parser teaches it by example. If a run was one typical paragraph
and left the parser's memory as it found it, its prefixes become a template. The kernel then sets
whatever fits that template, until the syntax's own tests raise a doubt.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from justly.breaking import Breaking
from justly.document.blocks import Block, Paragraph
from justly.document.lines import Line
from justly.kernel import Asker


class Template(NamedTuple):
    """The shape of a paragraph. The kernel reads the first four in this order."""

    first_prefix: str
    rest_prefix: str
    separator: str  # the line between paragraphs
    adjoining: bool  # the next paragraph's prefix also ends one, as in a tight list
    breaking: Breaking


class Doubts(NamedTuple):
    """What the kernel asks about each paragraph. Its stub has the details."""

    opens: re.Pattern[str]
    odd_word: Asker
    odd_survey: Asker
    known_traits: bytearray
    traits: Callable[[int], int]


class Templates:
    """The templates that a parser has shown to hold, for each state of its memory."""

    def __init__(self, adjoins: Callable[[str], object]) -> None:
        self._adjoins = adjoins
        self._known: dict[Hashable, list[Template]] = {}

    def learn(self, memory: Hashable, lines: Sequence[Line], blocks: Sequence[Block]) -> None:
        """Take note of a run that left `memory` unchanged."""
        first = blocks[0]
        if not (isinstance(first, Paragraph) and first.typical and first.first_prefix.isascii()):
            return
        after = {line.raw for line in lines[len(first.lines) :]}
        adjoining = bool(self._adjoins(first.first_prefix))
        separator = after.pop() if after else ""
        # Outside a quote, only an empty line or the next item is sure to end a paragraph.
        if after or separator.strip() not in ("", first.rest_prefix.strip()):
            return
        template = Template(
            first.first_prefix, first.rest_prefix, separator, adjoining, first.breaking
        )
        known = self._known.setdefault(memory, [])
        if template not in known and (adjoining or len(lines) > len(first.lines)):
            known[:] = [template, *known[:3]]

    def under(self, memory: Hashable) -> Sequence[Template]:
        """Return the latest few that hold with `memory`."""
        return self._known.get(memory, ())
