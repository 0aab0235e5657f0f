"""Taking plain text a piece at a time. The kernel sets what it can, and a `Reader` has the rest."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from justly.characters.escapes import visible
from justly.document.blocks import Batch, Block, Doubtful
from justly.document.lines import SourceLine
from justly.document.regions import Region, lines_before
from justly.document.switch import MENTION
from justly.document.syntax import ParseContext, StreamingSyntax
from justly.syntaxes.text.joining import Joiner
from justly.syntaxes.text.line_ends.page import Page, Sheet, heard
from justly.syntaxes.text.paragraphs import Blocks
from justly.syntaxes.text.reading import PLAIN_STATE, Dialect, Reader, State, past_a_paragraph
from justly.syntaxes.text.streaming.batches import batches
from justly.syntaxes.text.streaming.cutting import Cutter

_REMEMBERED = 16  # runs, each of which is on the page of several others


def read(region: Region, context: ParseContext, dialect: Dialect | None = None) -> Iterator[Block]:
    """Yield the blocks of a region, as soon as each piece of it has arrived."""
    return _Parser(region, context, dialect).blocks()


class _Parser:
    """One pass over one region."""

    def __init__(self, region: Region, context: ParseContext, dialect: Dialect | None) -> None:
        self._region, self._context, self._reader = region, context, Reader(context, dialect)
        hear = partial(heard, self._reader.describer, context.target)
        self._hear = None if context.comment else lru_cache(_REMEMBERED)(hear)
        self._cutter = Cutter(context.target.by_sentence, context.join_all)
        self._state = PLAIN_STATE

    def blocks(self) -> Iterator[Block]:
        separator = ""  # the last line, if it had no text
        for lines in self._region.runs(self._cutter.cut):
            if lines:
                for sheet in self._sheets(lines):
                    yield from self._read(sheet)
                separator = "" if lines[-1].text.strip("> ") else lines[-1].raw
            yield from self._take_batches(separator)

    def _sheets(self, lines: list[SourceLine]) -> list[Sheet]:
        """Return the lines together, or under `split_only` each by itself."""
        form, describer = self._cutter.take_note(), self._reader.describer
        sheet = Sheet(lines, self._above, self._below, describer, self._hear, form and form.indent)
        if not self._context.split_only:
            return [sheet]
        pages = (Page(sheet, at, at + 1) for at in range(len(lines)))
        return [Sheet(page.sources, page.above, tuple, describer, self._hear) for page in pages]

    def _read(self, sheet: Sheet) -> Iterator[Block]:
        joiner = Joiner(sheet.sources, self._region, self._context)
        for page, found, is_doubtful, after in self._reader.runs(sheet, self._state):
            blocks, sources = joiner.with_joins(found), page.sources
            is_doubtful = is_doubtful and not self._context.split_only
            if is_doubtful and not any(MENTION in line.text for line in sources):
                yield Doubtful(sources, blocks, partial(self._read_again, page, self._state))
            else:
                yield from blocks
            self._state = after

    def _read_again(self, page: Page, state: State, result: Sequence[SourceLine]) -> Blocks:
        """Read the result of a run as a second run would. The page may have been set by then."""
        sheet = page.sheet._replace(sources=result, above=page.above, below=page.below, hear=None)
        blocks = [block for run in self._reader.runs(sheet, state) for block in run.blocks]
        return Joiner(result, self._region, self._context).with_joins(blocks)

    def _take_batches(self, separator: str) -> Iterator[Batch]:
        state, form, describer = self._state, self._cutter.form, self._reader.describer
        is_formless = self._cutter.is_in_a_long_run and not form
        if state.passage or state.is_in_a_block_comment or is_formless:
            return
        for batch, last in batches(self._region, describer, self._context, form, separator):
            yield batch
            self._state = past_a_paragraph(last) if last else PLAIN_STATE
            if self._state.passage:
                return

    def _above(self) -> Iterator[str]:
        return map(_bare, lines_before(self._region.text_above()))

    def _below(self) -> Iterator[str]:
        return map(_bare, self._region.lines_below())


def _bare(line: str) -> str:
    return visible(line).rstrip(" \t\r\n")


SYNTAX = StreamingSyntax(read)
