"""Generated words, paragraphs and documents."""

from hypothesis import strategies as st


def lists_of(items, least, most):
    """Return lists of some items. One draw for a list is far quicker than one for each item."""
    picks = st.binary(min_size=least, max_size=most)
    return picks.map(lambda numbers: [items[number % len(items)] for number in numbers])


widths = st.integers(1, 60)
latin_words = st.text("abcdefghij", min_size=1, max_size=12)
word_lists = st.lists(latin_words, min_size=1, max_size=40)

WORLD_WORDS = [
    *["a", "of", "whale", "well-known", "C++", "and/or", "https://example.org/a-b", "it’s"],
    *["café", "cafe\u0301", "10\xa0km", "письма", "오늘", "공원에서", "मानव", "स्वीकृत", "حقوق"],
    *["今日は", "晴れだ。", "「傘」を", "持っ", "自由,在", "“不分”", "漢", "Pythonです", "第3回"],
    *["👩‍👩‍👧", "❤️", "🇳🇴", "👍🏽", "a\u200bb", "so\xadft", "!", "«", "»"],
]
world_text = st.lists(
    st.tuples(st.sampled_from(WORLD_WORDS), st.sampled_from([" ", " ", " ", "\n", "  "])),
    min_size=1,
    max_size=30,
).map(lambda pairs: "".join(word + gap for word, gap in pairs))

STYLES = [
    *["\x1b[0m", "\x1b[m", "\x1b[1m", "\x1b[22m", "\x1b[31m", "\x1b[39m", "\x1b[4:3m"],
    *["\x1b[38;5;208m", "\x1b[48;2;1;2;3m", "\x1b[58;5;9m", "\x1b]8;;\x1b\\"],
    *["\x1b]8;id=1;https://example.org/a b\x1b\\", "\x1b]8;;https://example.org\x07"],
]


@st.composite
def coloured(draw, text):
    """Return `text` with escapes at any places but inside a CRLF."""
    places = st.tuples(st.integers(0, len(text)), st.sampled_from(STYLES))
    for at, style in sorted(draw(st.lists(places, max_size=8)), reverse=True):
        if text[at - 1 : at + 1] != "\r\n":
            text = text[:at] + style + text[at:]
    return text


_PROSE = "red fox ran over the old stone wall, and Hid there until dark. It’s (quite) late; naïve"
TRAPS = ["12.", "-", ">", "#", "a)", "*", "(iv)", "---", "|", "To:", "--flag", "//", "I.", "$"]
_prose_words = st.sampled_from(_PROSE.split())
_any_words = lists_of(_PROSE.split() * 3 + TRAPS, 0, 25)

_FIXED = [
    ["```", "x  = 1", "", "a long line of code that must never be wrapped at all", "```"],
    ["| a | b  |", "| 1 | 22 |"],
    ["name    size", "first   1", "second  22"],
    ["A title", "======="],
    ["$ ls  -l", "total  0"],
]


@st.composite
def _paragraph(draw, marker):
    """Return lines as a person might have wrapped them: none starts with a trap."""
    words = [draw(_prose_words), *draw(_any_words), draw(_prose_words)]
    lines = [marker + words[0]]
    breaks = draw(lists_of([True] + [False] * 5, len(words), len(words)))
    for word, is_broken in zip(words[1:], breaks, strict=False):
        if is_broken and word not in TRAPS:
            lines.append(" " * len(marker) + word)
        else:
            lines[-1] += " " + word
    return lines


@st.composite
def _section(draw, depth):
    kind = draw(st.sampled_from(["prose", "prose", "list", "fixed", "inside"][: 5 - depth // 2]))
    if kind == "prose":
        return draw(_paragraph(draw(st.sampled_from(["", "", "  ", "    "]))))
    if kind == "fixed":
        return draw(st.sampled_from(_FIXED))
    if kind == "list":
        markers = st.sampled_from(["- ", "+ ", "• ", "1. ", "(b) ", "  - ", "  -q, --quiet   "])
        items = draw(st.lists(markers, min_size=1, max_size=3))
        items = items[:1] if "-q" in "".join(items) else items
        return [line for marker in items for line in draw(_paragraph(marker))]
    marker = draw(st.sampled_from([">", ">", "#", "//", ";;"]))
    return [f"{marker} {line}".rstrip() for line in draw(_lines(depth + 1))]


@st.composite
def _lines(draw, depth):
    sections = draw(st.lists(_section(depth), min_size=1, max_size=3))
    return [line for section in sections for line in [*section, ""]][:-1]


@st.composite
def documents(draw):
    end = draw(st.sampled_from(["\n", "\n", "\r\n", "\r"]))
    mark = draw(st.sampled_from(["", "", "\ufeff"]))
    return mark + end.join(draw(_lines(0))) + draw(st.sampled_from(["", end, end * 3]))


MARKDOWN_PIECES = [
    *["red", "fox", "stone", "wall.", "a", " ", " ", " ", " ", " ", " ", "\n", "\n", "\n\n"],
    *["- ", "1. ", "2) ", "> ", "# ", "    ", "\t", "```", "~~~", "---", "===", "***", "|", "  \n"],
    *["\\", "`", "``", "*", "_", "[", "]", "](", ")", "(", "[a]: ", '"', "<", ">", "<a>", "<div>"],
    *["<b c='d e'>", "![", "$", "&amp;", "漢字", "。", "<!--", "-->", "http://a.b", ":", "- [ ] "],
]
markdown_soup = lists_of(MARKDOWN_PIECES, 0, 40).map("".join)
