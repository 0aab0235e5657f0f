"""What `layout` returns."""

from typing import NamedTuple


class Piece(NamedTuple):
    """A word, or the part of one that is on a line, in one run and one direction.

    In Chinese and Japanese it is what lies between two possible breaks. In Thai and its neighbours,
    justified in a font, it is one letter with its marks.

    Attributes:
        text: With any added hyphen, and without escapes.
        x: Where to draw its left edge, from the left margin, in cells or in the unit of `measure`.
        start, end: Its place in the text that was given. A placeholder's is empty.
        width: The room that it takes, with its letter spacing.
        run: The index of its run.
        tracking: What to add after each of its letters.
        rtl: Whether it reads from the right.
    """

    text: str
    x: float
    start: int
    end: int
    width: float
    run: int = 0
    tracking: float = 0
    rtl: bool = False


class Line(NamedTuple):
    """One line of a layout.

    Attributes:
        text: The line as `wrap` gives it; with a font, singly spaced.
        start, end: The place of its pieces in the text that was given.
        pieces: What to draw, in the order of the text.
        indent: The text of its indent, such as a bullet, which is in no piece.
        truncated: Whether text was dropped after it.
    """

    text: str
    start: int
    end: int
    pieces: tuple[Piece, ...]
    indent: str = ""
    truncated: bool = False
