"""The line ends that stand for no space, as the page around them shows.

The page is so many characters above and below a line end, and nothing else counts. So the result is
the same however the text arrives, and whichever engine sets the paragraph.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise

from justly.characters.escapes import visible
from justly.characters.scripts import CJK
from justly.document.blocks import Join, Paragraph, Verbatim, source_of
from justly.document.lines import SourceLine
from justly.document.regions import REMEMBERED, Region
from justly.document.syntax import ParseContext
from justly.hyphens import CONJUNCTION, HYPHENS, is_a_split, possible_splits
from justly.patterns import lazy
from justly.syntaxes.text.words import language_of

# In characters:
_PAGE = 3000
_SAMPLE = 1500  # which show its language
_NEAR = 80  # which hold a word and its punctuation

_ENDS_A_HALF = HYPHENS + "\xad¬—–"
_PRONOUNS = {"fr": ("en", "y"), "pt": ("o",)}  # "allez- / y", where others have a conjunction

_BLANK_LINE = lazy(r"\n[ \t]*+\n")
_END_OF_A_HALF = lazy(rf"[{_ENDS_A_HALF}] *+(?P<end>\r?\n)")
_MARKED_SPLIT = lazy(r"[^\W\d_]-?[\xad¬]\n[^\W\d_]")  # a soft hyphen, or what OCR makes of one
_REPEATED_HYPHEN = lazy(r"[^\W\d_]-\n-[^\W\d_]{2}")  # "czarno- / -biały"
_HYPHEN = lazy(rf"\w[{HYPHENS}]\n\w")
# "first- / through third-year" waits for its end too, though "follow- / through" does not.
_SUSPENDED = lazy(rf"\n({CONJUNCTION}|(?:through|versus|vs\.?|but|as|than|bis) ++\w++-)")
_DASH_AT_AN_END = lazy(r"(?:[^\s—–][—–]|[^\s-]--)\n\w")
_CLOSED_DASH = lazy(r"[—–](?<=\S.)\w|--(?<=[^\s-]..)\w")
_OPEN_DASH = lazy(r"[—–](?:(?<= .)\w|(?<=\S.) +\w)|--(?:(?<= ..)\w|(?<=[^\s-]..) +\w)")

# Chinese or Japanese beside a Latin word or a number, but for their punctuation.
_BETWEEN_SCRIPTS = rf"(?=\w)[{CJK}]GAP[0-9A-Za-z]|[0-9A-Za-z%]GAP(?=\w)[{CJK}]"
_SCRIPTS_AT_AN_END = lazy(_BETWEEN_SCRIPTS.replace("GAP", r"\n"))
_CLOSED_SCRIPTS = lazy(_BETWEEN_SCRIPTS.replace("GAP", ""))
_SPACED_SCRIPTS = lazy(_BETWEEN_SCRIPTS.replace("GAP", " +"))


def _join(pair: str, page: Callable[[], str], context: ParseContext, is_prose: bool) -> Join | None:
    """Return how two lines join, if not with a space. Only what `is_prose` loses a hyphen."""
    mends = is_prose and context.is_plain_text and not context.keep_hyphens
    if _MARKED_SPLIT.search(pair):
        return Join.MENDED if mends else Join.CLOSED
    if _REPEATED_HYPHEN.search(pair):
        return Join.MENDED if mends else None
    if _HYPHEN.search(pair):
        return _join_at_a_hyphen(pair, page, mends, context.target.language)
    if _DASH_AT_AN_END.search(pair):  # "plans— / such", in text that has no space at such places
        is_closed = len(_CLOSED_DASH.findall(text := page())) >= len(_OPEN_DASH.findall(text))
        return Join.CLOSED if is_closed else None
    if not pair.isascii() and _SCRIPTS_AT_AN_END.search(pair):  # "由PLC / 控制", likewise
        is_spaced = _SPACED_SCRIPTS.search(text := page())
        return Join.CLOSED if _CLOSED_SCRIPTS.search(text) and not is_spaced else None
    return None


def _join_at_a_hyphen(
    pair: str, page: Callable[[], str], mends: bool, language: str
) -> Join | None:
    halves, suspended = mends and next(possible_splits(pair), None), _SUSPENDED.search(pair)
    if not (halves or suspended):
        return Join.CLOSED
    text = page().lower()
    language = language or language_of(text[-_SAMPLE:])
    is_before_a_compound = suspended and suspended[1].endswith("-")
    if halves and not is_before_a_compound and is_a_split(halves, text, language):
        return Join.MENDED
    return None if suspended and suspended[1] not in _PRONOUNS.get(language, ()) else Join.CLOSED


def _page_at(text: str, offset: int) -> tuple[str, bool]:
    """Return the page around a line end, and whether the text went on far enough to have it all.

    It stops at a blank line, so that little is waited for, unless there is too little above it.
    """
    above = _plain(text[max(offset - REMEMBERED, 0) : offset]).lstrip("\n")[-_PAGE:]
    below = _plain(text[offset : offset + REMEMBERED])
    blank = _BLANK_LINE.search(below, _PAGE - len(above), _PAGE)
    page = above + below[: blank.start() if blank else _PAGE]
    return page, bool(blank) or len(text) >= offset + REMEMBERED


def _plain(text: str) -> str:
    return visible(text).replace("\r\n", "\n").replace("\r", "\n")


class Joiner:
    """Finds how the lines of one piece join. Those below are fetched if they matter."""

    def __init__(self, lines: Sequence[SourceLine], region: Region, context: ParseContext) -> None:
        self._lines, self._region, self._context = lines, region, context
        self._text = ""
        self._unread: Iterator[str] = iter(())
        self._offsets: dict[int, int] = {}  # of each line's end in that text

    def with_joins(self, blocks: list[Paragraph | Verbatim]) -> list[Paragraph | Verbatim]:
        """Return the blocks, once each paragraph knows which of its lines join with no space."""
        return [
            self._joined(block)
            if isinstance(block, Paragraph) and len(block.lines) > 1 and not block.reason
            else block
            for block in blocks
        ]

    def _joined(self, paragraph: Paragraph) -> Paragraph:
        joins = {}
        for above, below in pairwise(paragraph.lines):
            if above.text[-1] in _ENDS_A_HALF or max(above.text[-1], below.text[0]) >= CJK[0]:
                is_in_code = above.text.count("`") % 2 and "`" in below.text
                is_prose = paragraph.markup.any_words and not is_in_code
                pair = f"{above.text[-_NEAR:]}\n{below.text[:_NEAR]}"
                if join := _join(pair, partial(self._page, above), self._context, is_prose):
                    joins[above.number] = join
        return paragraph._replace(joins=joins) if joins else paragraph

    def _page(self, line: SourceLine) -> str:
        if not self._text:
            above = self._region.text_above()
            stops = accumulate(len(each.source) for each in self._lines)
            for each, stop in zip(self._lines, stops, strict=True):
                self._offsets[each.number] = len(above) + stop - len(each.end)
            self._text, self._unread = above + source_of(self._lines), self._region.lines_below()
        while True:
            page, is_whole = _page_at(self._text, self._offsets[line.number])
            if is_whole or not self._read_on():
                return page

    def _read_on(self) -> bool:
        """Fetch the lines down to the next blank one, or a page of them. Say if there were any."""
        size = len(self._text)
        for line in self._unread:
            self._text += line
            if not line.strip() or len(self._text) > size + REMEMBERED:
                break
        return len(self._text) > size


def closed_ends(
    context: ParseContext, prefix: int, text: str, start: int, stop: int
) -> list[int] | None:
    """Tell the kernel which lines of a paragraph join with no space, counting from 0.

    Return None if a hyphen has to go, or the kernel has not been given all of the page.
    """
    closed = []
    for end in _END_OF_A_HALF.finditer(text, start, stop):
        last, offset, rest = end.start(), end.start("end"), end.end() + prefix
        above = text[max(last + 1 - _NEAR, start) : last + 1].rpartition("\n")[2]
        below = text[rest : min(rest + _NEAR, stop)].splitlines()[0].lstrip(" ")
        page, is_whole = _page_at(text, offset)
        join = _join(f"{above}\n{below}", partial(str, page), context, is_prose=True)
        if join is Join.MENDED or offset < REMEMBERED or not is_whole:
            return None
        if join:
            closed.append(text.count("\n", start, offset))
    return closed
