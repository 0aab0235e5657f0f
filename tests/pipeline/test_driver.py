"""The promises, over generated documents."""

import re
from itertools import pairwise

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from justly import Justifier, JustlyError, reflow
from justly.document import regions
from justly.languages import LANGUAGES
from tests.strategies import TRAPS, coloured, documents
from tests.support import ESCAPES, FOX, assert_sets, shown
from tests.syntaxes.test_forms import stories

roomy = st.integers(30, 80)
stable_options = st.sampled_from(
    [{}, {}, {"align": "left"}, {"optimal": True}, {"spread": "balanced"}, {"max_gap": 2}]
)


def words(text):
    return [word for word in text.lstrip("\ufeff").split() if word not in (">", "#", "//", ";;")]


@given(documents(), st.integers(1, 80), stable_options)
def test_only_whitespace_and_repeated_prefixes_change(text, width, options):
    assert words(reflow(text, width, **options)) == words(text)


@given(documents(), roomy)
def test_a_widened_line_is_exactly_the_width_and_no_new_line_is_wider(text, width):
    old = set(text.lstrip("\ufeff").splitlines())
    for line in set(reflow(text, width).lstrip("\ufeff").splitlines()) - old:
        body = re.sub(r"^[ >#/;]*(-q, --quiet *)?", "", line)
        # What overflows is one word, with the markers that may not start a line held to it.
        assert len(line) <= width or all(word in TRAPS for word in body.split()[3:])
        assert len(line) == width or "  " not in body


@given(documents(), st.integers(1, 80), stable_options)
def test_setting_again_changes_nothing(text, width, options):
    once = reflow(text, width, **options)
    assert reflow(once, width, **options) == once


@given(stories(), st.sampled_from(["", "> ", "- ", "  -q   "]), roomy, roomy, stable_options)
def test_a_new_width_gives_what_the_original_would(story, prefix, first, second, options):
    text = "\n".join(f"{prefix}{paragraph}\n" for paragraph in story)
    once = reflow(text, first, **options)
    # A narrow line that was not stretched, and ends a sentence, may be the author's.
    assume(not re.search(r"[.?!]\n.", once) and (first >= 60 or not options))
    assert reflow(once, second) == reflow(text, second)


@given(documents(), st.integers(1, 80))
def test_marks_line_ends_and_blank_lines_survive(text, width):
    result = reflow(text, width)
    blank_runs = r"(?:\r\n|\n|\r(?!\n)){2,}|[\r\n]+\Z|\A\ufeff"
    assert re.findall(blank_runs, result) == re.findall(blank_runs, text)
    assert set(re.findall(r"\r\n?|\n", result)) <= (set(re.findall(r"\r\n?|\n", text)) or {"\n"})


@given(documents(), roomy, st.data())
def test_stream_gives_the_same_however_the_text_is_cut(text, width, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=30)))
    options = data.draw(st.sampled_from([{}, {"split_only": True}, {"syntax": "markdown"}]))
    justifier = Justifier(width, **options)
    pieces = [text[start:stop] for start, stop in pairwise([0, *cuts, len(text)])]
    assert "".join(justifier.stream(pieces)) == justifier.reflow(text)
    assert "".join(justifier.stream(text)) == justifier.reflow(text)


@given(documents(), roomy, st.data())
def test_colour_changes_no_layout(text, width, data):
    text = text.lstrip("\ufeff")
    once = reflow(data.draw(coloured(text)), width)
    assert shown(once) == reflow(text, width)
    assert reflow(once, width) == once


def test_a_last_word_that_is_sent_down_gains_no_mark_from_a_colour():
    text = "The boats came in at five. We all sat down. {}\nAnn left.\n"
    assert "\ndown.\n" in (plain := reflow(text.format(""), 22))
    assert ESCAPES.sub("", reflow(text.format("\x1b[1m"), 22)) == plain


def test_colour_does_not_change_where_a_list_is_cut():
    text = "red\nred\n\nred\nred\nred\nred\nred\n\n- red\n  red\n\x1b[0m- red\n  fox\n  red"
    assert shown(reflow(text, 30)) == reflow(shown(text), 30)


def test_coloured_chinese_in_a_code_span_joins_with_no_space():
    assert shown(reflow("`\x1b[1m今天天气\x1b[0m\n\x1b[1m非常好\x1b[0m`", 72)) == "`今天天气非常好`"


def test_a_centred_heading_that_is_wrapped_stays_so():
    assert_sets(" " * 20 + "The Tides of Whitstable", 16, "The   Tides   of\nWhitstable")


def test_mixed_line_ends_follow_each_paragraphs_first():
    assert_sets("a b\r\nc d\n\ra b c d\r\ra b c", 3, "a b\r\nc d\n\ra b\rc d\r\ra b\rc")


def test_only_three_characters_end_lines():
    assert reflow("a\u2028b\x85c\x1cd\ve f", 72) == "a\u2028b\x85c\x1cd\ve f"


@pytest.mark.parametrize(("unit", "remedy"), [("a ", "lines"), ("a\n", "-s"), ("x", "lines")])
def test_an_endless_paragraph_is_refused(unit, remedy, monkeypatch):
    monkeypatch.setattr(regions, "MAX_SIZE", 1000)

    def endless():
        yield f"{FOX}\n\n"
        while True:
            yield unit * 50

    with pytest.raises(JustlyError, match="over the limit.*" + remedy) as caught:
        list(Justifier().stream(endless()))
    assert caught.value.line == 3


def test_split_only_needs_no_blank_lines_to_stay_under_the_limit(monkeypatch):
    monkeypatch.setattr(regions, "MAX_SIZE", 1000)
    lines = [FOX + "\n"] * 100
    assert list(Justifier(split_only=True).stream(lines)) == lines


@pytest.mark.parametrize("syntax", ["text", "markdown", "paragraphs"])
def test_no_line_starts_with_a_hash(syntax):
    assert_sets("it was fixed in #12 today\n", 15, "it   was  fixed\nin #12 today\n", syntax=syntax)


@pytest.mark.parametrize("syntax", LANGUAGES)
def test_every_syntax_obeys_the_switch_but_not_in_a_code_span(syntax):
    style = LANGUAGES[syntax].comments
    shape = "{}" if not style else f"{style.line[0]} {{}}" if style.line else "/* {} */"
    top = {"php": "<?php\n", "commit": "Subject\n\n"}.get(syntax, "")

    def document(*texts):
        return top + "\n\n".join(map(shape.format, texts)) + "\n"

    text = document("justly: off", f"A {FOX}.", "justly: on", "`justly: off`", f"The {FOX}.")
    result = reflow(text, 30, syntax=syntax)
    assert (f"A {FOX}." in result, f"The {FOX}." in result) == (True, False)
