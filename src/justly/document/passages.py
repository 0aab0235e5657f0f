"""Reading text that arrives in chunks, cut anywhere, as passages that are complete."""

import re
from collections.abc import Callable, Iterable, Iterator

from justly.document.blocks import Block, Parser, Verbatim
from justly.document.lines import split_lines
from justly.errors import JustlyError, too_large
from justly.limits import MAX_SIZE

# Sets the plain paragraphs from an offset: returns them, the offset after, and the lines read.
Shortcut = Callable[[str, int], tuple[str, int, int]]

_PIECE = 1 << 18
_END = r"[\r\n](?:(?<=\r)\n)?+"
_BLANK_LINES = re.compile(rf"{_END}(?:[ \t]*+{_END})++")
_MANY_LINES = re.compile(rf"(?:[^\r\n]*+{_END}){{1,1024}}")


def read_blocks(
    chunks: Iterable[str], parser: Parser, by_line: bool, shortcut: Shortcut | None
) -> Iterator[Block]:
    """Yield each block as soon as a blank line, or `by_line` any line end, completes it."""
    number = 1
    boundary = _MANY_LINES if by_line else _BLANK_LINES
    lines = _gather(pieces(chunks), _last_line_end)
    try:
        for passage in lines if by_line else _gather(lines, _last_blank_line_end):
            start = 0
            while start < len(passage):
                if shortcut and parser.at_rest():
                    done, start, count = shortcut(passage, start)
                    if count:
                        parser.skip()
                        number += count
                        yield Verbatim(done)
                found = boundary.search(passage, start)
                end, stop = found.span() if found else (len(passage), len(passage))
                if (stop if by_line else end) - start > MAX_SIZE:
                    raise _TooLargeError
                run = split_lines(passage[start:stop], number)
                yield from parser.feed(run)
                start, number = stop, number + len(run)
    except _TooLargeError:
        error = too_large("this paragraph", "part it with blank lines")
        error.line = number
        raise error from None


def pieces(chunks: Iterable[str]) -> Iterator[str]:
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
