import re

from hypothesis import given
from hypothesis import strategies as st

from justly import wrap
from tests.strategies import word_lists


def gaps(line):
    return [len(gap) for gap in re.findall(" +", line)]


@given(word_lists, st.integers(12, 60), st.booleans())
def test_balanced_keeps_the_breaks_and_the_sizes_of_the_gaps(words, width, optimal):
    classic = wrap(" ".join(words), width, optimal=optimal)
    balanced = wrap(" ".join(words), width, optimal=optimal, spread="balanced")
    assert [line.split() for line in balanced] == [line.split() for line in classic]
    assert [sorted(gaps(line)) for line in balanced] == [sorted(gaps(line)) for line in classic]


def test_a_wider_gap_prefers_to_follow_punctuation():
    assert wrap("aa bb. cc dd ee", 13, spread="balanced")[0] == "aa bb.  cc dd"


def test_a_wider_gap_avoids_the_one_above():
    lines = wrap("aa, bb cc aa, bb cc dd", 10, spread="balanced")
    assert lines == ["aa,  bb cc", "aa, bb  cc", "dd"]


@given(word_lists, st.integers(12, 60), st.integers(1, 4), st.booleans())
def test_no_gap_passes_max_gap(words, width, most, optimal):
    for line in wrap(" ".join(words), width, max_gap=most, optimal=optimal)[:-1]:
        assert max(gaps(line), default=0) <= most
        if len(line) < width:
            assert "  " not in line
            assert width - len(line) > len(gaps(line)) * (most - 1)
