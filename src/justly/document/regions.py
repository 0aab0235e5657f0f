"""The lines that a streaming syntax is given, gathered from chunks that may be cut anywhere."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from justly.break_rules import Breaking
from justly.document.blocks import Batch
from justly.document.lines import SourceLine, split_lines
from justly.document.switch import Switch
from justly.errors import JustlyError, too_large
from justly.kernel import CachedPredicate
from justly.limits import MAX_SIZE
from justly.patterns import lazy

# Gives a place before the next blank line at which a syntax can stop and go on, or None.
Cut = Callable[[str, int], int | None]

_PIECE = 1 << 18
_END = r"[\r\n](?>(?<=\r)\n|)"
_BLANK_LINES = lazy(rf"{_END}(?:[ \t]*+{_END})+")
_BLANK_LF_LINES = lazy(r"\n(?:[ \t]*+\n)+")  # a literal at the start makes a search far quicker
_LEADING_BLANKS = lazy(rf"(?:[ \t]*+{_END})+")
_MANY_LINES = lazy(rf"(?:[^\r\n]*+{_END}){{1,1024}}")


def read_all(chunks: Iterable[str], what: str, remedy: str) -> str:
    """Return all the text, which an error would call `what`."""
    held, size = [], 0
    for chunk in chunks:
        held.append(chunk)
        size += len(chunk)
        if size > MAX_SIZE:
            raise too_large(what, remedy)
    return "".join(held)


def passages(chunks: Iterable[str], by_line: bool) -> Iterator[str]:
    """Yield the text as soon as possible, cut only after a blank line, or `by_line` any line."""
    lines = _gather(_pieces(chunks), _last_line_end)
    return lines if by_line else _gather(lines, _last_blank_line_end)


def end_of_run(passage: str, start: int, by_line: bool, cut: Cut | None) -> int:
    """Return the next place after `start` at which `passage` could be cut in the same way."""
    if not by_line and (blank := _LEADING_BLANKS.match(passage, start)):
        return blank.end()
    if not by_line and cut and (early := cut(passage, start)) and early - start <= MAX_SIZE:
        return early
    found = (_MANY_LINES if by_line else _BLANK_LINES).search(passage, start)
    end, stop = found.span() if found else (len(passage), len(passage))
    if end - start > MAX_SIZE:
        raise _too_long(by_line)
    return stop


def _pieces(chunks: Iterable[str]) -> Iterator[str]:
    """Yield the text in pieces of bounded size, none ending between a CR and an LF."""
    held = ""
    for chunk in chunks:
        for start in range(0, len(chunk), _PIECE):
            piece = held + chunk[start : start + _PIECE]
            held = "\r" if piece.endswith("\r") else ""
            yield piece.removesuffix(held)
    yield held


def _gather(texts: Iterable[str], find_cut: Callable[[str], int]) -> Iterator[str]:
    """Yield the text again, cut only at the places that `find_cut` gives."""
    pending: list[str] = []
    size = 0
    for text in texts:
        cut = find_cut(text)
        if cut:
            yield "".join([*pending, text[:cut]])
            pending, size = [], 0
        if cut < len(text):
            pending.append(text[cut:])
            size += len(text) - cut
        if size > MAX_SIZE + len("\r\n"):
            raise _too_long(find_cut is _last_line_end)
    if pending:
        yield "".join(pending)


def _last_line_end(text: str) -> int:
    last = text.rfind("\n")
    return max(last, text.rfind("\r", last + 1)) + 1


def _last_blank_line_end(lines: str) -> int:
    """Return the offset after the last blank line of `lines`, or 0."""
    cut = lines.rfind("\n\n") + 2 if "\n\n" in lines[-4096:] else 0
    if not cut and (first := _BLANK_LINES.match("\n" + lines)):
        cut = first.end() - 1
    for blank in (_BLANK_LINES if "\r" in lines else _BLANK_LF_LINES).finditer(
        lines, max(cut - 1, 0)
    ):
        cut = blank.end()
    return cut


def _too_long(one_line: bool) -> JustlyError:
    remedy = "part it with blank lines, or set each line on its own with -s (split_only)"
    return too_large("this paragraph", "part it into lines" if one_line else remedy)


class BatchShape(NamedTuple):
    """The shape of paragraphs that are read alike. The kernel reads the first four in order."""

    first_prefix: str
    rest_prefix: str
    separator: str  # the line between paragraphs
    adjoining: bool  # the next paragraph's prefix also ends one, as in a tight list
    breaking: Breaking


class FallbackChecks(NamedTuple):
    """What sends a paragraph of that shape back to the syntax. The kernel's stub has details."""

    opens: re.Pattern[str]
    odd_word: CachedPredicate
    odd_statistics: CachedPredicate
    known_traits: bytearray
    traits: Callable[[int], int]


class Region:
    """Lines that are past the prefixes of their containers."""

    def __init__(self, lines: list[SourceLine]) -> None:
        self.lines = lines

    def runs(self, cut: Cut | None = None) -> Iterator[list[SourceLine]]:
        """Yield the lines in parts, none of which ends inside a paragraph. A part may be empty."""
        yield self.lines

    def take_alike(self, shape: BatchShape, checks: FallbackChecks) -> Batch | None:
        """Take the paragraphs that come next and fit `shape`, if they can be set at once."""
        return None


class Stream(Region):
    """A document as it arrives. The lines that `justly: off` protects seem blank."""

    def __init__(self, chunks: Iterable[str], by_line: bool) -> None:
        self._chunks = chunks
        self._by_line = by_line
        self._switch = Switch()
        self._passage = ""
        self._start = 0
        self._number = 1

    def runs(self, cut: Cut | None = None) -> Iterator[list[SourceLine]]:
        try:
            for passage in passages(self._chunks, self._by_line):
                self._passage, self._start = passage, 0
                if self._number > 1:
                    yield []  # a chance to take alike paragraphs from the very start
                while self._start < len(passage):
                    stop = end_of_run(passage, self._start, self._by_line, cut)
                    text = passage[self._start : stop]
                    lines = split_lines(text, self._number)
                    self._start, self._number = stop, self._number + len(lines)
                    yield self._switch.hide(lines, text)
        except JustlyError as error:
            error.line = error.line or self._number
            raise
