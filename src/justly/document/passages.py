"""Reading text that arrives in chunks, cut anywhere, as passages that are complete."""

import re
from collections.abc import Callable, Iterable, Iterator

from justly.document.blocks import Block, Paragraph, Parser, Verbatim
from justly.document.lines import split_lines
from justly.errors import JustlyError, too_large
from justly.limits import MAX_SIZE
from justly.patterns import lazy

# Finds the plain prose at an offset. Returns it set, or "" if it has only found it; the offset
# after it; and the count of its lines.
Shortcut = Callable[[str, int], tuple[str, int, int]]

_PIECE = 1 << 18
_END = r"[\r\n](?:(?<=\r)\n)?+"
_BLANK_LINES = lazy(rf"{_END}(?:[ \t]*+{_END})++")
_PLAIN_PARAGRAPH = lazy(r"([^\r\n]++(?=(\r?\n))(?:\r?\n[^\r\n]++)*+)([\r\n]++)")
_MANY_LINES = lazy(rf"(?:[^\r\n]*+{_END}){{1,1024}}")


def read_blocks(
    chunks: Iterable[str], parser: Parser, by_line: bool, shortcut: Shortcut | None
) -> Iterator[Block]:
    """Yield each block as soon as a blank line, or `by_line` any line end, completes it."""
    number = 1
    boundary = _MANY_LINES if by_line else _BLANK_LINES
    lines = _gather(_pieces(chunks), _last_line_end)
    try:
        for passage in lines if by_line else _gather(lines, _last_blank_line_end):
            start = 0
            while start < len(passage):
                done, stop, count = (
                    shortcut(passage, start) if shortcut and parser.at_rest() else ("", start, 0)
                )
                if count:
                    avoid = parser.skip()
                    yield from (
                        [Verbatim(done)] if done else _plain(passage, start, stop, number, avoid)
                    )
                    start, number = stop, number + count
                if start < len(passage):
                    stop = _end_of_run(passage, start, boundary)
                    run = split_lines(passage[start:stop], number)
                    yield from parser.feed(run)
                    start, number = stop, number + len(run)
    except _TooLargeError:
        error = too_large("this paragraph", "part it with blank lines")
        error.line = number
        raise error from None


def _end_of_run(passage: str, start: int, boundary: re.Pattern[str]) -> int:
    found = boundary.search(passage, start)
    end, stop = found.span() if found else (len(passage), len(passage))
    if end - start > MAX_SIZE:
        raise _TooLargeError
    return stop


def _plain(
    passage: str, start: int, stop: int, number: int, avoid: re.Pattern[str] | None
) -> Iterator[Paragraph]:
    """Yield paragraphs that are known to have no structure, each with the empty lines after it."""
    for found in _PLAIN_PARAGRAPH.finditer(passage, start, stop):
        text, line_end, ending = found.groups()
        yield Paragraph("", "", text, line_end, ending, found[0], number, avoid)
        number += found[0].count("\n")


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
            raise _TooLargeError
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
    for blank in _BLANK_LINES.finditer(lines, max(cut - 1, 0)):
        cut = blank.end()
    return cut


class _TooLargeError(JustlyError):
    """Raised where the line number is not known."""
