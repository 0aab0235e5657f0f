"""Line ends between the words of Thai, Lao, Khmer and Myanmar.

These scripts put a space between phrases and none between words, so a line end alone does not show
whether it stood for one. A line that ends between two words gets a zero-width space, after which a
line end stands for nothing, as in CSS. Any other line end stands for a space.
"""

from justly.characters.escapes import SEQUENCE, visible
from justly.characters.scripts import DICTIONARY, ZERO_WIDTH_SPACE
from justly.paragraph.joints import SPLIT
from justly.paragraph.layout import Layout
from justly.paragraph.render import Row
from justly.patterns import lazy

_TWO_LETTERS = lazy(f"[{DICTIONARY}]{{2}}")
_ESCAPES = f"(?x:{SEQUENCE.pattern})*"
_MARKED_END = lazy(
    rf"(?P<above>[{DICTIONARY}]{_ESCAPES}){ZERO_WIDTH_SPACE}(?P<closing>{_ESCAPES})"
    rf"[ \t]*+[\r\n]++[ \t]*+(?={_ESCAPES}[{DICTIONARY}])"
)
_INSIDE_A_LINE = lazy(rf"{ZERO_WIDTH_SPACE}[ \t]*+[^ \t\r\n]")


def mark_word_ends(rows: list[Row], layout: Layout) -> list[Row]:
    """Return the rows, with a zero-width space after each that ends between two such words."""
    text, offsets, _, joints, _ = layout.fragments
    if text.isascii() or not _TWO_LETTERS.search(text):
        return rows
    marked = []
    for (left, line, added, right), stop in zip(rows, layout.breaks, strict=True):
        if _TWO_LETTERS.match(text, max(offsets[stop] - 1, 0)) and not joints[stop - 1] & SPLIT:
            added = ZERO_WIDTH_SPACE
        marked.append((left, line, added, right))
    return marked


def join_at_word_ends(text: str) -> str:
    """Undo that. An author who marks words so does it inside lines too, and keeps every mark."""
    if ZERO_WIDTH_SPACE not in text or _INSIDE_A_LINE.search(visible(text)):
        return text
    return _MARKED_END.sub(r"\g<above>\g<closing>", text)
