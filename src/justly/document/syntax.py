"""What a syntax is, and what it is given."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from justly.characters.cells import Ruler
from justly.document.blocks import Block, Paragraph, Prose
from justly.document.lines import SourceLine
from justly.document.regions import Region
from justly.languages import LANGUAGES, Language

# Is told why something is left alone, and at which line if that is known.
Warn = Callable[[str, int | None], None]


class Target(NamedTuple):
    """How the paragraphs will be set. A syntax can tell by this that some already have been."""

    width: int
    justified: bool  # every line of a paragraph but the last is exactly that wide
    greedy: bool  # each takes the words that fit, and its look depends on no other line
    by_sentence: bool  # the result may have a line end after any sentence
    justified_at: int = 0  # the width if any line is stretched to it, or else 0
    language: str = ""  # in which words may be split, such as "en"
    marked: bool = False  # paragraphs get a blank line or an indent, and may have one already
    keeps_short_lines: bool = False  # a line that stands alone, and fits, needs nothing


class ParseContext(NamedTuple):
    """What holds throughout a region."""

    ruler: Ruler
    language: Language
    warn: Warn
    target: Target
    is_set: Callable[[Paragraph], bool]  # says whether setting one would change nothing
    split_only: bool = False
    join_all: bool = False
    keep_hyphens: bool = False
    prefix: str | None = None
    is_a_mailbox: bool = False  # a line that started with "From " would begin a message
    comment: bool = False  # the region is inside a comment

    @property
    def is_plain_text(self) -> bool:
        """Whether the document is, and is not a commit message or a source file."""
        return self.language is LANGUAGES["text"]


class Section(NamedTuple):
    """From this line to the next section, a document can be parsed without the rest."""

    line: int


class Syntax(NamedTuple):
    """A syntax that reads a document whole. Its module names it `SYNTAX`.

    `read` yields the paragraphs in order, and all else is left alone. `meaning` gives equal values
    for two texts that mean the same. It is given the whole document, or one `Section` of it if
    `read` yields those too.
    """

    read: Callable[[list[SourceLine], ParseContext], Iterable[Prose | Section]]
    meaning: Callable[[list[SourceLine], ParseContext], object] | None = None


Reader = Callable[[Region, ParseContext], Iterable[Block]]


class StreamingSyntax(NamedTuple):
    """A syntax that yields every block of a document, as its lines arrive."""

    read: Reader
