"""What wide gaps mean: a justified line, an entry with its description, or a row of a table."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from justly.document.vocabulary import has_no_stops
from justly.patterns import lazy
from justly.syntaxes.text import markers
from justly.syntaxes.text.guards.openers import TABLE
from justly.syntaxes.text.line_ends.votes import DEEPEST_INDENT, reach_of
from justly.syntaxes.text.lines import WIDE_GAP, Describer, Line
from justly.syntaxes.text.words import COLON, LOWER, UNCASED

_TERM = 3  # words, at most
_CLAUSE = 5  # words, at least, of a line that was stretched above a capital
_SEVERAL = 3  # wide gaps
_BY_HAND = 4  # spaces, by which the gaps of a typist who justifies may differ; a row's differ more
_WORDS_TO_A_SLIP = 12  # at least, in prose; a row has fewer to each wide gap

_GAP = lazy(r"[ \t]+")


def is_even(text: str, leeway: int = 1) -> bool:
    """Say whether no two gaps of a line differ by more than so many spaces."""
    if "\t" in text or "   " not in text:
        return "\t" not in text
    text = markers.CODE_SPAN.sub("`", text) if "`" in text else text  # which is never stretched
    return " " * (min(map(len, _GAP.findall(text)), default=1) + leeway + 1) not in text


# Justified lines.


def justified_column(block: Sequence[Line], width: int) -> int:
    """Return the column at which a block was justified, or 0. It may have been set at `width`."""
    if not (spaced := [(line, below) for line, below in pairwise(block) if "  " in line.text]):
        return 0
    ends = Counter([line.end for line in block[:-1]])
    is_the_margin = ends[width] == max(ends.values()) or width == max(ends)
    if is_the_margin and any(_was_set_at(line, width) for line, _ in spaced):
        return width
    shown = Counter(
        line.end for line, below in spaced if _shows_a_margin(line, below, ends[line.end] > 1)
    )
    column = max(shown, key=lambda end: (shown[end], end), default=0)
    wider = sum(count for end, count in ends.items() if end > column)
    rows = sum(line.end == column and not is_even(line.text, _BY_HAND) for line, _ in spaced)
    return 0 if max(wider, 2 * rows) > ends[column] else column


def _shows_a_margin(line: Line, below: Line, has_a_fellow: bool) -> bool:
    """One wide gap may follow a term. In Thai, though, a line often has only one gap."""
    is_level = has_a_fellow or line.end >= below.end
    if not (line.gaps and is_level):
        return False
    if not line.text.isascii() and has_no_stops(line.text):
        return is_even(line.text)
    return (has_a_fellow or len(line.gaps) > 1) and _looks_stretched(line, below)


def _was_set_at(line: Line, width: int) -> bool:
    """Some lines end at `width`. Was this one stretched to it, be it edited since?"""
    return (line.end == width or len(line.gaps) > 1) and is_even(line.text)


def _looks_stretched(line: Line, below: Line) -> bool:
    """A justifier's gaps differ by one at most, though some add another after a sentence."""
    if line.words < _TERM or "\t" in line.text or not any(map(str.isalpha, line.text)):
        return False
    if line.record and line.record == below.record and len(line.gaps) < _SEVERAL:
        return False
    if (below.opening > UNCASED or below.is_code) and (line.is_code or line.words < _CLAUSE):
        return False
    if "   " not in line.text:
        return True
    sizes = sorted(map(len, _GAP.findall(line.text)))
    return max(map(len, line.gaps)) <= sizes[(len(sizes) - 1) // 2] + 1 + (". " in line.text)


def with_stretching(block: Sequence[Line], column: int) -> Sequence[Line]:
    """Mark each line that was justified to a column, be it edited since. No author does that."""
    if not column:
        return block
    lines, is_stretched = list[Line](), False
    for at, (line, below) in enumerate(zip(block, [*block[1:], None], strict=True)):
        if not line.gaps:
            is_stretched = _needed_no_stretching(line, below, column, goes_on=is_stretched)
        elif line.end == column:
            is_stretched = "\t" not in line.text
        else:
            is_stretched = _was_edited(block, at, column)
        lines.append(line.stretched() if is_stretched else line)
    return lines


def _needed_no_stretching(line: Line, below: Line | None, column: int, goes_on: bool) -> bool:
    """It reaches the column by chance, or it is one word and the next would not fit beside it."""
    if line.end == column:
        return goes_on or not line.is_code
    is_one_word = goes_on and line.words == 1 and line.ending < COLON
    return bool(is_one_word and below and column < reach_of(line, below))


def _was_edited(block: Sequence[Line], at: int, column: int) -> bool:
    """Words were typed into a stretched line, or taken out of it."""
    line = block[at]
    if line.is_code or (line.record and len(line.gaps) == 1):
        return False
    near = block[max(at - 2, 0) : at + 3]
    if not any(each.end == column and each.indent <= line.column for each in near):
        return False
    # The more of its gaps are wide, the wider each may be. In mid-sentence, it is no row.
    most = 1 + 2 * len(line.gaps) + (_SEVERAL if line.opening is LOWER else 0)
    return max(map(len, line.gaps)) <= most


# Entries and rows.


def with_hanging_entries(block: Sequence[Line], describer: Describer, width: int) -> list[Line]:
    """Take a term, a label or a dash for a marker where the next line starts under its text."""
    lines = list(block)
    for at, (line, below) in enumerate(pairwise(block)):
        if below.column > line.column + 1 and not (below.marker or below.is_first or line.label):
            lines[at] = _hanging_entry(line, below, describer, width)
    return lines


def _hanging_entry(line: Line, below: Line, describer: Describer, width: int) -> Line:
    for gap in _GAP.finditer(line.text):
        column = describer.ruler.advance(line.column, line.text[: gap.end()])
        if column == below.column and _is_a_term(line.text[: gap.end()], line, below, width):
            return describer.past_marker(line, gap.end())
        if column >= below.column:
            break
    return line


def _is_a_term(start: str, line: Line, below: Line, width: int) -> bool:
    """A justified line's first words also have a wide gap after them, which at `width` stays."""
    if not start.endswith(("  ", "\t")):  # as after "Note:" or "--"
        last = start.split()[-1] if start.strip() else ""
        return last.endswith(":") or not any(map(str.isalnum, last))
    is_plainly_one = below.column - line.column > DEEPEST_INDENT or line.record == "flag"
    return (
        is_plainly_one
        or line.end == width
        or len(line.gaps) < 2
        or not _looks_stretched(line, below)
    )


def with_entries_and_rows(block: Sequence[Line], describer: Describer) -> Sequence[Line]:
    """Read the lines whose wide gaps no justifying explains."""
    if not any(line.gaps for line in block):
        return block
    lines = list(block)
    odd = [at for at, line in enumerate(block) if not (line.is_stretched or line.label)]
    for at in odd:
        lines[at] = _entry_or_row(block[at], describer) if block[at].gaps else block[at]
    for at in odd:
        if lines[at] is block[at] and "  " in block[at].text:
            near = range(max(at - 1, 0), min(at + 2, len(block)))
            beside = [lines[other] for other in near if lines[other] is not block[other]]
            lines[at] = _like_its_neighbours(block[at], beside, describer)
    return lines


def _entry_or_row(line: Line, describer: Describer) -> Line:
    """As are "-q   Say nothing at all" and "cod   12   ice". Two spaces alone are a slip."""
    if line.record != "flag" and all(gap == "  " for gap in line.gaps):
        return line
    gap = WIDE_GAP.search(line.text)
    assert gap
    term, description = line.text[: gap.start()].split(), line.text[gap.start() :].lstrip(" \t")
    is_described = line.words > len(term) + 2 and not description.startswith(("|", "#", "- "))
    if len(line.gaps) == 1 and len(term) <= _TERM and is_described:
        return describer.past_marker(line, len(line.text) - len(description))
    return line.left(TABLE) if line.words < _WORDS_TO_A_SLIP * len(line.gaps) else line


def _like_its_neighbours(line: Line, beside: Sequence[Line], describer: Describer) -> Line:
    """Two spaces are no slip in a line that stands beside an entry or a row."""
    term = len(line.text) - len(line.text.partition("  ")[2].lstrip(" "))
    if any(each.marker and each.column == line.column + term for each in beside):
        return describer.past_marker(line, term)
    return line.left(TABLE) if any(each.reason for each in beside) else line
