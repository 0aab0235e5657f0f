"""The parts of a Markdown paragraph whose whitespace must stay as it is."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from justly.characters.scripts import TIGHT
from justly.document.blocks import Span
from justly.patterns import lazy

# Every repetition stops at the character that would begin the next attempt, or has a bound, so
# unclosed constructs cost linear time.
_TITLE = r"""(?:"(?>(?:[^"\\]|\\.)*)"|'(?>(?:[^'\\]|\\.)*)'|\((?>(?:[^()\\]|\\.)*)\))"""
_ADDRESS = r"(?:<(?>(?:[^<>\\]|\\.)*)>|(?>(?:[^\s()\\`]|\\.|\([^\s()]*+\))*))"
_ATTRIBUTE = r"""\s++[\w:.-]++(?:\s*+=\s*+(?:[^\s"'=<>`]++|'[^']*+'|"[^"]*+"))?"""
_CONSTRUCT = lazy(
    rf"""(?P<escape>\\[^\s])
      | (?P<ticks>`++)
      | (?P<address><[A-Za-z][A-Za-z0-9+.-]++:[^\s<>]*+>|<[\w.!\#$%&'*+/=?^`{{|}}~-]++@[\w.-]++>)
      | (?P<firm>
            <(?:code|pre|samp|tt)\b[^<>]*+>[^<]*+</\w+>
          | <[A-Za-z][A-Za-z0-9-]*+(?>(?:{_ATTRIBUTE})*)\s*+/?>
          | </[A-Za-z][A-Za-z0-9-]*+\s*+>
          | <!---?> | <!--(?:(?!<!--).)*?--> | <\?(?:(?!<\?).)*?\?> | <![A-Za-z][^<>]*+>
          | <!\[CDATA\[(?:(?!<!\[).)*?\]\]>
          | \]\(\s*+{_ADDRESS}(?:\s++{_TITLE})?\s*+\)
        )
      | (?P<loose>
            !\[[^\[\]`<\\]*+(?=\])
          | \$(?=[^\s$])(?>(?:[^\s$`<\\\]]++|\\[^\s`]|\s++(?!\$)){{1,24}})\$(?!\d)
          | \{{[{{%][^{{}}`<]*+\}}
        )
    """,
    re.VERBOSE | re.DOTALL,
)
_OPENER = lazy(r"[\\`<\]${]")  # every construct holds or precedes one
_SPACES = lazy(r"[ \t\n]+")


def parse(text: str, indented: set[int], keep_all: bool) -> Iterator[tuple[list[Span], int]]:
    """Yield the protected gaps up to each line end that must stay, and that line end's offset.

    `indented` holds the offsets of the line ends after which some indentation was dropped. One
    between Chinese or Japanese characters stays, as browsers differ on whether it is a space,
    and the gaps among the punctuation beside it are no breaks, since those would then stay too.
    """
    spans = _protected(text)
    joins = {
        offset
        for stretch in (() if text.isascii() else TIGHT.finditer(text))
        if "\n" in stretch[0] and "  \n" not in stretch[0]  # beyond a hard break is set apart
        for offset in range(*stretch.span())
    }
    if not (joins or keep_all or "  \n" in text or _OPENER.search(text)):
        yield [], len(text)
        return
    held: list[Span] = []
    start = 0
    span, kind = next(spans, ((0, 0), ""))
    for gap in _SPACES.finditer(text):
        while kind and span[1] <= gap.start():
            span, kind = next(spans, ((0, 0), ""))
        within = kind if span[0] < gap.start() else ""
        word, start = text[start : gap.start()], gap.end()
        newline = text.find("\n", *gap.span())
        if newline >= 0 and (
            keep_all or newline in joins or _stays(gap[0], word, within, newline in indented)
        ):
            yield held, newline
            held = []
        elif within or gap.start() in joins or _ends_in_backslash(word):
            held.append(gap.span())
    yield held, len(text)


def has_reopened_html(text: str) -> bool:
    """Say whether a comment or the like opens inside another, where `_CONSTRUCT` gives up."""
    return any(
        closer not in between
        for opener, closer in (("<!--", "-->"), ("<?", "?>"), ("<![", "]]>"))
        for between in text.split(opener)[1:-1]
    )


def has_span_across_lines(text: str) -> bool:
    """Say whether the lines of `text` would be read differently if taken one by one."""
    return any("\n" in text[start:stop] for (start, stop), _ in _protected(text))


def _stays(gap: str, before: str, within: str, indented: bool) -> bool:
    """Say whether the line end in `gap` is a hard break, or matters to the span it is within."""
    if within in ("firm", "ticks"):
        return within == "firm" or gap != "\n" or indented or _ends_in_backslash(before)
    return "  \n" in gap or (gap[0] == "\n" and _ends_in_backslash(before))


def _ends_in_backslash(word: str) -> bool:
    return (len(word) - len(word.rstrip("\\"))) % 2 == 1


def _protected(text: str) -> Iterator[tuple[Span, str]]:
    """Yield code spans, tags, link destinations, images and formulas, each with its kind."""
    closers = defaultdict(list)
    for ticks in re.finditer("`+", text):
        closers[len(ticks[0])].append(ticks.start())
    position = 0
    while found := _CONSTRUCT.search(text, position):
        start, position = found.span()
        if found.lastgroup == "ticks":
            starts = closers[position - start]
            index = bisect_left(starts, position)
            if index == len(starts):
                continue
            position = starts[index] + len(found[0])
        yield (start, position), found.lastgroup or ""
