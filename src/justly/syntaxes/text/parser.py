"""Taking plain text a piece at a time. The kernel sets what it can, and a `Reader` has the rest."""

from collections.abc import Iterator, Sequence
from functools import partial

from justly.characters.escapes import visible
from justly.document.blocks import Batch, Block, Doubtful
from justly.document.lines import SourceLine
from justly.document.regions import Region, lines_before
from justly.document.switch import MENTION
from justly.document.syntax import ParseContext, StreamingSyntax
from justly.syntaxes.text.joining import Joiner
from justly.syntaxes.text.line_ends.page import Neighbours, Sheet
from justly.syntaxes.text.lines import row_of
from justly.syntaxes.text.paragraphs import Blocks, Piece
from justly.syntaxes.text.reading import PLAIN_STATE, Dialect, Reader, Run, State, past_a_paragraph
from justly.syntaxes.text.streaming.batches import Batches
from justly.syntaxes.text.streaming.cutting import Cutter


def read(region: Region, context: ParseContext, dialect: Dialect | None = None) -> Iterator[Block]:
    """Yield the blocks of a region, as soon as each piece of it has arrived."""
    return _Parser(region, context, dialect).blocks()


class _Parser:
    """One pass over one region."""

    def __init__(self, region: Region, context: ParseContext, dialect: Dialect | None) -> None:
        self._region, self._reader = region, Reader(context, dialect)
        self._neighbours = Neighbours(self._reader.describer, context.target)
        self._cutter = Cutter(context.target.by_sentence, context.join_all)
        self._mending = context.is_plain_text and not context.keep_hyphens, context.target.language
        self._batches = Batches(region, self._reader.describer, context.target, self._mending)
        self._state = PLAIN_STATE

    def blocks(self) -> Iterator[Block]:
        separator = ""  # the last line, if it had no text
        for lines in self._region.runs(self._cutter.cut):
            if lines:
                yield from self._read(lines)
                separator = "" if lines[-1].text.strip("> ") else lines[-1].raw
            yield from self._take_batches(separator)

    def _read(self, lines: list[SourceLine]) -> Iterator[Block]:
        form, context = self._cutter.take_note(), self._reader.context
        rows = list(map(row_of, lines))
        sheet = Sheet(rows, self._rows_above, self._rows_below, self._neighbours, context.comment)
        if not context.split_only:
            yield from self._read_piece(Piece(lines, sheet, form and form.indent))
            return
        for at, line in enumerate(lines):
            yield from self._read_piece(Piece([line], sheet.part(at, at + 1)._replace(below=tuple)))

    def _read_piece(self, piece: Piece) -> Iterator[Block]:
        region, is_split = self._region, self._reader.context.split_only
        joiner = Joiner(piece.sources, region.text_above, region.lines_below, *self._mending)
        for run in self._reader.runs(piece, self._state):
            blocks = joiner.with_joins(run.blocks)
            rows = piece.sheet.rows[run.start : run.stop]
            if run.is_doubtful and not (is_split or MENTION in "".join(rows)):
                read_again = partial(self._read_again, piece, run, self._state)
                yield Doubtful(piece.sources[run.start : run.stop], blocks, read_again)
            else:
                yield from blocks
            self._state = run.after

    def _read_again(
        self, piece: Piece, run: Run, state: State, result: Sequence[SourceLine]
    ) -> Blocks:
        """Read the result of a run as a second run would."""
        sheet = piece.sheet.part(run.start, run.stop)
        sheet = sheet._replace(rows=list(map(row_of, result)), is_by_itself=True)
        runs = self._reader.runs(Piece(result, sheet, piece.indent), state)
        joiner = Joiner(result, self._region.text_above, self._region.lines_below, *self._mending)
        return joiner.with_joins([block for run in runs for block in run.blocks])

    def _take_batches(self, separator: str) -> Iterator[Batch]:
        state, form = self._state, self._cutter.form
        is_formless = self._cutter.is_in_a_long_run and not form
        if state.passage or state.is_in_a_block_comment or is_formless:
            return
        for batch, last in self._batches.take(form, separator):
            yield batch
            self._state = past_a_paragraph(last) if last else PLAIN_STATE
            if self._state.passage:
                return

    def _rows_above(self) -> Iterator[str]:
        return map(_bare, lines_before(self._region.text_above()))

    def _rows_below(self) -> Iterator[str]:
        return map(_bare, self._region.lines_below())


def _bare(line: str) -> str:
    return visible(line).rstrip(" \t\r\n")


SYNTAX = StreamingSyntax(read)
