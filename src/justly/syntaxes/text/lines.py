"""Describing each line once. The later stages read these records, and not the document."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from justly.characters.cells import Ruler
from justly.characters.escapes import index_after, visible
from justly.characters.scripts import is_unspaced
from justly.document.lines import SourceLine
from justly.patterns import lazy
from justly.syntaxes.text import markers
from justly.syntaxes.text.code import has_signs, is_a_command, is_a_statement
from justly.syntaxes.text.words import (
    LOWER,
    SIGN,
    UNCASED,
    WORD,
    Ending,
    Opening,
    ending_of,
    opening_of,
)

# Columns. Most verse ends short of the first, most prose is wrapped between the next two, and none
# is wrapped past the last.
NARROW, USUAL, WIDE, WIDEST = 50, 60, 100, 160
CLEARLY_SHORT = 0.8  # of a margin; fmt and `optimal` seldom stop a line so soon

TYPED_WIDE = """.!?:;"'”’"""  # typists put two spaces after these

_UNSPACED_WORD = 4  # columns; a guess at a word of Chinese, Japanese or Thai
_REMEMBERED = 200  # records, since a line may also be read as part of its neighbours' page

_QUOTES = rf"(?>(?:[ \t]*+(?:{markers.QUOTE}))*)"
_INDENT_AND_MARKER = rf"([ \t\f\xa0]*+)({markers.ITEM.pattern}(?=\S))?"
_PREFIX = lazy(rf"({_QUOTES}(?:[ \t]*+{markers.COMMENT}{_QUOTES})?){_INDENT_AND_MARKER}")
_PREFIX_IN_A_COMMENT = lazy(f"({_QUOTES}){_INDENT_AND_MARKER}")
_QUOTE = lazy(markers.QUOTE)
_MARK_OF_A_COMMENT = lazy(r"[-#%*/;]")

# How the records of a log, a chat or a glossary open. One means nothing, but two alike are a list.
RECORD = lazy(
    r"""(?x) (?! [^\W\d]++ ,? [ ] [^\W\dA-Z]++ [ ] ) (?:   # most lines open with two plain words
      (?P<stamp> [\[(]? [0-9]++ [-:/.] [0-9] | [A-Z][a-z]{2}[ ]++[0-9]{1,2}[ ][0-9]{2}: )  # 09:15
    | (?P<number> [0-9]\w*+[ ] | [0-9]{1,2}+[.)][^\W\d] )                  # 12 boats, or 2)Open it
    | (?P<place> [^\s:(]++ [:(] [0-9]++ [:,)] )                           # quay.c:41:
    | (?P<nick> <[^\s>]++>[ ] | \[[^\]]{1,30}+\][ :] )                    # <ann>
    | (?P<label> [^\s:]++ (?:[ ]++[A-Z0-9(\#][^\s:]*+){0,2} [ ]*+:(?:[ ]|$) | \w{1,8}+： )  # ANN:
    | (?P<term> \S++ (?:[ ][A-Z0-9(]\S*+){0,2} [ ]++(?:--?|[–—=]|[-=]>)[ ] )   # heat -- the
    | (?P<dash> [—–―] | --[ ] | \*{2,4}[ ] | [-=]++> )                    # an outline, or an arrow
    | (?P<icon> [\u2190-\u21ff\u2600-\u27bf\U0001f300-\U0001faff]         # ✔ Done
        | o[ ]++[A-Z0-9] )                                                # a typewriter's bullet
    | (?P<flag> --?[a-zA-Z] )
    )"""
)
_INNER_STOP = lazy(r"\.(?<=[^\W\dA-Z]{3}\.) ")
WIDE_GAP = lazy(rf"  (?: ++|(?<![{TYPED_WIDE}]  ))|\t")


class Line(NamedTuple):
    """One line, without its colours. In "> 1. Ice", the prefix is "> 1. " and the gutter ">"."""

    prefix: str = ""  # all that stands before its text
    hang: str = ""  # what a line that went on with this one would have: ">    "
    gutter: str = ""  # the marks of the quotes and the comment around it
    marker: str = ""  # its bullet, its number, or the term that it describes: "1. "
    indent: int = 0  # the column of that marker, or of the text
    column: int = 0  # of the text
    text: str = ""
    end: int = 0  # the column after it
    words: int = 0
    first_word: str = ""
    first_width: int = 0
    opening: Opening = SIGN
    ending: Ending = WORD
    has_an_inner_stop: bool = False
    gaps: Sequence[str] = ()  # the wide ones, but for those that a typist makes
    record: str | None = None  # the kind of record that it would open
    is_code: bool = False
    is_first: bool = False  # of a paragraph, whatever stands above it
    label: int = 0  # so many characters of its text are a label, such as `@param x`
    is_stretched: bool = False  # by justifying, as its block shows
    reason: str = ""  # why it is left exactly as it is, once a guard has said so

    @property
    def width(self) -> int:
        """The columns that its text takes."""
        return self.end - self.column

    @property
    def is_in_a_comment(self) -> bool:
        """Whether its gutter has more than the marks of quotes."""
        return bool(self.gutter and _MARK_OF_A_COMMENT.search(self.gutter))

    @property
    def is_inset(self) -> bool:
        """Whether it is no item, and is indented by more than the space that follows a gutter."""
        return not self.marker and self.hang.endswith(("  ", "\t"))

    def stretched(self) -> "Line":
        """Return the line as one that was justified. `_replace` takes three times as long."""
        return tuple.__new__(Line, (*self[:-2], True, self.reason))

    def left(self, reason: str) -> "Line":
        """Return the line with a reason to leave it alone."""
        return tuple.__new__(Line, (*self[:-1], reason))


_FLUSH = Line()


class Describer:
    """Makes the records of one region from its *rows*: its lines, as `row_of` shows them."""

    def __init__(self, ruler: Ruler, is_a_comment: bool) -> None:
        self.ruler = ruler
        self._pattern = _PREFIX_IN_A_COMMENT if is_a_comment else _PREFIX
        self.line = lru_cache(_REMEMBERED)(self._line)

    def _line(self, row: str) -> Line:
        """Describe a row by its own characters."""
        if row[:2].isalpha() and row.partition(" ")[0].isalpha():  # as most are: it has no prefix
            return self._with_text(_FLUSH, row)
        found = self._pattern.match(row)
        assert found
        bare = _bare(self.ruler, "", "", *found.groups(""))
        if bare.marker and _QUOTE.match(row, found.end()):  # "- > Quoted", which goes on "  >"
            return self.past_gutter(row, found.end(), bare.hang)._replace(is_first=True)
        return self._with_text(bare, row[found.end() :])

    def past_gutter(self, row: str, length: int, gutter: str) -> Line:
        """Describe a row whose first characters are a gutter, as only its neighbours show."""
        found = _PREFIX_IN_A_COMMENT.match(row, length)
        assert found
        bare = _bare(self.ruler, row[:length], gutter, *found.groups(""))
        return self._with_text(bare, row[found.end() :])

    def past_marker(self, line: Line, length: int) -> Line:
        """Describe a line again, with the first characters of its text as a marker."""
        term = line.text[:length]
        hang, column = line.hang + _blanked(self.ruler, term), self.ruler.advance(line.column, term)
        bare = Line(line.prefix + term, hang, line.gutter, line.marker + term, line.indent, column)
        return self._with_text(bare, line.text[length:])

    def as_text(self, line: Line, gutter: str) -> Line:
        """Describe a line again, with all that is past this gutter and the indent as its text."""
        rest = (line.prefix + line.text)[len(gutter) :]
        indent = rest[: len(rest) - len(rest.lstrip())]
        return self._with_text(_bare(self.ruler, "", "", gutter, indent, ""), rest.lstrip())

    def _with_text(self, prefix: Line, text: str) -> Line:
        if not text:
            return prefix
        end, first = self.ruler.advance(prefix.column, text), text.partition(" ")[0]
        first_width = len(first) if end - prefix.column == len(text) else self.ruler.width(first)
        gaps: Sequence[str] = ()
        if "  " in text or "\t" in text:
            words, gaps = len(text.split()), WIDE_GAP.findall(text)
        else:
            words = text.count(" ") + 1
        opening, ending = opening_of(first), ending_of(text)
        if opening is UNCASED and is_unspaced(first[len(first) // 2]):
            words = max((end - prefix.column) // _UNSPACED_WORD, words)
            first_width = min(first_width, _UNSPACED_WORD)
        signs = has_signs(text)
        is_code = is_a_command(text, first, words, ending) or (
            signs and is_a_statement(text, first, words)
        )
        may_be_a_record = signs or opening is not LOWER or first == "o" or not text.isascii()
        record = RECORD.match(text) if may_be_a_record else None
        fields = (
            *prefix[:6],
            *(text, end, words, first, first_width, opening, ending),
            ". " in text and bool(_INNER_STOP.search(text)),
            gaps,
            record and record.lastgroup,
            is_code,
            text[0] == "\u3000" or "\f" in prefix.prefix,  # which opens a paragraph, or a page
            *(0, False, ""),
        )
        return tuple.__new__(Line, fields)  # its own constructor would take twice as long


@lru_cache(maxsize=64)
def _bare(ruler: Ruler, taken: str, outer: str, marks: str, indent: str, marker: str) -> Line:
    """Return a line that is only a prefix. What is `taken` stands in place of an `outer` gutter."""
    start = ruler.advance(0, taken + marks + indent.replace("\f", ""))
    hang = outer + marks + indent.replace("\f", "") + _blanked(ruler, marker)
    column = ruler.advance(start, marker)
    return Line(taken + marks + indent + marker, hang, outer + marks, marker, start, column)


def _blanked(ruler: Ruler, marker: str) -> str:
    return "\t".join([" " * ruler.width(part) for part in marker.split("\t")])


def row_of(source: SourceLine) -> str:
    """Return what shows of a line, with spaces for a prefix that another syntax has taken off."""
    return " " * source.column + source.text if source.column and source.text else source.text


def past_prefix(source: SourceLine, line: Line) -> SourceLine:
    """Return a line of the document past the prefix that its record found."""
    number, lead, hang, raw, _, column, end, _ = source
    if len(line.prefix) <= column:
        return source
    cut = index_after(raw, len(line.prefix) - column)
    under = line.hang[column:]
    if visible(raw[:cut]) == under:
        under = raw[:cut]  # with its colours
    fields = number, lead + raw[:cut], hang + under, raw[cut:], line.text, line.column, end, False
    return tuple.__new__(SourceLine, fields)


def blocks_of(lines: Iterable[Line]) -> Iterator[Sequence[Line]]:
    """Yield lines in groups that have one gutter, and one reason to be left alone or none."""
    return (list(block) for _, block in groupby(lines, attrgetter("gutter", "reason")))
