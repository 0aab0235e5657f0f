"""The margins that lines show. Ends near one column vouch for each other.

An end that reaches a margin so shown is a wrapper's. Narrow lines have a handicap, since a poet too
runs on into lower case, and that is what keeps verse.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from justly.syntaxes.text.line_ends.votes import CERTAIN, LIKELY, End
from justly.syntaxes.text.lines import NARROW, USUAL, WIDE, WIDEST, Line
from justly.syntaxes.text.words import COLON, CUT, LOWER, WORD

NEAR = 12  # line ends above and below that may give evidence

# In votes:
_HANDICAP = -1.3  # of a narrow line, and less of one that is nearly as wide as usual
_PLAIN = 1.0  # from a line that merely runs on in lower case
_FIT = 0.6  # for, if the next word would not have fitted beside the lines around it; else against
_ELSEWHERE = -0.75  # against a margin, from code or an unfinished line that ends somewhere else
_VERY_WIDE = -2.0  # for a margin past the usual ones, which one line alone cannot show
_BESIDE_SET_TEXT = -1.0  # what an earlier run left alone should be left again
_MOST = 3.0  # that the page can give, or take
_ENOUGH = 1.5  # at a usual margin, where hardly any page would object

# As shares of a column:
_LOW, _HIGH = 0.88, 1.2  # how far apart the lines at one margin may end
_SHORTER, _LONGER = 0.75, 1.4  # those that are compared with a line, to see if it is full
_OVERRUN = 1.1  # past the longest of those, a line was typed so
_NEARLY, _VERY_NEARLY = 0.92, 0.95  # of a margin, as near as fmt or a typist comes
_FAR_LONGER = 1.5

_FULL, _CUSTOMARY = 72, 80  # columns; between them, a sentence was cut off by the usual margin
_SENTENCE = 12  # words
_LEAST_WORDS, _LEAST_WIDTH = 3, 18  # of a line of verse


class Witness(NamedTuple):
    """What one line end says of the margins."""

    end: End
    low: float  # it speaks of those between these two columns
    high: float
    vote: float  # on those
    elsewhere: float  # and on the others, in its own block
    is_set: bool = False  # it is on the page, and is as this run would set it


Evidence = tuple[list[Witness], list[Witness]]  # on the page above a block, and below it


def witnesses_of(ends: Sequence[End]) -> list[Witness]:
    """Return what each end of a block says. One that is stretched needs no margin, and has none."""
    witnesses, columns = [], [0, 0, *[end.line.end for end in ends]]
    for index, end in enumerate(ends):
        _, line, below, vote, reach = end
        if line.is_stretched:
            witnesses.append(Witness(end, 0, 0, 0, 0))
            continue
        if line.end < USUAL:
            vote += _HANDICAP * min((USUAL - line.end) / (USUAL - NARROW), 1)
        if line.ending < COLON:
            vote += _FIT if reach > max(below.end, *columns[index : index + 5]) else -_FIT
        elsewhere = _ELSEWHERE if line.is_code or line.ending is WORD else 0
        fields = end, line.end * _LOW, line.end * _HIGH, vote, elsewhere, False
        witnesses.append(tuple.__new__(Witness, fields))
    return witnesses


def at_a_margin(ends: Sequence[End], justified: int, page: Callable[[], Evidence]) -> list[bool]:
    """Say of each end of a block whether it is a wrapper's, by its words or by a margin.

    Where the block was `justified`, a line that is short of that column reaches no margin.
    """
    wrapped = [end.line.is_stretched or _breaks_off(end) for end in ends]
    if all(wrapped) or not (justified or _could_show_a_margin(ends)):
        return wrapped
    own = witnesses_of(ends)
    for index, end in enumerate(ends):
        if not wrapped[index] and justified < end.line.end <= WIDEST:
            wrapped[index] = _reaches_a_margin(index, own, page)
    return wrapped


def _breaks_off(end: End) -> bool:
    """No author stops here, whatever the page shows. Above a capital, that takes a longer line."""
    if end.line.text.rfind("{@") > end.line.text.rfind("}"):  # inside "{@link Tide#at(Port, Date)}"
        return True
    if end.line.ending is CUT:
        return end.line.words > (2 if end.vote >= CERTAIN else 7)
    if _FULL < end.line.end <= _CUSTOMARY <= end.reach and end.line.ending is WORD:
        return end.line.words >= _SENTENCE and not (end.line.is_code or end.below.is_code)
    return end.vote >= LIKELY and USUAL <= end.line.end <= WIDE


def _could_show_a_margin(ends: Sequence[End]) -> bool:
    """If no word speaks for a wrapper at several ends, only level lines of a usual width can."""
    best, longest = max([end.vote for end in ends]), max([end.line.end for end in ends])
    if best <= 0 and len(ends) > 2:
        return longest >= USUAL and 2 * sum([end.reach > longest for end in ends]) > len(ends)
    return best > _PLAIN or longest >= NARROW or not _is_like_a_song(ends)


def _is_like_a_song(ends: Sequence[End]) -> bool:
    """Several level lines have no stop at their end, as prose that was wrapped would have."""
    are_level = all(
        could_be_verse(end.line) and end.line.indent == end.below.column for end in ends
    )
    return len(ends) > 1 and are_level and ends[-1].below.ending is WORD


def _reaches_a_margin(index: int, own: Sequence[Witness], page: Callable[[], Evidence]) -> bool:
    end, near = own[index].end, own[max(index - NEAR, 0) : index + NEAR + 1]
    column, reach = end.line.end, end.reach
    votes = sum(
        [each.vote if each.low < reach and column <= each.high else each.elsewhere for each in near]
    )
    votes += _VERY_WIDE if column > WIDE else 0
    if _is_open_to_the_page(end, votes):
        above, below = page()
        more_above, more_below = max(NEAR - index, 0), max(index + NEAR + 1 - len(own), 0)
        near = [*above[max(len(above) - more_above, 0) :], *near, *below[:more_below]]
        if len(own) <= 2 and _is_beside_its_like(end, near):
            return True
        votes += _votes_of_the_page(end, near)
        votes += _BESIDE_SET_TEXT if any(each.is_set for each in above + below) else 0
    return votes > 0 and (end.vote > 0 or _is_full(end, near, own))


def _is_open_to_the_page(end: End, votes: float) -> bool:
    """Say whether the page could change what a block says. To ask it is slow, and may wait."""
    if not could_be_verse(end.line) or not -_MOST < votes <= _MOST - _BESIDE_SET_TEXT:
        return False
    if votes < 0 and end.line.width < NARROW and end.line.is_inset and end.below.is_inset:
        return False  # a stanza that is set off from the page has a margin of its own
    if end.line.end < NARROW:
        return votes > 0
    return end.line.end < USUAL or votes <= _ENOUGH


def could_be_verse(line: Line) -> bool:
    """A shorter line is neither verse nor like the prose around it, so the page says nothing."""
    return line.words >= _LEAST_WORDS and line.width >= _LEAST_WIDTH


def _is_beside_its_like(end: End, near: Sequence[Witness]) -> bool:
    """A line that needed no stretching ends just where those of the justified text around it do."""
    is_alike = (each.end.line.is_stretched and each.end.line.end == end.line.end for each in near)
    return not end.line.is_code and any(is_alike)


def _votes_of_the_page(end: End, near: Sequence[Witness]) -> float:
    column, reach = end.line.end, end.reach
    votes = [each.vote for each in near if each.low < reach and column <= each.high]
    return 0 if column > WIDE and len(votes) == 1 else max(-_MOST, min(sum(votes), _MOST))


def _is_full(end: End, near: Sequence[Witness], own: Sequence[Witness]) -> bool:
    """The words allow a break here. Was another line cut off with as much room to spare?"""
    line, below, reach = end.line, end.below, end.reach
    low, high = _SHORTER * line.end, _LONGER * reach
    others = [each.end for each in near if each.end.vote > 0 and low <= each.end.line.end <= high]
    if not others or (line.is_code and below.is_code):
        return False
    columns = sorted([each.line.end for each in others])
    margin = columns[len(columns) // 2]
    is_above_a_typed_paragraph = line.ending >= COLON and below.end > _FAR_LONGER * reach
    if line.end > _OVERRUN * columns[-1] + 2 or is_above_a_typed_paragraph:
        return False
    if line.is_code:
        return reach > margin
    if line.ending < COLON or below.opening is LOWER:
        return reach > _NEARLY * margin
    if len(own) < NEAR and all(each.end.reach > _VERY_NEARLY * margin for each in own):
        return True  # blank lines mark the paragraphs here
    reaches = sorted([each.reach for each in others])
    return reach > margin and reach >= reaches[len(reaches) // 8]  # as nearly all the others do
