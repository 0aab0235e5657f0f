"""Where markdown-it-py finds paragraphs."""

from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block import paragraph as paragraph_rule


class Place(NamedTuple):
    """Where a line of a paragraph's text starts."""

    line: int
    offset: int
    indented: bool  # otherwise than its container requires


Found = list[list[Place]]


def reads_as_text(result: list[str]) -> bool:
    """Say whether lines start as a paragraph's do. `***` or `<a>` alone makes another block."""
    return all(
        find_paragraphs(lines) == [[Place(index, 0, False) for index in range(len(lines))]]
        for lines in (result[:2], ["text", *result[:2]])
    )


def find_paragraphs(lines: list[str]) -> Found:
    """Return the places of each paragraph's lines."""
    found: Found = []
    _parser().parse("\n".join(lines), {"found": found})
    return found


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
    parser.block.ruler.at("paragraph", _note_paragraph)
    return parser


def _note_paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Apply the usual rule, and note where the text starts: tokens keep only line numbers."""
    paragraph_rule(state, start, end, silent)
    state.env["found"].append(
        [
            Place(
                index,
                state.bMarks[index] + state.tShift[index] - _line_start(state, index),
                state.sCount[index] != state.blkIndent,
            )
            for index in range(start, state.line)
        ]
    )
    return True


def _line_start(state: StateBlock, index: int) -> int:
    return state.eMarks[index - 1] + 1 if index else 0
