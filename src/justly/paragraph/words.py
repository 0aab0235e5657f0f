"""What holds the words of running text together."""

import re
from collections.abc import Iterable

from justly.characters.escapes import escapes_in
from justly.characters.scripts import TIGHT

# Noncharacters, which stand for a space and a tab that may neither break nor stretch.
HELD_SPACE, _HELD_TAB = "\ufdd0", "\ufdd1"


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
    parts = escapes_in(text).split(text)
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
