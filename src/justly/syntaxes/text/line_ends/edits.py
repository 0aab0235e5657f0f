"""An edit leaves a line of any length, but its sentence goes on among lines that were wrapped."""

from collections.abc import Sequence
from itertools import compress, pairwise

from justly.syntaxes.text.line_ends.votes import LIKELY, End
from justly.syntaxes.text.lines import NARROW
from justly.syntaxes.text.words import COLON, LOWER, PAUSE, SMALL, UNCASED, UPPER, WORD


def with_edited_lines(ends: Sequence[End], wrapped: list[bool], justified: int) -> list[bool]:
    """Return which ends of a block are a wrapper's, once those of its edited lines are too.

    The block was `justified` at that column, or it is 0.
    """
    if all(wrapped) or not any(wrapped):
        return wrapped
    if not (justified or _has_sentences(ends)):  # so it may be notes, of which a few are long
        return [was and _is_plainly_wrapped(end) for end, was in zip(ends, wrapped, strict=True)]
    if 2 * sum(wrapped) < len(ends) and not any(map(_is_beyond_verse, compress(ends, wrapped))):
        return [False] * len(ends)
    clauses, has_capitals = _between_clauses(ends, wrapped), ends[0].line.opening is UPPER
    wrapped, downwards = wrapped.copy(), list(pairwise(range(len(ends))))
    for known, index in [*downwards, *[pair[::-1] for pair in reversed(downwards)]]:
        is_open = wrapped[known] and not wrapped[index] and index not in clauses
        if is_open and _is_in_its_paragraph(ends[index], ends[known]):
            wrapped[index] = _goes_on(ends[index], ends[known], justified, has_capitals)
    if clauses or justified or not _are_all_wrapped(ends, wrapped):
        return wrapped
    return [True] * len(ends)


def _has_sentences(ends: Sequence[End]) -> bool:
    """Notes such as "set up the radios / sent out a link" have no capital and no stop."""
    if ends[0].line.opening is UPPER:
        return True
    lines = [line for end in ends for line in (end.line, end.below)]
    return any(line.ending >= COLON or line.has_an_inner_stop for line in lines)


def _is_plainly_wrapped(end: End) -> bool:
    return end.line.is_stretched or end.below.column > end.line.column or end.vote >= LIKELY


def _is_beyond_verse(end: End) -> bool:
    """A few lines of a poem may reach a margin by chance, and must not take the rest with them."""
    return _is_plainly_wrapped(end) or end.line.end >= NARROW


def _between_clauses(ends: Sequence[End], wrapped: Sequence[bool]) -> set[int]:
    """Return the indexes of the pauses between clauses that open alike: "Whereas…, / whereas…"."""
    kept = [index for index, is_wrapped in enumerate(wrapped) if not is_wrapped]
    firsts = [ends[0].line, *[ends[index].below for index in kept]]
    are_alike = (a.first_word.lower() == b.first_word.lower() for a, b in pairwise(firsts))
    return {index for index in compress(kept, are_alike) if ends[index].line.ending is PAUSE}


def _is_in_its_paragraph(end: End, known: End) -> bool:
    """Say whether an end is next to one that a wrapper made, and their lines stand level."""
    if end.at == known.at + 1:
        return end.line.column == end.below.column
    could_be_first = end.line.column >= end.below.column or end.below.opening is LOWER
    return end.at == known.at - 1 and could_be_first and known.line.column == known.below.column


def _goes_on(end: End, known: End, justified: int, has_capitals: bool) -> bool:
    """Say whether a sentence goes on here. Where sentences `has_capitals`, a small letter does."""
    line, below = end.line, end.below
    is_full = line.end > justified if justified else end.reach > known.line.end
    if line.ending <= SMALL:
        return True
    if line.is_code or below.is_code:  # as in "is read from / /etc/tides.conf at the start"
        is_prose = not (line.is_code and below.is_code) and line.ending <= PAUSE
        return is_prose and is_full and not justified
    if line.ending <= PAUSE:
        return below.opening is LOWER or (is_full and (line.ending is WORD or not justified))
    if line.ending is COLON or below.opening is not LOWER:
        return False
    return is_full or bool(justified and has_capitals and not below.record)


def _are_all_wrapped(ends: Sequence[End], wrapped: Sequence[bool]) -> bool:
    """If a wrapper made most of a ragged block's ends it made the rest, unless one looks final."""
    kept = [end for end, is_wrapped in zip(ends, wrapped, strict=True) if not is_wrapped]
    if 3 * len(kept) > len(ends):
        return False
    columns = sorted([end.line.end for end in compress(ends, wrapped)])
    margin = columns[(len(columns) - 1) // 2]
    going_on = {end.at + 1 for end in compress(ends, wrapped)}
    going_on |= {end.at + 1 for end in kept if end.below.opening is LOWER}
    return not any(_looks_final(end, margin, end.at not in going_on) for end in kept)


def _looks_final(end: End, margin: int, could_be_a_heading: bool) -> bool:
    line, below = end.line, end.below
    is_beside_code = line.is_code or below.is_code
    if is_beside_code or line.column < below.column or below.record or line.ending is COLON:
        return True
    goes_on = below.opening is LOWER or not (could_be_a_heading or below.opening is UNCASED)
    return end.reach <= margin and not (line.ending < COLON and goes_on)
