"""The syntax in which only blank lines are structure."""

from collections.abc import Iterator

from justly.document.blocks import BARE, Block, Paragraph, verbatim
from justly.document.lines import runs
from justly.document.regions import BatchShape, FallbackChecks, Region
from justly.document.syntax import ParseContext, StreamingSyntax
from justly.kernel import cached_predicate

_FLUSH = BatchShape("", "", "", False, BARE.breaking)
_NEVER = cached_predicate(lambda _: False)
_NO_CHECKS = FallbackChecks(lambda *_: False, _NEVER, _NEVER, bytearray(0x10000), lambda _: 0)


def read(region: Region, context: ParseContext) -> Iterator[Block]:
    """Yield each run of lines as one paragraph."""
    for lines in region.runs():
        for first, *rest in runs(lines, context.split_only):
            if not first.text:
                yield verbatim([first, *rest])
                continue
            if first.lead:  # the space after a chosen prefix belongs to it
                first = first.unindented(context.ruler)
            yield Paragraph([first, *rest], first.hang)
        if batch := region.take_alike(_FLUSH, _NO_CHECKS):
            yield batch


SYNTAX = StreamingSyntax(read)
