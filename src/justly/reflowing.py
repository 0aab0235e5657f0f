"""Setting a whole document: its blocks in, text out."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from justly.characters.escapes import ESC, visible
from justly.characters.styles import UNSTYLED, Pen
from justly.document import syntaxes
from justly.document.blocks import Paragraph
from justly.document.lines import split_lines
from justly.errors import WordTooLongError
from justly.options import Options
from justly.paragraph.engine import Engine
from justly.paragraph.words import CLINGING

_BYTE_ORDER_MARK = "\ufeff"


class Edit(NamedTuple):
    """A stretch of a document as it came, and as it is set."""

    before: str
    after: str

    @property
    def changed(self) -> bool:
        """Whether the two differ."""
        return self.before != self.after


class Reflow:
    """One pass over one document."""

    def __init__(self, options: Options, engine: Engine) -> None:
        self._options = options
        self._engine = engine
        self._pen = Pen()
        self._flush_left = options.align in ("justify", "left")

    def edits(self, chunks: Iterable[str], one_by_one: bool = False) -> Iterator[Edit]:
        """Yield the whole document. Unless `one_by_one`, an edit may hold many paragraphs."""
        rest = filter(None, map(_checked, chunks))
        first = next(rest, "")
        if first.startswith(_BYTE_ORDER_MARK):
            yield Edit(_BYTE_ORDER_MARK, _BYTE_ORDER_MARK)
        rest_of_text = chain([first.removeprefix(_BYTE_ORDER_MARK)], rest)
        hazard = (
            syntaxes.hazard(self._options) if self._engine.accelerated and not one_by_one else None
        )
        shortcut = partial(self._shortcut, _with_clinging(hazard)) if hazard else None
        before = ""
        for block in syntaxes.blocks(rest_of_text, self._options, self._engine.ruler, shortcut):
            if isinstance(block, Paragraph):
                text = self._set(block, block.line_end or _last_line_end(before))
            else:
                text = self._leave(block.text)
            if text:
                yield Edit(block.source or block.text, text)
                before = text

    def _shortcut(self, hazard: re.Pattern[str], text: str, start: int) -> tuple[str, int, int]:
        if self._pen.style != UNSTYLED:
            return "", start, 0
        return self._engine.set_prose(text, start, hazard)

    def _set(self, block: Paragraph, line_end: str) -> str:
        width, advance = self._options.width, self._engine.ruler.advance
        rooms = width - advance(0, block.first_prefix), width - advance(0, block.rest_prefix)
        if min(rooms) < 1 or (self._options.split_only and self._needs_no_split(block)):
            return self._leave(block.source)
        style = self._pen.style
        try:
            lines = self._lines(block, rooms)
        except WordTooLongError as error:
            error.line = block.line + _lines_before(error.word, block.text)
            raise
        if not lines or (self._flush_left and block.reads_back and not block.reads_back(lines)):
            self._pen.style = style
            return self._leave(block.source)
        return block.first_prefix + (line_end + block.rest_prefix).join(lines) + block.ending

    def _lines(self, block: Paragraph, rooms: tuple[int, int]) -> list[str]:
        avoid = _with_clinging(block.avoid.pattern) if block.avoid else CLINGING
        if block.atoms is not None:
            return self._engine.set_words(block.atoms, rooms, avoid)
        if ESC not in block.source and self._pen.style == UNSTYLED:
            return self._engine.set_text(block.text, rooms, avoid)
        return self._engine.set_styled(block.text, rooms, avoid, self._pen, block.first_prefix)

    def _needs_no_split(self, block: Paragraph) -> bool:
        """Say whether a line is already set. Setting it again would undo its justification."""
        used = self._engine.ruler.advance(0, block.source.rstrip("\r\n"))
        if used == self._options.width:
            return True
        return used < self._options.width and self._flush_left and not self._options.pad

    def _leave(self, text: str) -> str:
        """Return `text` as it is, but for a style that an earlier paragraph left open."""
        if self._pen.style == UNSTYLED:
            return text
        lines = []
        for line in split_lines(text, 1):
            if line.text and self._pen.style != UNSTYLED:
                lines.append(self._pen.seal(line.raw) + line.end)
                continue
            if self._pen.style != UNSTYLED:
                self._pen.style = self._pen.style.after(line.raw)
            lines.append(line.source)
        return "".join(lines)


@lru_cache
def _with_clinging(pattern: str) -> re.Pattern[str]:
    return re.compile(f"{pattern}|{CLINGING.pattern}")


def _checked(chunk: str) -> str:
    if not isinstance(chunk, str):
        raise TypeError(f"text must be str, not {type(chunk).__name__}; decode it first")
    return chunk


def _last_line_end(text: str) -> str:
    return "\r\n" if text.endswith("\r\n") else "\r" if text.endswith("\r") else "\n"


def _lines_before(piece: str, text: str) -> int:
    text = visible(text)
    start = text.find(piece)
    return text.count("\n", 0, start if start >= 0 else max(text.find(piece.split(" ")[0]), 0))
