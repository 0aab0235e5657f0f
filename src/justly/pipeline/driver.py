"""Setting a whole document: the steps that are the same for every syntax."""

from collections.abc import Iterable, Iterator
from functools import partial
from importlib import import_module
from itertools import chain
from typing import Literal

from justly.document.blocks import Block, Edit, Paragraph, Verbatim, around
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
from justly.options import Options, Shortcut, can_take, widest
from justly.paragraph.engine import Engine
from justly.pipeline.batching import BatchingStream
from justly.pipeline.editing import Editor
from justly.pipeline.rereading import verified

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
        context = self._context(warn or _ignore)
        if options["prefix"] and not self._language.comments:  # which would find them itself
            from justly.syntaxes.prefixed import prefixed

            syntax = StreamingSyntax(prefixed(options["prefix"], _reader(syntax)))
        if isinstance(syntax, Syntax):
            yield from self._edit_whole(syntax, chunks, context, need)
            return
        if context.is_plain_text:
            from justly.syntaxes import raw_mail

            syntax = StreamingSyntax(partial(raw_mail.read, syntax.read))
        blocks = syntax.read(self._stream(chunks, need), context)
        if context.target.marked and context.is_plain_text:
            from justly.pipeline.marking import marked

            blocks = marked(blocks, options["paragraph_mark"], self._editor.is_wanted)
        yield from self._edit(blocks)

    def explain(self, edits: Iterable[Edit]) -> Iterator[tuple[int, str]]:
        """Yield the line of each paragraph that `edits` leave too wide, and the reason."""
        chosen, width = self._options["lines"], widest(self._options)
        named_until, named_for = 0, ""  # the end and the reason of the last that was named
        for edit in edits:
            if not isinstance(edit.block, Paragraph):
                continue
            numbers, reason = edit.block.numbers, edit.reason or _UNBREAKABLE
            if chosen and (numbers.stop <= chosen[0] or numbers.start > chosen[1]):
                continue
            lines = split_lines(edit.after, 1)
            if numbers.start == named_until and edit.reason == named_for:
                named_until = numbers.stop  # it is left with the lines above
            elif any(self._engine.ruler.advance(0, line.text) > width for line in lines):
                named_until, named_for = numbers.stop, reason
                yield numbers.start, reason + self._remedy(edit.reason)

    def _remedy(self, reason: str) -> str:
        """Return the flag that would set a paragraph, if the reason does not name it."""
        from justly.syntaxes.text.guards.listings import GUESSES

        if not reason and self._options["keep_links"]:
            return "; --no-keep-links may let a link break"
        if not reason and not self._language.strict:
            return "; --long-words break would part it"
        is_a_guess = reason in GUESSES and self._options["syntax"] == "text"
        return "; --syntax paragraphs would set it" if is_a_guess else ""

    def _context(self, warn: Warn) -> ParseContext:
        options = self._options
        return ParseContext(
            ruler=self._engine.ruler,
            language=self._language,
            warn=warn,
            target=_target(options, self._editor),
            is_set=self._editor.is_set,
            split_only=options["split_only"],
            join_all=options["join_all"],
            keep_hyphens=options["keep_hyphens"],
            prefix=options["prefix"],
        )

    def _stream(self, chunks: Iterable[str], need: Need) -> Stream:
        can_batch = self._engine.accelerated and can_take(Shortcut.BATCHES, self._options)
        if can_batch and need != "each paragraph" and not self._editor.engines.undoes_hyphens:
            return BatchingStream(chunks, self._editor)
        return Stream(chunks, by_line=self._options["split_only"])

    def _edit_whole(
        self, syntax: Syntax, chunks: Iterable[str], context: ParseContext, need: Need
    ) -> Iterable[Edit]:
        """Read a document whole, find its paragraphs, edit them, and check what they then mean."""
        title = self._language.title
        text = read_all(chunks, f"this {title} document", "split it, or choose syntax 'text'")
        lines = split_lines(text, 1)
        found = list(syntax.read(lines, context))
        paragraphs = [each for each in found if not isinstance(each, Section)]
        if off := Switch().protected(lines, text):
            paragraphs = [part for each in paragraphs for part in obeying(each, off)]
        edits = self._edit(around(paragraphs, lines))
        if not syntax.meaning:
            return edits
        starts = [each.line for each in found if isinstance(each, Section)]
        return verified(edits, lines, starts, syntax.meaning, context, need == "any change")

    def _edit(self, blocks: Iterable[Block]) -> Iterator[Edit]:
        for block in blocks:
            yield from self._editor.edits(block)


def _target(options: Options, editor: Editor) -> Target:
    width, is_justified = widest(options), options["align"] == "justify"
    is_evened = options["optimal"] or options["balance"] or options["spread"] == "balanced"
    return Target(
        width,
        justified=is_justified and not options["max_gap"],
        greedy=not (is_evened or options["max_gap"]),
        by_sentence=options["sentences"] or options["width"] is None,
        justified_at=width if is_justified else 0,
        language=editor.engines.language,
        marked=options["paragraph_mark"] != "keep",
        keeps_short_lines=editor.keeps_short_lines,
    )


def _load(language: Language) -> Syntax | StreamingSyntax:
    syntax = import_module(f"justly.syntaxes.{language.module}").SYNTAX
    assert isinstance(syntax, Syntax | StreamingSyntax), f"{language.module} has no SYNTAX"
    return syntax


def _reader(syntax: Syntax | StreamingSyntax) -> Reader:
    return syntax.read if isinstance(syntax, StreamingSyntax) else partial(_read_region, syntax)


def _read_region(syntax: Syntax, region: Region, context: ParseContext) -> Iterable[Block]:
    found = syntax.read(region.lines, context)
    return around((each for each in found if not isinstance(each, Section)), region.lines)


def _ignore(message: str, line: int | None) -> None:
    """The library leaves things alone in silence."""


def _checked(chunk: str) -> str:
    if not isinstance(chunk, str):
        raise TypeError(f"text must be str, not {type(chunk).__name__}; decode it first")
    return chunk
