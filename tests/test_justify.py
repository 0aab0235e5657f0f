import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from justly import JustlyError, WordTooLongError, justify
from tests.strategies import word_lists


@pytest.mark.parametrize(
    ("words", "width", "lines"),
    [
        (
            "This is an example of text justification.",
            16,
            ["This    is    an", "example  of text", "justification.  "],
        ),
        (
            "What must be acknowledgment shall be",
            16,
            ["What   must   be", "acknowledgment  ", "shall be        "],
        ),
        ("a b c", 1, ["a", "b", "c"]),
        ("exact fit", 9, ["exact fit"]),
    ],
)
def test_classic_examples(words, width, lines):
    assert justify(words.split(), width) == lines


@given(word_lists, st.integers(12, 60))
def test_lines_obey_the_classic_rule(words, width):
    lines = justify(words, width)
    rows = [line.split() for line in lines]
    assert [word for row in rows for word in row] == words
    assert {len(line) for line in lines} == {width}
    assert lines[-1] == " ".join(rows[-1]).ljust(width)
    for line, row, following in zip(lines, rows, rows[1:], strict=False):
        assert len(" ".join([*row, following[0]])) > width
        gaps = [len(gap) for gap in re.findall(" +", line.rstrip())]
        assert line == row[0].ljust(width) or not line.endswith(" ")
        assert gaps == sorted(gaps, reverse=True)
        assert not gaps or gaps[0] - gaps[-1] <= 1


def test_empty_words_are_words():
    assert justify([], 5) == []
    assert justify([""], 2) == ["  "]
    assert justify([""], 0) == [""]
    assert justify(["a", "", "b", "long"], 5) == ["a   b", "long "]


def test_a_word_is_an_atom():
    assert justify(["New  York", "is", "far", "off"], 14) == ["New  York   is", "far off       "]
    assert justify(["今日は晴れ", "だ", "!"], 12) == ["今日は晴れ  ", "だ !        "]


def test_any_iterable_will_do():
    assert justify((word for word in ("a", "b")), 3) == ["a b"]


def test_a_word_too_long_is_named_with_its_place():
    with pytest.raises(WordTooLongError, match=r"'enormous'.*width 5") as caught:
        justify(["an", "ox", "enormous"], 5)
    assert (caught.value.word, caught.value.position, caught.value.width) == ("enormous", 2, 5)


def test_a_long_word_is_split_only_on_request():
    assert justify(["a", "enormous"], 5, long_words="break") == ["a eno", "rmous"]
    assert justify(["a", "enormous"], 5, long_words="overflow") == ["a    ", "enormous"]
    assert justify(["a", "well-known"], 8, hyphenate="manual") == ["a  well-", "known   "]


@pytest.mark.parametrize("word", ["a\nb", "a\r", "\n"])
def test_a_line_break_in_a_word_is_refused(word):
    with pytest.raises(JustlyError, match=r"word 1.*line break"):
        justify(["a", word], 9)


@pytest.mark.parametrize(
    ("words", "message"), [("one string", "wrap"), (["a", 3], "word 1.*int"), (3, "iterable")]
)
def test_wrong_types_are_refused(words, message):
    with pytest.raises(TypeError, match=message):
        justify(words, 9)
