"""Feeding a parser from a stream, and letting plain prose go round it."""

import re
from collections.abc import Callable, Iterable, Iterator

from justly.document.blocks import Block, Paragraph, Parser, Verbatim
from justly.document.chunks import end_of_run, passages
from justly.document.lines import split_lines
from justly.errors import JustlyError
from justly.patterns import lazy

# Finds the plain prose at an offset. Returns it set, or "" if it has only found it; the offset
# after it; and the count of its lines.
Shortcut = Callable[[str, int], tuple[str, int, int]]

_PLAIN_PARAGRAPH = lazy(r"([^\r\n]++(?=(\r?\n))(?:\r?\n[^\r\n]++)*)([\r\n]++)")


def read_blocks(
    chunks: Iterable[str], parser: Parser, by_line: bool, shortcut: Shortcut | None
) -> Iterator[Block]:
    """Yield each block as soon as a blank line, or `by_line` any line end, completes it."""
    number = 1
    try:
        for passage in passages(chunks, by_line):
            start = 0
            while start < len(passage):
                if shortcut and parser.at_rest():
                    done, stop, count = shortcut(passage, start)
                    avoid = parser.skip() if count else None
                    yield from (
                        [Verbatim(done, passage[start:stop])]
                        if done
                        else _plain(passage, start, stop, number, avoid)
                    )
                    start, number = stop, number + count
                if start < len(passage):
                    stop = end_of_run(passage, start, by_line)
                    run = split_lines(passage[start:stop], number)
                    yield from parser.feed(run)
                    start, number = stop, number + len(run)
    except JustlyError as error:
        error.line = error.line or number
        raise


def _plain(
    passage: str, start: int, stop: int, number: int, avoid: re.Pattern[str] | None
) -> Iterator[Paragraph]:
    """Yield paragraphs that are known to have no structure, each with the empty lines after it."""
    for found in _PLAIN_PARAGRAPH.finditer(passage, start, stop):
        text, line_end, ending = found.groups()
        yield Paragraph("", "", text, line_end, ending, found[0], number, avoid)
        number += found[0].count("\n")
