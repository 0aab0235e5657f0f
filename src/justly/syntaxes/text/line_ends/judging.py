"""Saying who ended each line of a block. The author did, unless there is evidence of a wrapper."""

from collections.abc import Iterable, Sequence
from itertools import compress, pairwise, zip_longest

from justly.document.blocks import MARKING_INDENT
from justly.document.syntax import ParseContext, Target
from justly.syntaxes.text import markers
from justly.syntaxes.text.line_ends import verse
from justly.syntaxes.text.line_ends.edits import with_edited_lines
from justly.syntaxes.text.line_ends.margins import at_a_margin, could_be_verse
from justly.syntaxes.text.line_ends.page import Page
from justly.syntaxes.text.line_ends.votes import CERTAIN, End, ends_of, reach_of
from justly.syntaxes.text.lines import NARROW, USUAL, WIDE, Line
from justly.syntaxes.text.words import COLON, LOWER, PAUSE, SPEECH_MARKS, STOP, UPPER, WORD

_MANY_ENDS = 6
_SHORT_LAST_LINE = 0.7  # of the longest; that of a stanza is as long as the others


def wrapped_ends(
    block: Sequence[Line], column: int, page: Page, context: ParseContext
) -> dict[int, End]:
    """Return the ends that a wrapper made, by the index of their lines.

    The block was justified at `column`, or that is 0.
    """
    if context.join_all or _is_to_be_filled(block, page, context):
        indexes = [at for at, below in enumerate(block[1:]) if not (below.marker or below.is_first)]
        return _joined(block, indexes, 0)
    if not column and (turned := verse.turnovers(block)):
        return _joined(block, turned, CERTAIN)
    if not column and (verse.has_a_wandering_edge(block) or _is_short_notes(block, page)):
        return {}
    if context.target.marked:
        block = _with_marked_paragraphs(block, context.target)
    ends = ends_of(block)
    wrapped = at_a_margin(ends, column, page.evidence)
    is_sentences = block[0].opening is not LOWER and block[-1].ending >= COLON
    for index, end in enumerate([] if column else ends):
        if end.line.column > end.below.column + 1:
            goes_on = index and wrapped[index - 1] and ends[index - 1].at + 1 == end.at
            wrapped[index] |= not goes_on and _is_a_full_first_line(end, context.target.width)
        wrapped[index] |= is_sentences and _is_in_a_long_sentence(end)
    wrapped = with_edited_lines(ends, wrapped, column)
    is_whole = len(ends) == len(block) - 1
    if is_whole and not (column or all(wrapped)) and _is_one_ragged_paragraph(ends, page):
        wrapped = [True] * len(ends)
    found = _without_level_ends(list(compress(ends, wrapped)))
    return {end.at: end for end in (found if column else _as_set_before(found, context.target))}


def _joined(block: Sequence[Line], indexes: Iterable[int], vote: float) -> dict[int, End]:
    return {at: End(at, block[at], block[at + 1], vote, 0) for at in indexes}


def _is_to_be_filled(block: Sequence[Line], page: Page, context: ParseContext) -> bool:
    """As are a sentence to a line, which unwrapping must undo, and the output of `ls` or `seq`."""
    is_flush = context.comment or not block[0].is_inset
    if context.target.by_sentence and is_flush and all(map(_is_one_sentence, block)):
        return True
    if not all(line.words == 1 and not (line.column or line.is_code) for line in block):
        return False
    is_a_sign_off = len(block) == 2 and block[0].ending is PAUSE
    return context.is_plain_text and not is_a_sign_off and page.is_alone()


def _is_one_sentence(line: Line) -> bool:
    from justly.document.sentences import sentence_starts

    if line.ending is not STOP or line.width > WIDE or line.record or line.text[0] in SPEECH_MARKS:
        return False
    return not any(sentence_starts(line.text, [], [], markers.RESERVED, seams=True))


def _is_short_notes(block: Sequence[Line], page: Page) -> bool:
    """Short lines in a longer text have no stop, nor a sign of a cut: "Tides / version 2"."""
    first = block[0]
    are_notes = (
        line.column == first.indent and line.ending is WORD and not line.has_an_inner_stop
        for line in block
    )
    is_narrow = first.opening is UPPER and max([line.end for line in block]) < NARROW
    return is_narrow and all(are_notes) and not page.is_alone()


def _with_marked_paragraphs(block: Sequence[Line], target: Target) -> Sequence[Line]:
    """Take for stretched the full lines that `paragraph_mark` has set, or it would mark them."""
    full = [_is_full(line, below, target) and not below.prefix for line, below in pairwise(block)]
    if not (all(full) or any(line.prefix == MARKING_INDENT for line in compress(block, full))):
        return block
    return [line.stretched() if is_full else line for line, is_full in zip_longest(block, full)]


def _is_a_full_first_line(end: End, width: int) -> bool:
    """The indented line that opens a paragraph is full, though it happens to end a sentence."""
    line = end.line
    is_full = line.end <= width < end.reach or USUAL <= end.below.end < end.reach <= WIDE
    return is_full and line.ending is STOP and not (line.marker or line.is_code)


def _is_in_a_long_sentence(end: End) -> bool:
    """Its lines are too long for verse, though one may end early, as before a link."""
    line, below = end.line, end.below
    goes_on = (line.ending <= WORD or line.text[-1] == ",") and below.opening is LOWER
    is_words = not (line.is_code or below.record) and line.first_word != below.first_word
    return goes_on and is_words and NARROW <= line.end <= WIDE and max(line.end, below.end) >= USUAL


def _is_one_ragged_paragraph(ends: Sequence[End], page: Page) -> bool:
    """Sentences run on over lines that show no margin: "This is an / example of text."."""
    first, last = ends[0].line, ends[-1].below
    if first.opening is LOWER or last.ending is not STOP or last.column != ends[0].below.column:
        return False
    running = sum(end.vote > 0 or _pauses_in_a_pair(end, ends) for end in ends)
    if len(ends) >= _MANY_ENDS and 3 * running >= 2 * len(ends) and _stops_only_in_mid_line(ends):
        return True
    longest = max(last.end, *[end.line.end for end in ends])
    early = [end for end in ends if end.reach <= longest]
    if running < (len(ends) if early else len(ends) / 2):
        return False
    if not could_be_verse(first) or (not early and last.end < _SHORT_LAST_LINE * longest):
        return True
    above, below = page.evidence()  # other lines like these may show that they are verse
    votes = [each.vote for each in above + below if each.vote and each.low < longest < each.high]
    return 2 * sum(votes) >= len(votes)


def _pauses_in_a_pair(end: End, ends: Sequence[End]) -> bool:
    """As in "He had seen the plans, / such as they were.", where that is all."""
    line, below = end.line, end.below
    goes_on = line.ending is PAUSE and below.opening is LOWER and line.words > verse.GREETING
    return len(ends) == 1 and goes_on and line.end >= below.end


def _stops_only_in_mid_line(ends: Sequence[End]) -> bool:
    are_unfinished = all(end.line.ending < COLON or end.below.opening is LOWER for end in ends)
    return are_unfinished and any(end.line.has_an_inner_stop for end in ends)


def _without_level_ends(wrapped: list[End]) -> list[End]:
    """Where every line that runs on hangs, one that does not is new, as in a glossary."""
    hanging = (end.line for end in wrapped if end.below.column > end.line.column + 1)
    if not (columns := {line.column for line in hanging if not line.marker}):
        return wrapped

    def is_level(end: End) -> bool:
        return end.line.column == end.below.column and end.line.column in columns

    if any(end.line.is_stretched or end.vote > 0 for end in filter(is_level, wrapped)):
        return wrapped
    return [end for end in wrapped if not is_level(end)]


def _as_set_before(wrapped: list[End], target: Target) -> list[End]:
    """If a block has been set at this width, a line that had room to spare ends its paragraph."""
    running = [end for end in wrapped if end.vote > 0 or end.line.is_stretched]
    all_fit = all(end.line.end <= target.width for end in wrapped)
    if not (running and all_fit and all(_is_full(end.line, end.below, target) for end in running)):
        return wrapped
    return [end for end in wrapped if _is_full(end.line, end.below, target)]


def _is_full(line: Line, below: Line, target: Target) -> bool:
    if target.justified:
        return line.end == target.width
    return line.end <= target.width < reach_of(line, below)
