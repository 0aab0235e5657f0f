"""Gathering the lines between the author's ends into the paragraphs that the editor sets."""

from collections.abc import Mapping, Sequence

from justly.document.blocks import Markup, Paragraph, Verbatim, verbatim
from justly.document.lines import SourceLine
from justly.document.parts import with_doubts
from justly.document.syntax import ParseContext
from justly.syntaxes.text import markers
from justly.syntaxes.text.guards.listings import EXAMPLE, is_an_example
from justly.syntaxes.text.guards.openers import CODE
from justly.syntaxes.text.indents import indents_of
from justly.syntaxes.text.line_ends.page import Page
from justly.syntaxes.text.line_ends.verse import Part
from justly.syntaxes.text.line_ends.votes import LIKELY, End
from justly.syntaxes.text.lines import Line, past_prefix
from justly.syntaxes.text.markup import markup_of, stays_prose
from justly.syntaxes.text.words import COLON

Blocks = list[Paragraph | Verbatim]

ALREADY_SET = "it is already set"

_CLEARLY_INSET = 4  # columns, past a line with no blank one below it
_JAPANESE_SPEECH = "「『"  # these open a paragraph, however full the line above is


def parts_of(block: Sequence[Line], wrapped: Mapping[int, End]) -> list[Part]:
    """Part a block at the author's ends, and where the left edge says that a paragraph opens."""
    parts, top = list[Part](), 0
    for at in range(len(block) - 1):
        if at not in wrapped or not _goes_on(wrapped[at], wrapped.get(at + 1), at == top):
            parts.append(block[top : at + 1])
            top = at + 1
    return [*parts, block[top:]]


def _goes_on(end: End, following: End | None, is_first: bool) -> bool:
    """A first line may stand anywhere. The others line up, though print may be a column out."""
    line, below = end.line, end.below
    leeway = 1 if end.vote > 0 or line.ending < COLON else 0
    if not is_first and abs(below.column - line.column) > leeway:  # as centred lines do
        return end.vote >= LIKELY and below.column > line.column and not below.is_code
    opens_a_hang = following and following.vote > 0 and following.below.column != below.column
    return end.vote > 0 or line.is_stretched or not opens_a_hang


def blocks_for(parts: Sequence[Part], page: Page, context: ParseContext, is_prose: bool) -> Blocks:
    """Return the paragraphs for the parts of a block.

    Unless it is known that the block `is_prose`, a line of code in it is left alone. In a comment,
    only what reads as prose is set, unless `join_all` says that all of it is.
    """
    if reason := parts[0][0].reason:
        return [Paragraph(page.sources, reason=reason)]
    markup = markup_of(parts[0][0], context)
    pages = enumerate(own for _, own in page.among(parts))
    if not markup.any_words:
        found = [_paragraph(parts, at, own, context, markup, is_prose=True) for at, own in pages]
        return [*(found if context.join_all else with_doubts(found, context.ruler))]
    is_bare = all(line.raw == line.text for line in page.sources)  # of colours and trailing spaces
    stay = [is_bare and needs_nothing(part, context) for part in parts]
    if all(stay):
        return [verbatim(page.sources)]
    return [
        verbatim(own.sources) if stay[at] else _paragraph(parts, at, own, context, markup, is_prose)
        for at, own in pages
    ]


def needs_nothing(part: Part, context: ParseContext) -> bool:
    """Say whether a part is one short line, which setting would leave as it is."""
    line, target = part[0], context.target
    is_short = len(part) == 1 and line.end < target.width and target.keeps_short_lines
    return is_short and not line.gaps and "  " not in line.text


def _paragraph(
    parts: Sequence[Part],
    index: int,
    page: Page,
    context: ParseContext,
    markup: Markup,
    is_prose: bool,
) -> Paragraph:
    part, sources = parts[index], page.sources
    if len(part) == 1 and (reason := _reason_to_leave(parts, index, context, is_prose)):
        return Paragraph(sources, reason=reason)
    if index + 1 < len(parts) and _ends_stretched(part, context.target.justified_at):
        return Paragraph(sources, reason=ALREADY_SET)
    lines = list(map(past_prefix, sources, part))
    hang, is_verse, indent = indents_of(parts, index, context, page.sheet.indent or "")
    may_abut = markup.any_words and context.is_plain_text and not (is_verse or context.split_only)
    return Paragraph(
        lines,
        _as_written(hang, part, lines, sources[0]),
        markup,
        checks=() if markup.any_words else (stays_prose,),
        label=part[0].label,
        is_verse=is_verse,
        indent=indent,
        abuts=may_abut and _abuts(hang, page) and _is_among_prose(parts, page, context),
    )


def _reason_to_leave(
    parts: Sequence[Part], index: int, context: ParseContext, is_prose: bool
) -> str:
    """Return why a part of one line is no paragraph, or ""."""
    line, above = parts[index][0], parts[index - 1][-1]
    if line.is_code and not (is_prose or needs_nothing([line], context)):
        return CODE
    if index and line.indent >= above.column + _CLEARLY_INSET and is_an_example([line], above):
        return EXAMPLE
    is_spaced_out = line.gaps and not line.marker and line.end <= context.target.width
    return "its wide gaps may be meant" if is_spaced_out and len(parts) > 1 else ""


def _ends_stretched(part: Part, width: int) -> bool:
    """No paragraph that has been set does, so this is a piece of one that was read as two."""
    is_stretched = part[-1].end == width and "  " in part[-1].text
    return is_stretched and all(line.end <= width for line in part)


def _as_written(hang: str, part: Part, lines: Sequence[SourceLine], first: SourceLine) -> str:
    """Return a hang with the colours that it has in the paragraph, and with any outer prefix."""
    for index in (1, 0) if len(part) > 1 else (0,):
        if part[index].hang == hang:
            return lines[index].hang
    return first.hang + hang[first.column :]


def _abuts(hang: str, page: Page) -> bool:
    """Say whether the line below a paragraph looks like one more of its own."""
    below = next(page.below(), "")
    first = below[len(hang) : len(hang) + 1]
    is_level = below.startswith(hang) and first.strip() and first not in _JAPANESE_SPEECH
    return bool(is_level) and not markers.RESERVED.match(below, len(hang))


def _is_among_prose(parts: Sequence[Part], page: Page, context: ParseContext) -> bool:
    """Where every line stands alone and fits, none would be taken for the rest of another."""
    width = context.target.width
    return page.sheet.indent is not None or any(
        len(part) > 1 or (part[0].end > width and part[0].words > 1) for part in parts
    )
