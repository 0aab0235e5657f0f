"""What holds the words of running text together, and what parts them without a space."""

import re
from collections.abc import Iterable

from justly.characters.escapes import SEQUENCE, split_at_escapes, visible
from justly.characters.scripts import DICTIONARY, TIGHT, ZERO_WIDTH_SPACE
from justly.paragraph.fragments import SPLIT
from justly.paragraph.layout import Layout
from justly.paragraph.render import Row
from justly.patterns import lazy

# Noncharacters, which stand for a space and a tab that may neither break nor stretch.
HELD_SPACE, _HELD_TAB = "\ufdd0", "\ufdd1"

_TWO_LETTERS = lazy(f"[{DICTIONARY}]{{2}}")
_ANY_ESCAPES = f"(?x:{SEQUENCE.pattern})*"
_MARKED_END = lazy(
    rf"(?P<above>[{DICTIONARY}]{_ANY_ESCAPES}){ZERO_WIDTH_SPACE}(?P<closing>{_ANY_ESCAPES})"
    rf"[ \t]*+[\r\n]++[ \t]*+(?={_ANY_ESCAPES}[{DICTIONARY}])"
)
_INSIDE_A_LINE = lazy(rf"{ZERO_WIDTH_SPACE}[ \t]*+[^ \t\r\n]")


def hold(text: str, spans: Iterable[tuple[int, int]]) -> str | None:
    """Return `text` with each span made one word, or None if that could not be undone."""
    if HELD_SPACE in text or _HELD_TAB in text:
        return None
    pieces, done = list[str](), 0
    for start, stop in spans:
        held = text[start:stop].replace("\n", " ").replace(" ", HELD_SPACE)
        pieces += text[done:start], held.replace("\t", _HELD_TAB)
        done = stop
    return "".join(pieces) + text[done:]


def hold_spaces(text: str) -> str | None:
    """Return `text` with all its spaces held but those inside escapes, or None as `hold` does."""
    if HELD_SPACE in text or _HELD_TAB in text:
        return None
    parts = split_at_escapes(text)
    parts[::2] = [part.replace(" ", HELD_SPACE) for part in parts[::2]]
    return "".join(parts)


def split_keeping_spaces(line: str) -> list[str]:
    """Return the words of a line, each followed by all but one of the spaces after it."""
    return [word + gap[1:] for word, gap in re.findall("([^ ]+)( *)", line.rstrip(" "))]


def release(text: str) -> str:
    """Undo `hold`."""
    return text.replace(HELD_SPACE, " ").replace(_HELD_TAB, "\t")


def join_tight(text: str) -> str:
    """Remove the line ends that stand for no space, such as those between Han characters."""
    if "\n" not in text and "\r" not in text:
        return text
    lines = "\n".join(line.strip(" \t") for line in re.split(r"[\r\n]+", text))
    return TIGHT.sub(lambda stretch: stretch[0].replace("\n", ""), lines)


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
