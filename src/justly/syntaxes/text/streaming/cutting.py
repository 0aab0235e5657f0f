"""Where text that has no blank lines may be cut, so that it can be read as a stream.

A cut is made only where the few lines around it show that a paragraph surely ends. So the result is
the same however the text arrives, and on either engine. A cut may also show the *form* in which the
paragraphs there are marked. The next are then cut by that alone, and the kernel can take them.
"""

import re
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from justly.document.regions import has_a_blank_line
from justly.patterns import lazy
from justly.syntaxes.text import markers
from justly.syntaxes.text.lines import USUAL, WIDE_GAP, WIDEST

_END = r"(?:\r\n|\n|\r(?!\n))"
_BLANK_LINES = rf"(?:[ \t]*+{_END})+"
_BLANK = lazy(_BLANK_LINES)
_LINE = rf"(?:[^\r\n]++{_END})"

_QUOTED_PARAGRAPH = lazy(
    rf"""(?x)
      (?=[ \t]*+>) {_LINE}*?                    # "> The tide is / > out."
      (?: (?![> ]*>>>) [ \t]*+>[> ]*+ {_END}    # and then a bare ">", but not Python's prompt
        | (?={_BLANK_LINES}) | [^\r\n]*+\Z      # or else no cut is needed
      )
    """
)
# Only a gap for which the kernel would hand the item back, or the two would cut a list differently.
_HAS_COLUMNS = rf"[^\r\n]*?\S[ ]?(?-x:{WIDE_GAP.pattern})[ \t]*+\S"
_ITEM = lazy(
    rf"""(?x)
      (?=({markers.BULLET.pattern}))             # "- Bring a box /   and some ice."
      (?: {_LINE} (?=[ \t]|\1|[\r\n]|\Z) )*?     # a line with no indent would make it a speech
      (?: (?!{_HAS_COLUMNS}) {_LINE} (?=\1)      # and then the next bullet, unless this is a table
        | (?={_BLANK_LINES}) | [^\r\n]*+\Z       # or else no cut is needed
      )
    """
)

# In lines:
_AHEAD = 24  # a run is cut only where it goes on for so many more
_FEWEST = 12  # in a piece that only a short line ends; fewer would not show their own margin
_MOST = 1000  # in a piece, past which the end of any sentence will do

_FARTHEST = 1 << 16  # characters, in which the next paragraph must be marked as the last was
_SHORT = 0.6  # of the line above or below

_STOPS = """.!?:…"'”’»«“)。！？」』\u0964"""
# A capital, a digit or a letter that has no case, past any quotation marks or a speaker's dash.
_NEW_SENTENCE = r"""(?:["'“‘’„«‹»「『(\[*_¿¡—–\u3000]{1,4} ?|-- )?[^\W_a-zß-ɏά-ώа-ԯ]"""
_TEXT_LINE = rf"[ \t]*+[^\r\n]++{_END}"
_GOES_ON = lazy(rf"(?:{_TEXT_LINE}){{{_AHEAD}}}")
_THREE_LINES = lazy(rf"({_TEXT_LINE})(?=([^\r\n]*+){_END}([^\r\n]?))")
_FINISHED = lazy(rf"[{_STOPS}\u0e00-\u0eff]")
_OPENS_ANEW = lazy(rf"([ \t]*+){_NEW_SENTENCE}")


class Form(NamedTuple):
    """How the paragraphs of a long run are marked."""

    indent: str  # of a first line
    line_end: str  # with any spaces before it
    is_typed: bool = False  # each is one line
    margin: int = 0  # at which they are justified, if only a short last line marks them

    @property
    def between(self) -> re.Pattern[str]:
        """What matches the line end above such a paragraph."""
        return _between(self.line_end, self.indent, self.margin)

    def explains(self, lines: list[str]) -> bool:
        """Say whether the lines between two such ends are surely one paragraph."""
        first, *rest = lines
        if not first.startswith(self.indent) or not first[len(self.indent) :][:1].strip():
            return False
        if self.is_typed or any(not line or line[0].isspace() for line in rest):
            return not rest
        return not self.margin or all(len(line) == self.margin for line in lines[:-1])


class _Cut(NamedTuple):
    """A place at which a paragraph surely ends."""

    end: int
    form: Form | None = None  # of the paragraph below it


class Cutter:
    """Chooses the cuts of one document, and remembers what the last one showed."""

    def __init__(self, by_sentence: bool, join_all: bool) -> None:
        self._by_sentence, self._join_all = by_sentence, join_all
        self._proposed: _Cut | None = None
        self.form: Form | None = None  # of the paragraph that comes next
        self.is_in_a_long_run = False  # and that comes after no blank line or item

    def cut(self, passage: str, start: int) -> int | None:
        """Propose a place before the next blank line at which to stop, or None."""
        self._proposed = None
        if self.form and (end := _end_in_form(passage, start, self.form)) != 0:
            self._proposed = _Cut(end, self.form) if end else None
            return end
        if (end := _end_of_item_or_quote(passage, start)) or self._join_all:
            return end
        self._proposed = _sure_end(passage, start, self._by_sentence)
        return self._proposed and self._proposed.end

    def take_note(self) -> Form | None:
        """Move on past the piece that was last proposed. Return the form of the text around it."""
        above, cut = self.form, self._proposed
        self.form, self.is_in_a_long_run, self._proposed = cut and cut.form, bool(cut), None
        return above or self.form


def _end_of_item_or_quote(passage: str, start: int) -> int | None:
    """Return the end of the item, or of the paragraph of a quote, that begins at `start`."""
    if passage[start].isalnum() and not markers.BULLET.match(passage, start):
        return None
    found = _QUOTED_PARAGRAPH.match(passage, start) or _ITEM.match(passage, start)
    return found.end() if found and not _BLANK.match(passage, found.end()) else None


def _end_in_form(passage: str, start: int, form: Form) -> int | None:
    """Return the end of the paragraph at `start`, or 0 if it is not in this form.

    Return None if that takes more text to know.
    """
    if found := form.between.search(passage, start, start + _FARTHEST):
        lines = re.split(r"\r\n?|\n", passage[start : found.start()])
        return found.end() if form.explains(lines) else 0
    return 0 if len(passage) >= start + _FARTHEST or has_a_blank_line(passage, start) else None


def _sure_end(passage: str, start: int, by_sentence: bool) -> _Cut | None:
    """Return the first place in a long run at which a paragraph surely ends."""
    above, found = "", _GOES_ON.match(passage, start) and _THREE_LINES.match(passage, start)
    for number in count(1):
        if not found:
            break
        line = found[1].rstrip(" \t\r\n")
        if _FINISHED.match(line[-1]):
            may_be_short = number >= _FEWEST and not by_sentence
            if cut := _cut_at(found, above, may_be_short, is_overdue=number > _MOST):
                return cut if _GOES_ON.match(passage, cut.end) else None
        above, found = line, _THREE_LINES.match(passage, found.end())
    return None


def _cut_at(found: re.Match[str], above: str, may_be_short: bool, is_overdue: bool) -> _Cut | None:
    """Return the cut after a line that ends a sentence, if it also ends a paragraph."""
    line, below, after = found[1].rstrip(" \t\r\n"), found[2].rstrip(" \t"), found[3]
    if not (opener := _OPENS_ANEW.match(below)):
        return _Cut(found.end()) if markers.BULLET.match(below) else None
    cut, form = _Cut(found.end()), Form(opener[1], found[1][len(line) :])
    if len(line) > WIDEST:
        is_alike = len(line) - len(line.lstrip(" \t")) == len(form.indent)
        return cut._replace(form=form._replace(is_typed=True)) if is_alike else cut
    if is_overdue or below.startswith("\u3000"):
        return cut
    if form.indent:  # as in print, if the line after it goes on flush left
        goes_on = after.isalpha() and not after.isupper() and 2 * len(below) >= USUAL
        return (
            cut._replace(form=form) if goes_on and not markers.ITEM.match(below.lstrip()) else None
        )
    if not may_be_short or line[0].isspace() or len(line) >= _SHORT * max(len(above), len(below)):
        return None
    is_justified = len(above) == len(below) and "  " in above and "  " in below
    return cut._replace(form=form._replace(margin=len(above))) if is_justified else cut


@lru_cache(maxsize=16)
def _between(line_end: str, indent: str, margin: int) -> re.Pattern[str]:
    is_short = rf"(?<![^\r\n]{{{margin}}}{line_end})" if margin else ""
    has_a_stop = rf"(?<=[{_STOPS}—_*\]]{line_end})"
    return re.compile(rf"{line_end}(?={indent}{_NEW_SENTENCE}){has_a_stop}{is_short}")
