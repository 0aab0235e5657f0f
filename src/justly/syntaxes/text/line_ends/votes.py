"""What each line end says, by its own two lines, about who made it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from justly.document.vocabulary import SMALL_WORDS
from justly.patterns import lazy
from justly.syntaxes.text.lines import CLEARLY_SHORT, NARROW, USUAL, Line
from justly.syntaxes.text.words import COLON, LOWER, SMALL, UNCASED, UPPER, WORD

# Votes for a wrapper (+) or the author (-). A wrapper ends a third of its lines on a small word,
# and few at punctuation. Poets and makers of lists do the opposite, and start with capitals.
VOTES = (
    # The next line opens in lower case; in a script with no case; with a sign; with a capital.
    (3.0, 3.0, 2.0, 2.0),  # The line ends on "of", or "con-"
    (2.0, 2.0, 1.0, 0.5),  # on "with"
    (1.0, 1.0, -0.5, -1.0),  # on any other word
    (-0.5, 0.0, -0.5, -2.0),  # at a comma
    (-0.5, -0.5, -0.5, -0.5),  # at a colon
    (-0.5, -0.5, -0.5, -0.5),  # at a stop
)
CERTAIN, LIKELY = 3.0, 2.0
_CUT_OFF = 1.5  # where sentences stop in mid-line, and this one does not
_ALIKE = -1.0  # for code, and for two lines that start with one word

DEEPEST_INDENT, DEEPEST_HANG = 8, 16  # columns, of a first line past the second and the reverse
_FEW_WORDS = 4  # as many as a term or a greeting has
_RECORD_REACH = 6  # lines, within which a record has another like it

_OPENS_A_SENTENCE = {word.capitalize() for word in SMALL_WORDS - {"a"} | {"it's", "there", "these"}}
_ENDS_AN_ENTRY = lazy(r"://|@|\*/")  # an address, as in a list of authors, or the end of a comment


class End(NamedTuple):
    """A line end that a wrapper could have made."""

    at: int  # the index of the line above it, in its block
    line: Line
    below: Line
    vote: float
    reach: int  # the column at which the next word would have ended on this line


def reach_of(line: Line, below: Line) -> int:
    """Return the column at which the first word below would have ended on a line."""
    return line.end + 1 + below.first_width


def ends_of(block: Sequence[Line]) -> list[End]:
    """Return the ends of a block, but for those that are plainly the author's."""
    ends = []
    for at, (line, below) in enumerate(pairwise(block)):
        if below.marker or below.is_first:
            continue
        vote = _vote(line, below)
        if line.is_stretched or not _is_the_authors(block, at, vote):
            ends.append(tuple.__new__(End, (at, line, below, vote, reach_of(line, below))))
    return _without_first_lines(ends)


def _vote(line: Line, below: Line) -> float:
    opening = below.opening
    if opening is UPPER and line.words >= _FEW_WORDS and (line.text + below.text).isupper():
        opening = UNCASED
    vote = VOTES[line.ending][opening]
    if (line.first_word == below.first_word and vote < CERTAIN) or (line.is_code and vote < LIKELY):
        vote = min(vote, 0) + _ALIKE
    elif below.is_code and vote < LIKELY:
        vote = min(vote, 0)
    return vote + _CUT_OFF if line.ending < COLON and _is_cut_off(line, below) else vote


def _is_cut_off(line: Line, below: Line) -> bool:
    """As in "It rained. We went to / the quay", or a long line above "Ann. She has the key"."""
    word = below.first_word
    is_above_a_last_word = word[-1] == "." and len(word) > len("Mr.") and line.end > NARROW
    return line.has_an_inner_stop or is_above_a_last_word


def _is_the_authors(block: Sequence[Line], at: int, vote: float) -> bool:
    """Say whether no margin could show that a wrapper ended the line at this index."""
    line, below = block[at], block[at + 1]
    if below.column != line.column and _is_indented_anew(line, below, vote):
        return True
    if below.record and _opens_a_record(block, at + 1):
        return True
    if below.text.isdigit() and any(each.is_first for each in block[at + 2 : at + 3]):
        return True  # the number of a page, above the form feed that starts the next
    if line.ending <= SMALL:
        return False
    if line.ending is WORD and below.first_word.replace("’", "'") in _OPENS_A_SENTENCE:
        return True  # the writer left out a stop: "it finds the key / It returns true"
    if below.is_code and line.ending >= COLON and below.opening is not UPPER:
        return True  # "Then run this: / make install"
    if below.opening is UNCASED:  # with no capital to mark a heading, any short line may be one
        widest = max(block[at - 1].end if at else 0, below.end)
        return reach_of(line, below) < CLEARLY_SHORT * widest
    if line.text[-1] in "/>" and _ENDS_AN_ENTRY.search(line.text.rpartition(" ")[2]):
        return True
    return line.words <= _FEW_WORDS and _stands_apart(line, below, is_top=not at)


def _is_indented_anew(line: Line, below: Line, vote: float) -> bool:
    """An indent opens a paragraph, or the text under a heading, unless a sentence goes on."""
    step = below.column - line.column
    if below.column != line.indent and not -DEEPEST_INDENT <= step <= DEEPEST_HANG:
        return True
    is_a_folded_field = step == 1 and line.record == "label"  # "License: MIT / ·You may use it"
    if line.ending >= COLON or is_a_folded_field:
        return step > 0
    return step > 1 and below.opening is not LOWER and vote < LIKELY


def _opens_a_record(block: Sequence[Line], at: int) -> bool:
    """As in "09:15 started / 09:20 stopped". In mid-sentence it takes three that are alike."""
    line, above = block[at], block[at - 1]
    near = block[max(at - _RECORD_REACH, 0) : at + _RECORD_REACH + 1]
    alike = sum(each.record == line.record and each.column == line.column for each in near)
    return alike >= (2 if above.ending >= COLON or above.record == line.record else 3)


def _stands_apart(line: Line, below: Line, is_top: bool) -> bool:
    """As do a word in a list, a term above its meaning, a heading or greeting, and an aside."""
    if line.words == below.words == 1 and (not line.marker or ":" in line.marker):
        return True
    if below.words == 1 and _ENDS_AN_ENTRY.search(below.text):  # "Ann Lee / ann@example.org"
        return True
    if line.text[0] + line.text[-1] in ("()", "[]") and line.end < NARROW:  # "(not looking up)"
        return True
    is_a_term = below.column > line.column
    is_a_heading = (line.text[-1] == "," or below.opening is UPPER) and below.end > 2 * line.end
    return is_top and not line.marker and (is_a_term or is_a_heading)


def _without_first_lines(ends: list[End]) -> list[End]:
    """Where indented lines go on further left, that indent opens a paragraph."""
    indented = (end for end in ends if end.line.column > end.below.column + 1)
    indents = {
        end.line.column
        for end in indented
        if end.vote > 0 or end.line.is_stretched or end.reach > end.below.end >= USUAL
    }
    if not indents:
        return ends
    return [
        end
        for end in ends
        if end.below.column not in indents or end.below.opening is LOWER or end.line.marker
    ]
