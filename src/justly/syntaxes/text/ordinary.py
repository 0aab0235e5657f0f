"""The ordinary paragraph, which shows by a few numbers that a wrapper ended every line.

No guard is tried on one, and it asks the page nothing. That is what lets the kernel set it: the
kernel counts those numbers, and asks `is_ordinary` about them.
"""

from collections.abc import Iterable, Sequence

from justly.document.syntax import Target
from justly.document.vocabulary import COMMANDS
from justly.patterns import lazy
from justly.syntaxes.text import markers
from justly.syntaxes.text.guards import openers
from justly.syntaxes.text.indents import is_a_bullet_with_no_hang
from justly.syntaxes.text.line_ends.page import Page
from justly.syntaxes.text.line_ends.votes import DEEPEST_HANG, DEEPEST_INDENT
from justly.syntaxes.text.lines import CLEARLY_SHORT, RECORD, USUAL, WIDE, Line
from justly.syntaxes.text.statistics import (
    BETWEEN_SPEECHES,
    MOSTLY,
    Statistics,
    is_closing,
    statistics_of,
)
from justly.syntaxes.text.words import LOWER

# In columns:
_SLACK = 4  # by which a full line may seem to have had room
_LONGEST_VERSE, _LONG_WORD = 52, 16
_LOOSEST_HANG = 3  # by which the lines of an item may start past its text
# Most people's lines are full past the first of these, or the second after a stop, and end by the
# third.
_FULL, _FULL_AT_A_STOP, _CUSTOMARY = 65, 68, 80

# Holds where a line does not begin with an ordinary capitalised word.
UNLIKE_A_SENTENCE = lazy(
    rf"""(?![“"‘]?(?!{openers.KEYWORD})[A-Z][A-Za-z’']*+[,;!?.”]*+(?:[ \r\n]|$))"""
)
_TASK_OR_SIGN = lazy(r"\[[ xX]\]|[-+.~:]")


def is_an_ordinary_run(run: Sequence[Line], target: Target, page: Page) -> bool:
    """Say whether a run is one ordinary paragraph."""
    first, *rest = run
    if rest and not could_be_full(first):
        return False
    prefix = rest_prefix_of(first, rest[0] if rest else None)
    if prefix is None or opens_oddly(first.text, first.is_inset, (each.text for each in rest)):
        return False
    for line in rest:
        if line.marker or line.is_first or line.hang != prefix:
            return False
        if line.opening is not LOWER and markers.RESERVED.match(line.text):
            return False
    stats = statistics_of(run, target.width)
    if not is_ordinary(stats, target, prefix != first.hang):
        return False
    # In a long run, a last line that is nearly full may be all that marks a paragraph.
    is_flush_and_ragged = not (stats.is_gapped or first.column)
    return not (stats.final_reach and is_flush_and_ragged and page.adjoins())


def could_be_full(first: Line) -> bool:
    """Take a quick look at the first of several lines, which spares most verse a slower one."""
    return "  " in first.text or first.end + _LONG_WORD > _LONGEST_VERSE


def rest_prefix_of(first: Line, second: Line | None) -> str | None:
    """Return the prefix of the later lines, if an ordinary paragraph could begin with these two."""
    if first.indent > DEEPEST_HANG or first.is_in_a_comment or first.gutter.endswith(">>>"):
        return None
    if not second:
        return first.hang
    is_another = second.marker or second.is_first or second.gutter != first.gutter
    if is_another or is_a_bullet_with_no_hang(first, second):
        return None
    step = second.column - first.column
    is_near = -DEEPEST_INDENT <= step < 0 or (first.marker and 0 < step <= _LOOSEST_HANG)
    return second.hang if second.hang == first.hang or is_near else None


def opens_oddly(text: str, is_inset: bool, later: Iterable[str]) -> bool:
    """Say whether a first line could open a guard, a record, a command or an example.

    The `later` lines tell records or commands from a paragraph that opens "First: the" or "12 men".
    """
    if not UNLIKE_A_SENTENCE.match(text):
        return False
    word, later = text.partition(" ")[0], list(later)
    is_repeated = bool(later) and later[0].startswith(word + " ")  # as a command often is
    if (is_inset and text[0].islower()) or word in COMMANDS or is_repeated or "://" in word:
        return True
    kind = (record := RECORD.match(text)) and record.lastgroup
    if kind in ("label", "number") and not any(map(RECORD.match, later)):
        kind = None
    if kind not in (None, "dash") or _TASK_OR_SIGN.match(text):
        return True
    return bool(openers.MAY_OPEN.match(text) and openers.OPENS.match(text))


def is_ordinary(stats: Statistics, target: Target, is_indented: bool) -> bool:
    """Say whether lines with these numbers are one paragraph. Its first line may be indented."""
    last = chr(stats.last)
    if stats.is_notable or last == "{" or (is_indented and last == ":"):
        return False  # it may be a table, or introduce what is indented below it
    if not stats.ends:
        may_be_a_row = last.isdigit() or last in "ivx"  # "Preface ...... ix"
        is_prose = not (stats.is_dense or is_indented or may_be_a_row)
        return not stats.is_gapped and (stats.longest <= target.width or is_prose)
    if stats.is_dense or last in "};>/":
        return False
    if stats.is_gapped:
        is_level = stats.ends > 1 and stats.longest >= USUAL  # in one line, a gap may be a slip
        is_shown = stats.running or is_level or stats.longest == target.width
        may_be_several = stats.final_reach == BETWEEN_SPEECHES or last.isdigit()
        return bool(stats.is_justified and is_shown and not may_be_several)
    return _is_wrapped(stats) and not _could_be_several(stats, target)


def _is_wrapped(stats: Statistics) -> bool:
    """Say whether ragged lines are all full, at a margin that people use."""
    longest, is_finished = stats.longest, is_closing(chr(stats.last))
    if not _LONGEST_VERSE < longest <= WIDE or 0 < stats.final_reach <= longest - _SLACK:
        return False
    if stats.running == MOSTLY and is_finished:
        too_short = CLEARLY_SHORT * longest if longest >= USUAL else longest
        return not 0 < stats.inner_reach <= too_short
    if 0 < stats.inner_reach <= longest - _SLACK:
        return False
    if stats.running:
        return longest >= USUAL
    # Only their length speaks for the lines, so they must end where most people's do.
    is_a_pair = stats.ends == 1 and stats.is_justified
    is_full = stats.inner_reach >= _FULL or (is_a_pair and stats.final_reach >= _FULL_AT_A_STOP)
    return bool(is_full) and is_finished and longest <= _CUSTOMARY


def _could_be_several(stats: Statistics, target: Target) -> bool:
    """Say whether ragged lines could be paragraphs that have been set as is asked."""
    if target.justified or not stats.final_reach or stats.longest > target.width:
        return False
    return not target.greedy or stats.final_reach <= target.width < stats.inner_reach
