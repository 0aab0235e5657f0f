"""Reading positions from a layout: where each piece is drawn, and where it came from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from justly.characters.escapes import escapes_in, visible
from justly.characters.scripts import is_unspaced
from justly.options import Options
from justly.paragraph.joints import GAP, SEAM
from justly.paragraph.layout import Layout
from justly.paragraph.render import Row
from justly.paragraph.words import HELD_SPACE


class Piece(NamedTuple):
    """A word, or the part of one that is on a line.

    In Chinese and Japanese it is what lies between two possible breaks.

    Attributes:
        text: With any added hyphen, and without escapes.
        x: Its distance from the left margin, in cells or in the unit of `measure`.
        start, end: Its place in the text that was given. A placeholder's is empty.
    """

    text: str
    x: float
    start: int
    end: int


class Line(NamedTuple):
    """One line of a layout.

    Attributes:
        text: The line as `wrap` gives it; with a font, singly spaced.
        start, end: The place of its pieces in the text that was given.
        pieces: What to draw.
    """

    text: str
    start: int
    end: int
    pieces: tuple[Piece, ...]


class _Word(NamedTuple):
    text: str
    spaces: int  # after it
    stretches: bool  # what follows it, in a font


def ink_offsets(source: str, fluid: str, origin: int) -> list[int]:
    """Return where the characters are that layout neither adds nor removes."""
    offsets: list[int] = []
    for index, part in enumerate(escapes_in(source).split(source)):
        if index % 2 == 0:
            offsets += (origin + at for at, char in enumerate(part) if char not in fluid)
        origin += len(part)
    return offsets


def pieces_of(
    layout: Layout, rows: Sequence[Row], ink: Sequence[int], origin: int, options: Options
) -> Iterator[list[Piece]]:
    """Yield the pieces of each line, whose text begins at an `x` of 0."""
    done, end = 0, origin
    for (start, stop, room), row in zip(layout.lines(), rows, strict=True):
        last = stop == len(layout.fragments.joints)
        words = list(_words(layout, start, stop))
        texts = [word.text for word in words]
        if last and row.added:
            texts.append(visible(row.added))
        elif row.added:
            texts[-1] += row.added
        if layout.metrics.proportional:
            places = _spread(words, texts, room, layout, options, last)
        else:
            places = _columns(texts, row, layout)
        pieces = []
        for index, (text, x) in enumerate(zip(texts, places, strict=True)):
            size = len(words[index].text) if index < len(words) else 0
            begin, end = (ink[done], ink[done + size - 1] + 1) if size else (end, end)
            pieces.append(Piece(text, x, begin, end))
            done += size
        yield pieces


def _words(layout: Layout, start: int, stop: int) -> Iterator[_Word]:
    text, offsets, _, joints, _ = layout.fragments
    first = start
    for index in range(start, stop):
        joint = joints[index]
        if joint & GAP or joint == SEAM or index == stop - 1:
            whole = text[offsets[first] : offsets[index + 1] - (joint & GAP)]
            word = whole.rstrip(HELD_SPACE) if layout.metrics.keeps_spaces else whole
            # Thai has seams too, but is not spread at them.
            seam = joint == SEAM and any(
                char > "\u2e7f" and is_unspaced(char)
                for char in text[offsets[index + 1] - 1 : offsets[index + 1] + 1]
            )
            if word:
                yield _Word(word, len(whole) - len(word) + (joint & GAP), bool(joint & GAP) or seam)
            first = index + 1


def _columns(texts: Sequence[str], row: Row, layout: Layout) -> Iterator[float]:
    """Read the columns from the row itself, so that they cannot differ from it."""
    line, at = row.text + visible(row.added), 0
    column: float = row.left
    for text in texts:
        found = line.index(text, at)
        yield column + found - at
        column, at = column + found - at + layout.metrics.width(text), found + len(text)


def _spread(
    words: Sequence[_Word],
    texts: Sequence[str],
    room: float,
    layout: Layout,
    options: Options,
    last: bool,
) -> Iterator[float]:
    metrics, max_gap = layout.metrics, options["max_gap"]
    inner = words[:-1]
    slack = (
        room - sum(map(metrics.width, texts)) - metrics.space * sum(word.spaces for word in inner)
    )
    count = (
        sum(word.stretches for word in inner) if options["align"] == "justify" and not last else 0
    )
    extra = slack / count if count else 0
    if max_gap and extra > metrics.space * (max_gap - 1):
        extra = 0
    x = max(slack, 0) * {"right": 1, "center": 0.5}.get(options["align"], 0)
    for index, text in enumerate(texts):
        yield x
        x += metrics.width(text)
        if index < len(inner):
            x += metrics.space * inner[index].spaces + extra * inner[index].stretches
