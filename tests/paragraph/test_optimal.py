from itertools import accumulate, combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from justly import wrap
from justly.paragraph.costs import Costs
from justly.paragraph.fragments import (
    BREAK,
    CUT,
    GAP,
    HYPHEN,
    SEAM,
    SPACE,
    TIE,
    Fragments,
    edges_of,
)
from justly.paragraph.greedy import greedy_breaks
from justly.paragraph.optimal import optimal_breaks

kinds = st.sampled_from([SPACE, SPACE, SPACE, HYPHEN, HYPHEN, CUT, SEAM, TIE])
paragraphs = st.lists(st.tuples(st.integers(1, 9), kinds), min_size=1, max_size=10)
rooms = st.lists(st.integers(4, 24), min_size=1, max_size=5).map(tuple)
prices = st.sampled_from([Costs(), Costs(), Costs(stretches=False), Costs(max_gap=2)])


def price(sizes, joints, rooms, costs, breaks):
    """Add up the cost of a setting gap by gap, as the manual describes it."""
    total = 0
    for line, (start, stop) in enumerate(pairwise([0, *breaks])):
        inner = joints[start : stop - 1]
        gaps = sum(joint in (SPACE, TIE) for joint in inner)
        room = rooms[min(line, len(rooms) - 1)]
        slack = room - sum(sizes[start:stop]) - gaps - (joints[stop - 1] == HYPHEN)
        parted_before = start > 0 and joints[start - 1] in (HYPHEN, CUT)
        if slack < 0:
            if any(joint & BREAK for joint in inner):
                return float("inf")
            total += costs.overflow
            continue
        if stop == len(sizes):
            return total + costs.tail * (parted_before and not gaps)
        extra = [len(range(index, slack, gaps or 1)) for index in range(gaps or 1)]
        if not costs.stretches:
            total += slack**2
        elif costs.max_gap and 1 + max(extra) > costs.max_gap:
            total += slack**2 + costs.loose + costs.short
        else:
            total += sum(each**2 for each in extra) + costs.loose * (max(extra) >= 2)
        if joints[stop - 1] in (HYPHEN, CUT):
            total += costs.split + costs.ladder * parted_before
    return total


@given(paragraphs, rooms, prices)
def test_optimal_equals_a_brute_force_search_and_never_loses_to_greedy(pieces, rooms, costs):
    sizes = [size for size, _ in pieces]
    joints = bytes([*(joint for _, joint in pieces[:-1]), SPACE])
    positions = [0, *accumulate(s + (j & GAP) for s, j in zip(sizes, joints, strict=True))]
    allowed = [index + 1 for index, joint in enumerate(joints[:-1]) if joint & BREAK]
    settings = [
        [*chosen, len(sizes)]
        for count in range(len(allowed) + 1)
        for chosen in combinations(allowed, count)
    ]

    def rank(breaks):
        return price(sizes, joints, rooms, costs, breaks), [-stop for stop in breaks]

    fragments = Fragments("", [], positions, joints, edges_of(joints))
    found = optimal_breaks(fragments, rooms, costs)
    assert found == min(settings, key=rank)
    assert rank(found)[0] <= rank(greedy_breaks(fragments, rooms))[0]


def test_an_early_line_gives_a_word_to_save_a_later_one():
    text = "aaa bb cc ddddd"
    assert wrap(text, 6, align="left") == ["aaa bb", "cc", "ddddd"]
    assert wrap(text, 6, align="left", optimal=True) == ["aaa", "bb cc", "ddddd"]


def test_overflow_is_never_chosen_to_save_a_loose_line():
    lines = wrap("a bbbbbbbbbb c", 12, subsequent_indent=" " * 6, optimal=True)
    assert lines == ["a bbbbbbbbbb", "      c"]
