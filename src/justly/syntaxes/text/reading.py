"""Reading plain text, step by step.

1. Describe each line once.
2. Take a run that is an ordinary paragraph as it stands.
3. In any other, guard what is no prose, and see what the wide gaps mean.
4. Judge who ended each line that is left.
5. Gather the lines between the author's ends into paragraphs.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from justly.document.blocks import verbatim
from justly.document.lines import SourceLine
from justly.document.syntax import ParseContext
from justly.syntaxes.text import directives, doubts, gaps, prefixes
from justly.syntaxes.text.already_set import is_already_set
from justly.syntaxes.text.guards import guarding, listings
from justly.syntaxes.text.guards.passages import Passage
from justly.syntaxes.text.line_ends.judging import wrapped_ends
from justly.syntaxes.text.line_ends.page import Page, Sheet
from justly.syntaxes.text.line_ends.verse import Part
from justly.syntaxes.text.lines import Describer, Line, blocks_of, row_of
from justly.syntaxes.text.ordinary import is_an_ordinary_run
from justly.syntaxes.text.paragraphs import ALREADY_SET, Blocks, blocks_for, parts_of
from justly.syntaxes.text.words import COLON

# Marks the lines of a run that a syntax knows more about, such as the tags of documentation. It is
# also given them as they came, and the line above them if that ends with a colon.
Dialect = Callable[[list[Line], Sequence[SourceLine], Line | None], list[Line]]


class State(NamedTuple):
    """All that earlier lines have to say about later ones."""

    passage: Passage | None = None  # that is still open
    introducer: Line | None = None  # the last line of text, if it ends with a colon
    is_in_a_block_comment: bool = False


PLAIN_STATE = State()


class Run(NamedTuple):
    """What was made of some lines of a sheet: all those between two blank ones, or blank ones."""

    page: Page
    blocks: Blocks
    is_doubtful: bool  # a second run might read their result otherwise
    after: State


class Reader:
    """Reads the pieces of one region."""

    def __init__(self, context: ParseContext, dialect: Dialect | None) -> None:
        self.context, self._dialect = context, dialect
        self.describer = Describer(context.ruler, context.comment)

    def runs(self, sheet: Sheet, state: State) -> Iterator[Run]:
        """Yield the runs of a sheet."""
        rows, start = list(map(row_of, sheet.sources)), 0
        is_at_the_top = Page(sheet, 0, 0).is_at_the_top
        lines = prefixes.described(rows, self.describer, state.is_in_a_block_comment, is_at_the_top)
        for has_text, group in groupby(lines, lambda line: bool(line.text)):
            run = list(group)
            page = Page(sheet, start, start + len(run))
            found = self._read(run, page, state) if has_text else _blank(run, page, state)
            yield found
            start, state = start + len(run), found.after

    def _read(self, lines: list[Line], page: Page, state: State) -> Run:
        context, lines = self.context, prefixes.without_slips(lines)
        is_guarded = state.passage and state.passage.past(lines[0])[0]
        if is_guarded or context.comment or not is_an_ordinary_run(lines, context.target, page):
            return self._read_closely(lines, page, state)
        blocks = blocks_for([lines], page, context, is_prose=True)
        return Run(page, blocks, doubts.mixes_scripts(lines), past_a_paragraph(lines[-1]))

    def _read_closely(self, lines: list[Line], page: Page, state: State) -> Run:
        context, width = self.context, self.context.target.justified_at
        lines = prefixes.with_marks_as_text(lines, self.describer, page, width)
        if self._dialect:
            lines = self._dialect(lines, page.sources, state.introducer)
        lines, passage = guarding.guarded(lines, state.passage, context.comment, width)
        blocks, every_part, above = Blocks(), list[Part](), state.introducer
        for block, own in page.among(blocks_of(lines)):
            for parts, where in self._judged(block, own, above):
                blocks += blocks_for(parts, where, context, is_prose=False)
                every_part += parts
            above = block[-1]
        introducer = lines[-1] if lines[-1].ending is COLON else None
        after = State(passage, introducer, prefixes.leaves_a_comment_open(lines[-1]))
        return Run(page, blocks, doubts.is_doubtful(every_part, context), after)

    def _judged(
        self, block: Part, page: Page, above: Line | None
    ) -> Iterator[tuple[list[Part], Page]]:
        """Yield a block in groups of parts. What is left alone is one part, and has a reason."""
        context, width = self.context, self.context.target.justified_at
        if block[0].reason:
            yield [block], page
            return
        block = gaps.with_hanging_entries(block, self.describer, width)
        column = gaps.justified_column(block, width)
        if not column and (reason := listings.reason_to_leave(block, above)):
            yield [[line.left(reason) for line in block]], page
            return
        if context.comment or block[0].is_in_a_comment:
            block = list(map(_with_its_tag, block))
        block = gaps.with_entries_and_rows(gaps.with_stretching(block, column), self.describer)
        for lines, own in page.among(blocks_of(block)):
            if lines[0].reason or len(lines) == 1:
                yield [lines], own
                continue
            wrapped = wrapped_ends(lines, column, own, context)
            if is_already_set(lines, wrapped, context):
                yield [[line.left(ALREADY_SET) for line in lines]], own
            else:
                yield parts_of(lines, wrapped), own


def _with_its_tag(line: Line) -> Line:
    return line._replace(is_first=True) if directives.OPENS_A_PARAGRAPH.match(line.text) else line


def _blank(lines: Sequence[Line], page: Page, state: State) -> Run:
    """Follow any passage past some lines that have no text. One may open a signature."""
    passage = state.passage
    for line, source in zip(lines, page.sources, strict=True):
        passage = (passage and passage.past(line)[1]) or guarding.signature(line, source.raw)
    after = State(passage, state.introducer, prefixes.leaves_a_comment_open(lines[-1]))
    return Run(page, [verbatim(page.sources)], False, after)


def past_a_paragraph(last: Line) -> State:
    """Return what is remembered after an ordinary paragraph, which has this last line."""
    return State(guarding.introduced(last, False), last) if last.text[-1] == ":" else PLAIN_STATE
