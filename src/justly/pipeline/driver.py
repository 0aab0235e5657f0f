"""Setting a whole document: the steps that are the same for every syntax."""

from collections.abc import Iterable, Iterator
from functools import partial
from importlib import import_module
from itertools import chain
from typing import Literal

from justly.characters.cells import Ruler
from justly.document.blocks import Batch, Block, Edit, Paragraph, Verbatim, around
from justly.document.lines import split_lines
from justly.document.regions import Region, Stream, read_all
from justly.document.switch import Switch, obeying
from justly.document.syntax import (
    ParseContext,
    Reader,
    Section,
    StreamingSyntax,
    Syntax,
    Target,
    Warn,
)
from justly.languages import LANGUAGES, Language
from justly.options import Options, widest
from justly.paragraph.engine import Engine
from justly.pipeline.batching import BatchingStream, can_batch
from justly.pipeline.editing import Editor

_BYTE_ORDER_MARK = "\ufeff"

# What a caller wants of the edits. For less than each paragraph, there are quicker ways.
Need = Literal["text", "each paragraph", "any change"]

_UNBREAKABLE = "it has a word, a link or a code span that is too wide, and cannot be broken"


class Reflow:
    """One pass over one document."""

    def __init__(self, options: Options, engine: Engine) -> None:
        self._options = options
        self._engine = engine
        self._language = LANGUAGES[options["syntax"]]
        self._editor = Editor(options, engine)

    def edits(
        self, chunks: Iterable[str], need: Need = "text", warn: Warn | None = None
    ) -> Iterator[Edit]:
        """Yield the whole document. `warn` is told of what could not be set safely."""
        rest = filter(None, map(_checked, chunks))
        first = next(rest, "")
        if first.startswith(_BYTE_ORDER_MARK):
            yield Edit(Verbatim(_BYTE_ORDER_MARK), _BYTE_ORDER_MARK)
        chunks = chain([first.removeprefix(_BYTE_ORDER_MARK)], rest)
        options, syntax = self._options, _load(self._language)
        context = ParseContext(
            self._engine.ruler,
            self._language,
            warn or _ignore,
            _target(options),
            Editor(options, self._engine).is_set,  # its own, in which no colour is open
            options["split_only"],
            options["join_all"],
            options["prefix"],
            options["sentences"] or options["width"] is None,
        )
        if options["prefix"] and not self._language.comments:  # which would find them itself
            from justly.syntaxes.text.containers import prefixed

            syntax = StreamingSyntax(prefixed(options["prefix"], _reader(syntax)))
        if isinstance(syntax, Syntax):
            yield from self._whole(syntax, chunks, context, need)
        elif need != "each paragraph" and can_batch(options, self._engine):
            yield from self._set(syntax.read(BatchingStream(chunks, self._editor), context))
        else:
            yield from self._set(syntax.read(Stream(chunks, options["split_only"]), context))

    def explain(self, edits: Iterable[Edit]) -> Iterator[tuple[int, str]]:
        """Yield the line of each paragraph that `edits` leave too wide, and the reason."""

        return too_wide(edits, self._engine.ruler, widest(self._options), self._options["lines"])

    def _whole(
        self, syntax: Syntax, chunks: Iterable[str], context: ParseContext, need: Need
    ) -> Iterable[Edit]:
        title = self._language.title
        text = read_all(chunks, f"this {title} document", "split it, or choose syntax 'text'")
        lines = split_lines(text, 1)
        found = list(syntax.read(lines, context))
        paragraphs = [each for each in found if isinstance(each, Paragraph)]
        if off := Switch().protected(lines, text):
            paragraphs = [part for each in paragraphs for part in obeying(each, off)]
        edits = self._set(around(paragraphs, lines))
        if not syntax.meaning:
            return edits
        from justly.pipeline.rereading import verified

        starts = [each.line for each in found if isinstance(each, Section)]
        return verified(edits, lines, starts, syntax.meaning, context, need == "any change")

    def _set(self, blocks: Iterable[Block]) -> Iterator[Edit]:
        editor = self._editor
        for block in blocks:
            if isinstance(block, Paragraph):
                yield from editor.edits(block)
            elif isinstance(block, Batch):
                editor.above = block.result
                yield Edit(block, block.result)
            elif block.source:
                yield editor.leave(block)


def _target(options: Options) -> Target:
    justified = options["align"] == "justify" and not options["max_gap"]
    is_evened = options["optimal"] or options["balance"] or options["spread"] == "balanced"
    greedy = not (is_evened or options["max_gap"])
    return Target(widest(options), justified, greedy, options["sentences"])


def _load(language: Language) -> Syntax | StreamingSyntax:
    syntax = import_module(f"justly.syntaxes.{language.module}").SYNTAX
    assert isinstance(syntax, Syntax | StreamingSyntax), f"{language.module} has no SYNTAX"
    return syntax


def _reader(syntax: Syntax | StreamingSyntax) -> Reader:
    return syntax.read if isinstance(syntax, StreamingSyntax) else partial(_read_region, syntax)


def _read_region(syntax: Syntax, region: Region, context: ParseContext) -> Iterable[Block]:
    found = syntax.read(region.lines, context)
    return around((each for each in found if isinstance(each, Paragraph)), region.lines)


def _ignore(message: str, line: int | None) -> None:
    """The library leaves things alone in silence."""


def _checked(chunk: str) -> str:
    if not isinstance(chunk, str):
        raise TypeError(f"text must be str, not {type(chunk).__name__}; decode it first")
    return chunk


def too_wide(
    edits: Iterable[Edit], ruler: Ruler, width: float, chosen: tuple[int, int] | None
) -> Iterator[tuple[int, str]]:
    """Yield the first line of each such paragraph among the `chosen` lines, and the reason."""
    said = 0, ""  # the line after the last paragraph that was named, and its reason
    for edit in edits:
        if not isinstance(edit.block, Paragraph):
            continue
        numbers, reason = edit.block.numbers, edit.reason or _UNBREAKABLE
        if chosen and (numbers.stop <= chosen[0] or numbers.start > chosen[1]):
            continue
        if said == (numbers.start, edit.reason):  # it is left with the lines above
            said = numbers.stop, reason
        elif any(ruler.advance(0, line.text) > width for line in split_lines(edit.after, 1)):
            said = numbers.stop, reason
            yield numbers.start, reason
