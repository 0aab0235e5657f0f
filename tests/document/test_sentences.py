"""A sentence to a line, no width at all, whole links, and breaks that gain something."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from justly import Justifier, JustlyError, fill, reflow, wrap
from justly.languages import LANGUAGES
from tests.support import FOX, assert_sets

LINK = f"[full log](https://example.org/{'a' * 30})"


@pytest.mark.parametrize(
    "marked",
    [
        "It is in.|Is it out?|It is!|So we go.",
        "It is slow.|rustc does not mind.",
        "It is written in R.|We like that.",
        "Ask Dr. Lee, e.g. Monday, or J. R. Smith about Fig. 3 and No. 7 today.",
        "It ships to the U.S. Navy and the U.K.|They pay well.",
        "Take nets, rope, etc. from the shed, and tar, etc.|Then go.",
        'She asked "why?" and left.|"Now."|(It was late.)|**Go.**|`a` is it.',
        "Run `a. B` and read [Tides. Part Two](a.md) now.|See [it](b.md).|It is good.",
        "It is so.[^1]|Another is not. [^2] It is late.",
        "It waits... and waits.",
        "That is all. - It is no list. 1. Nor is this. # Or this.",
        "Es war am 3. Mai, z. B. in Köln.|Dann ging er.",
    ],
)
def test_where_sentences_end(marked):
    text, expected = (marked.replace("|", gap) + "\n" for gap in " \n")
    assert_sets(text, None, expected, syntax="markdown", sentences=True)


def test_chinese_stops_count_only_where_a_line_may_break():
    text = "今天天气很好。我们去公园吧！"
    assert_sets(text, None, text.replace("。", "。\n"), sentences=True)
    assert reflow(text, None, sentences=True, syntax="markdown") == text


@pytest.mark.parametrize("syntax", [name for name in LANGUAGES if name != "css"])
def test_every_syntax_goes_to_sentences_and_to_one_line(syntax):
    style = LANGUAGES[syntax].comments
    top = {"php": "<?php\n", "commit": "Subject\n\n"}.get(syntax, "")

    def document(*lines):
        return top + "".join(
            f"{style.line[0]} {line}\n" if style else f"{line}\n" for line in lines
        )

    wrapped = document("The boats are in. The gulls are out on the", "roof of the [ice house](a).")
    sentences = document(
        "The boats are in.", "The gulls are out on the roof of the [ice house](a)."
    )
    assert_sets(wrapped, 72, sentences, syntax=syntax, sentences=True)
    one = document("The boats are in. The gulls are out on the roof of the [ice house](a).")
    assert_sets(sentences, None, one, syntax=syntax)
    assert "[ice house]" in reflow(one, 62, syntax=syntax, keep_links=True, align="left")
    is_whole = "[ice house]" in reflow(one, 63, syntax=syntax, align="left")
    assert is_whole == (syntax == "go")  # which always keeps the text of a link whole


def test_a_sentence_that_is_too_wide_is_wrapped_and_may_be_justified():
    assert_sets("Go now. The red fox ran.", 12, "Go now.\nThe red fox\nran.", sentences=True)
    assert (
        reflow("Go. The red fox ran.", 12, sentences=True, align="justify")
        == "Go.\nThe  red fox\nran."
    )
    assert_sets("Go on. So\ndo I.\n", 72, "Go on.\nSo\ndo I.\n", sentences=True, split_only=True)


SENTENCES = ["The boats are in.", f"A {FOX} again.", "Is `a b` in [the shed](a)?", "rustc is not."]


@given(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=8), st.integers(30, 90))
def test_a_round_trip_gives_what_wrapping_alone_does(sentences, width):
    wrapped = reflow(" ".join(sentences), width, syntax="markdown", align="left")
    by_sentence = reflow(wrapped, width, syntax="markdown", sentences=True)
    one_line = reflow(by_sentence, None, syntax="markdown")
    assert one_line == " ".join(sentences)
    assert reflow(one_line, None, syntax="markdown", sentences=True).split("\n") == sentences


def test_no_width_is_no_limit_at_all():
    text = f"{FOX}\n" * 2000
    assert wrap(text, None) == [fill(text, None)] == [" ".join(text.split())]
    with pytest.raises(JustlyError, match="align has no meaning with no width"):
        wrap("a", None, align="right")


def test_the_default_of_align_follows_the_options_through_copies():
    justified = Justifier(9, sentences=True, align="justify")
    assert pickle.loads(pickle.dumps(justified)) == justified != Justifier(9, sentences=True)
    assert Justifier(9, sentences=True).replace(sentences=False) == Justifier(9)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"See {LINK}", f"See {LINK}"),
        (f"See\n{LINK}", f"See\n{LINK}"),
        (f"All of it is in the {LINK} today.", f"All of it is in the\n{LINK}\ntoday."),
        ("Tide 是一个很小的工具，它会在每天早上把潮汐时间发给船员。",) * 2,
        ("Run `one two six ten red fox\nran over the wall` now.",) * 2,
    ],
)
def test_no_break_gains_nothing_and_no_line_becomes_too_wide(before, after):
    assert_sets(before + "\n", 30, after + "\n", syntax="markdown", align="left")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("syntax", ["typescript", "rust"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("  /** Adds them up. */", "  /** Adds them up. */"),
        ("  /** Adds up the boats. */", "  /**\n   * Adds up the boats.\n   */"),
        (
            "/** Adds up all of the boats here. */",
            "/**\n * Adds up all of the\n * boats here.\n */",
        ),
    ],
)
def test_a_doc_comment_on_one_line_opens_at_both_ends(syntax, before, after, end):
    code = "\nfn f() {}\n" if syntax == "rust" else "\nlet a\n"
    assert_sets(
        (before + code).replace("\n", end),
        24,
        (after + code).replace("\n", end),
        syntax=syntax,
        align="left",
    )


def test_a_chinese_stop_strands_no_punctuation():
    assert_sets("他说「很好。」? Yes.", None, "他说「很好。」?\nYes.", sentences=True)


@pytest.mark.parametrize("span", ["`{}`", "[{}](a)"])
def test_chinese_that_is_broken_inside_a_span_gains_no_space(span):
    text = span.format("今天天气很好我们去公园")
    assert reflow(reflow(text, 12, keep_links=True), 72, keep_links=True) == text


def test_a_long_link_is_broken_though_its_address_is_too_wide():
    address = "(https://example.org/tides/north/quay)"
    text, expected = (f"[one two six ten red fox{gap}ran]{address}\n" for gap in " \n")
    assert_sets(text, 24, expected, syntax="markdown", align="left")


def test_a_chinese_sentence_is_not_ended_where_joining_would_add_a_space():
    assert reflow("*很好。*ok", None, sentences=True) == "*很好。*ok"
    assert reflow("「很好。」走吧。", None, sentences=True) == "「很好。」\n走吧。"


def test_a_word_in_lower_case_begins_no_sentence_outside_english():
    text = "Как остудить печь, см. ниже.\n"
    assert reflow(text, None, sentences=True) == text


def test_a_colour_does_not_change_where_a_sentence_ends():
    text = "\x1b[31mDid the build fail?\x1b[0m\n\x1b[31mnpm says that it did.\x1b[0m\n"
    assert reflow(text, sentences=True) == text


@pytest.mark.parametrize(
    "lines",
    [
        ["Sie sagte: »Der Ofen ist heiß.«", "„Ich weiß.“", "Niemand sprach."],
        ["Thanks to all of you! 🎉"],
    ],
)
def test_what_closes_a_sentence_stays_with_it(lines):
    assert reflow(" ".join(lines), None, sentences=True).splitlines() == lines


def test_a_line_end_that_stands_for_no_space_hides_no_sentence():
    text, result = "他说：“很好。\n  ”我们走吧。", "他说：“很好。”\n我们走吧。"
    assert_sets(text, None, result, syntax="paragraphs", sentences=True)


def test_a_link_that_is_kept_whole_loses_no_space_after_a_chinese_stop():
    options = {"syntax": "paragraphs", "align": "left", "keep_links": True}
    assert reflow("[好。 ok](a)", 4, **options).replace("\n", "") == "[好。 ok](a)"
    assert "好。 ok" in reflow(reflow("[好。 ok](a)", 4, **options), 40, **options)
