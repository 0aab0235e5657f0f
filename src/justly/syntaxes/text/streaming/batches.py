"""Offering the kernel the paragraphs that come next. It takes them while they are ordinary.

The next two lines show a shape, which is the prefixes of a paragraph. In a long run, the shape
follows from its form instead.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from justly.document.blocks import Batch
from justly.document.regions import BatchShape, FallbackChecks, Region
from justly.document.syntax import ParseContext, Target
from justly.kernel import cached_predicate, word_predicate
from justly.patterns import lazy
from justly.syntaxes.text import markers, ordinary, statistics
from justly.syntaxes.text.joining import closed_ends
from justly.syntaxes.text.lines import Describer, Line
from justly.syntaxes.text.markup import PLAIN
from justly.syntaxes.text.prefixes import without_slips
from justly.syntaxes.text.streaming.cutting import Form

# The kernel remembers its answer for a first word, and so need not ask about most paragraphs.
_ODD_WORD = word_predicate(ordinary.UNLIKE_A_SENTENCE)
_KNOWN_TRAITS = bytearray(0x10000)

_BLANK_LINE = lazy(r"\n[> \t]*+\r?\n")
_FAR = 8000  # characters


class _Setting(NamedTuple):
    """All but a paragraph's own words that bears on whether it is ordinary."""

    target: Target
    is_indented: bool  # its first line starts elsewhere than the others would
    is_inset: bool
    form: Form | None


def batches(
    region: Region, describer: Describer, context: ParseContext, form: Form | None, separator: str
) -> Iterator[tuple[Batch, Line | None]]:
    """Yield what the kernel sets next, each time with its last line if that ends with a colon.

    The paragraphs above were parted by `separator`.
    """
    tried, target = None, context.target
    while (offer := _offer(region, describer, target, form, separator)) and offer != tried:
        shape, setting = tried = offer
        joins = partial(closed_ends, context, len(shape.rest_prefix))
        if not (batch := region.take_alike(shape, _checks(setting), joins)):
            return
        yield batch, _introducer(batch, describer)


def _offer(
    region: Region, describer: Describer, target: Target, form: Form | None, separator: str
) -> tuple[BatchShape, _Setting] | None:
    row, next_row = region.next_rows()
    if not row or not (first := describer.line(row)).text:
        return None
    is_an_item = bool(first.marker and markers.BULLET.fullmatch(first.prefix))
    second, is_the_next_item = None, is_an_item and next_row.startswith(first.prefix)
    if next_row.strip("> ") and not (form or is_the_next_item):
        if not ordinary.could_be_full(first):
            return None
        _, second = without_slips([first, describer.line(next_row)])
    rest = ordinary.rest_prefix_of(first, second)
    if rest is None or not first.prefix.isascii() or "\f" in first.prefix:
        return None
    if form:
        shape = BatchShape(form.indent, "", "", False, PLAIN.breaking, form.between)
        return shape, _Setting(target, bool(form.indent), first.is_inset, form)
    separator = separator if separator.strip() in ("", rest.strip()) else ""
    shape = BatchShape(first.prefix, rest, separator, is_an_item, PLAIN.breaking)
    return shape, _Setting(target, rest != first.hang, first.is_inset, None)


def _introducer(batch: Batch, describer: Describer) -> Line | None:
    text, (start, stop) = batch.passage, batch.span
    while text[stop - 1] in "> \r\n":
        stop -= 1
    if text[stop - 1] != ":":
        return None
    return describer.line(text[max(text.rfind("\n", start, stop) + 1, start) : stop])


def _later_lines(text: str, start: int, form: Form | None) -> Iterator[str]:
    """Yield the text of a paragraph's later lines, and perhaps more.

    If its end is not in sight, its first line stands for the rest, and so Python decides.
    """
    end = (form.between if form else _BLANK_LINE).search(text, start, start + _FAR)
    lines = text[start : end.start() if end else start + _FAR].splitlines()
    yield from (line.lstrip("> \t") for line in (lines[1:] if end else lines[1:] + lines[:1]))


@lru_cache(maxsize=16)
def _checks(setting: _Setting) -> FallbackChecks:
    """Return what sends a paragraph back to Python."""
    target, is_indented, is_inset, form = setting

    def opens_oddly(text: str, start: int) -> bool:
        first = text[start : text.index("\n", start)].rstrip("\r")
        return ordinary.opens_oddly(first, is_inset, _later_lines(text, start, form))

    def is_odd(numbers: tuple[int, ...]) -> bool:
        stats = statistics.Statistics(*numbers)
        if not form:
            return not ordinary.is_ordinary(stats, target, is_indented)
        if not stats.ends:  # whose form says where its other lines start
            return not ordinary.is_ordinary(stats, target, False)
        is_justified = stats.is_gapped and stats.longest == form.margin
        is_in_form = is_justified if form.margin else not form.is_typed
        return not (is_in_form and ordinary.is_ordinary(stats, target, is_indented))

    may_abut = target.justified and form and not form.indent
    is_marked = markers.RESERVED.match if may_abut else None
    odd_statistics = cached_predicate(is_odd)
    return FallbackChecks(
        opens_oddly, _ODD_WORD, odd_statistics, _KNOWN_TRAITS, statistics.traits, is_marked
    )
