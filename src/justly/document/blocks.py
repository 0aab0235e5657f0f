"""What every syntax yields: text to set, and text to leave."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol

from justly.characters.escapes import visible
from justly.characters.styles import UNSTYLED
from justly.document.lines import Line, running_text


class Verbatim(NamedTuple):
    """Text that is written as it stands."""

    text: str
    source: str = ""  # what it was, if a shortcut has set it


class Paragraph(NamedTuple):
    """Text to set, and how its lines begin and end."""

    first_prefix: str
    rest_prefix: str
    text: str
    line_end: str  # empty when the paragraph is one unterminated line
    ending: str  # what follows the last line
    source: str  # the whole paragraph as it came
    line: int
    avoid: re.Pattern[str] | None = None  # words that must not start a line
    atoms: list[str] | None = None  # the words, when spaces alone do not part them
    reads_back: Callable[[list[str]], bool] | None = None  # would these lines mean the same?


Block = Paragraph | Verbatim


class Parser(Protocol):
    """A syntax that can be read a passage at a time."""

    def feed(self, lines: list[Line]) -> Iterator[Block]:
        """Yield the blocks of the next lines. No paragraph continues past the last."""

    def at_rest(self) -> bool:
        """Say whether plain prose coming next would be read as such."""

    def skip(self) -> re.Pattern[str] | None:
        """Note that plain prose has passed without being fed. Return what its lines must avoid."""


def paragraph(lines: list[Line], rest_prefix: str) -> Paragraph:
    """Return the block that sets `lines`, each of which is past its prefix."""
    first, last = lines[0], lines[-1]
    if UNSTYLED.after(rest_prefix) != UNSTYLED:  # the style is the text's, and is reopened there
        rest_prefix = visible(rest_prefix)
    text, source = running_text(lines), verbatim(lines).text
    return Paragraph(first.lead, rest_prefix, text, first.end, last.end, source, first.number)


def verbatim(lines: Iterable[Line]) -> Verbatim:
    """Return the block that leaves `lines` alone."""
    return Verbatim("".join([line.source for line in lines]))
