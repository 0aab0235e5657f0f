"""The one place that chooses a syntax."""

from collections.abc import Iterable, Iterator

from justly.characters.cells import Ruler
from justly.document import filters, text
from justly.document.blocks import Block, Parser
from justly.document.paragraphs import ParagraphsParser
from justly.document.streaming import Shortcut, read_blocks
from justly.options import Options


def blocks(
    chunks: Iterable[str], options: Options, ruler: Ruler, shortcut: Shortcut | None
) -> Iterator[Block]:
    """Yield the blocks of a document. Plain prose may go by `shortcut`, and come back verbatim."""
    if options.syntax == "markdown":
        from justly.document.markdown import read_markdown

        return read_markdown(chunks, ruler, options.split_only)

    def new_parser() -> Parser:
        if options.syntax == "paragraphs":
            return ParagraphsParser(ruler, options.split_only)
        nested = options.prefix is not None
        return text.TextParser(ruler, options.split_only, comment=nested, depth=int(nested))

    parser = filters.Prefixed(options.prefix, ruler, new_parser) if options.prefix else new_parser()
    if options.syntax == "text":
        parser = filters.Switched(parser)
    return read_blocks(chunks, parser, options.split_only, shortcut)


def hazard(options: Options) -> str | None:
    """Return the pattern that tells a shortcut to stop, or None if it must not be taken."""
    if options.syntax == "markdown" or options.prefix or options.split_only:
        return None
    return f"{text.HAZARD}|{filters.HAZARD}" if options.syntax == "text" else "#"
