"""The lines of a document, and taking prefixes off them."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from justly.characters.cells import Ruler
from justly.characters.escapes import ESC, has_escapes, index_after, visible
from justly.characters.styles import UNSTYLED
from justly.patterns import lazy

_LINE_END = lazy(r"([\r\n](?:(?<=\r)\n)?)")


class SourceLine(NamedTuple):
    """One line, parted into the prefix read so far and the rest."""

    number: int
    lead: str  # the prefix as written
    hang: str  # the prefix that a continuation of this line takes
    raw: str  # the rest
    text: str  # the rest without escapes and trailing whitespace: what syntaxes look at
    column: int  # where the rest starts
    end: str
    indented: bool = False  # the prefix holds more indentation than its containers ask for

    @property
    def source(self) -> str:
        """The line as it came."""
        return self.lead + self.raw + self.end

    @property
    def is_inset(self) -> bool:
        """Whether it is indented by more than the one space that follows a marker."""
        return visible(self.hang).endswith(("  ", "\t"))

    def advance(self, length: int, ruler: Ruler, *, repeat: bool = True) -> "SourceLine":
        """Move `length` characters to the prefix. Unless they `repeat`, spaces go under them."""
        cut = index_after(self.raw, length)
        taken, shown = self.raw[:cut], self.text[:length]
        column = ruler.advance(self.column, shown)
        under = taken
        if not repeat:
            under = "\t".join(" " * ruler.width(part) for part in shown.split("\t"))
        rest, text = self.raw[cut:], self.text[length:]
        return SourceLine(
            self.number, self.lead + taken, self.hang + under, rest, text, column, self.end
        )

    def unindented(self, ruler: Ruler) -> "SourceLine":
        """Move the indentation to the prefix."""
        size = len(self.text) - len(self.text.lstrip(" \t"))
        return self.advance(size, ruler) if size else self


def split_lines(text: str, number: int) -> list[SourceLine]:
    """Split `text` at LF, CRLF and CR, and nowhere else. Its first line is `number`."""
    if "\r" in text:
        parts = _LINE_END.split(text)
        raws, ends = parts[::2], parts[1::2]
    else:
        raws = text.split("\n")
        ends = ["\n"] * (len(raws) - 1)
    if raws[-1]:
        ends.append("")
    shown = map(visible, raws) if has_escapes(text) else raws
    # A named tuple's own constructor would take twice as long.
    return [
        tuple.__new__(SourceLine, (index, "", "", raw, bare.rstrip(" \t"), 0, end, False))
        for index, raw, bare, end in zip(count(number), raws, shown, ends, strict=False)
    ]


def runs(lines: list[SourceLine], split_only: bool) -> Iterator[list[SourceLine]]:
    """Yield the stretches of blank and of other lines, or under `split_only` each line alone."""
    if split_only:
        return ([line] for line in lines)
    return (list(run) for _, run in groupby(lines, key=lambda line: not line.text))


def running_text(lines: Sequence[SourceLine]) -> str:
    """Return the text of a paragraph's lines, with any change of style in the dropped prefixes."""
    if len(lines) == 1:
        return lines[0].raw
    parts = [lines[0].raw]
    for line in lines[1:]:
        carried = UNSTYLED.after(line.lead).opening if ESC in line.lead else ""
        parts.append(carried + line.raw)
    return "\n".join(parts)
