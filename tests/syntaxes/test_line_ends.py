"""The promises about line ends. specs/ has the examples."""

import re
from itertools import chain, islice, pairwise
from unittest.mock import patch

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from justly import Justifier, reflow
from justly.document import regions
from tests.support import FOX
from tests.syntaxes.test_forms import FORMS, OPTIONS, WORDS, stories, widths

STANZA = "The tide goes out across the sand\nand leaves the boats to lean,\n"
STANZA += "the gulls come walking up the strand\nwhere all the nets have been.\n"
BLOCKS = [
    *[STANZA, f"{STANZA}\n{STANZA}", "\n", "\n", "* * *\n", "\f", "Chapter Two\n"],
    *["- some rope\n- a knife\n", "tide-table get --port hull\n", "Port    Tide\nHull     4.2\n"],
    "ANN: Why are they late?\nBOB: The tide.\n",
]
_in_any_form = st.builds(
    lambda story, form: FORMS[form](story), stories(), st.sampled_from([*FORMS])
)
pages = st.lists(_in_any_form | st.sampled_from(BLOCKS), min_size=1, max_size=6).map("".join)


@given(pages, widths, st.sampled_from(OPTIONS[:3]))
def test_a_second_run_leaves_a_page_of_mixed_forms(page, width, options):
    once = reflow(page, width, **options)
    assert reflow(once, width, **options) == once


def test_a_stanza_keeps_its_lines_above_justified_prose():
    text = f"{STANZA}\n{STANZA}" + reflow(f"\tThe {FOX} and {FOX} and {FOX}.\n" * 3, 41)
    assert reflow(text, 41) == text


@pytest.mark.parametrize("width", [38, 39, 40])
def test_a_stanza_keeps_its_lines_below_one_that_was_turned_over(width):
    wide = "The boats go out before the sky is light,\n"
    wide += "They leave the harbour sleeping in their wake,\n"
    wide += "And none will come again until the night.\n"
    narrow = "We stand and watch them round the head\n"
    narrow += "with nothing done and nothing said\nuntil the day begins to break.\n"
    assert reflow(reflow(f"{wide}\n{narrow}", width), width).endswith(narrow)


def test_a_dash_that_was_set_as_text_is_no_comment_to_a_second_run():
    text = "Please see the office for the tables of the tides, which are free to all.\n\n\n"
    text += " -- Anna M. Berg <anna@example.org>, Sat, 06 Nov 2010 18:00:53 -0500\n"
    once = reflow(text, 60, optimal=True)
    assert reflow(once, 60, optimal=True) == once


def test_a_list_below_typed_paragraphs_does_not_make_them_inset():
    typed = "\tThe boats came in at five, and the gulls after them.\n" * 2
    assert reflow(f"{typed}- some rope\n", 40) == reflow(typed, 40) + "- some rope\n"


@given(pages, st.integers(1, 6), widths, st.integers(2, 3000), st.data())
def test_a_page_is_read_alike_however_it_arrives(page, copies, width, piece, data):
    text = page * copies
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=20)))
    chunks = [text[start:stop] for start, stop in pairwise([0, *cuts, len(text)])]
    with patch.object(regions, "_PIECE", piece):
        streamed = "".join(Justifier(width).stream(chunks))
    assert streamed == reflow(text, width)


@given(pages, widths)
def test_a_page_is_read_alike_with_crlf_and_below_a_blank_line(page, width):
    result = reflow(page + "\n", width)
    assert reflow(f"{page}\n".replace("\n", "\r\n"), width) == result.replace("\n", "\r\n")
    assert reflow(f"\n{page}\n", width) == "\n" + result


@given(pages, pages, widths)
def test_what_is_more_than_a_page_away_changes_nothing(page, other, width):
    between = "\n\n" + f"A {FOX} and\n{FOX}.\n\n" * 20
    result = reflow(between + page + between, width)
    assert result in reflow(other + between + page + between + other, width)


@given(pages, widths)
def test_no_word_or_mark_is_added_or_lost(page, width):
    assert reflow(page, width).replace(">", " ").split() == page.replace(">", " ").split()


MARKS = {"block": ("", "\n"), "indented": ("    ", ""), "bare": ("", "")}


@pytest.mark.parametrize("mark", MARKS)
@given(stories(), st.integers(40, 80), st.lists(st.sampled_from(WORDS), max_size=9), st.data())
def test_an_edit_changes_only_its_own_paragraph(mark, story, width, added, data):
    indent, between = MARKS[mark]
    alone = Justifier(width, initial_indent=indent)
    paragraphs = [alone.fill(text) + "\n" for text in story]
    assume(all(len(each.splitlines()[-1]) < width for each in paragraphs))
    which = max(range(len(story)), key=lambda index: len(story[index]))
    # Between two small words, in any line but the last.
    inside = paragraphs[which].rstrip("\n").rpartition("\n")[0]
    gaps = list(re.finditer(r"(?<= [a-z]{3}) +(?=[a-z]+ +[a-z]+ )", inside))
    assume(gaps)
    start, stop = data.draw(st.sampled_from(gaps)).span()
    typed = " ".join(["", *added]) + data.draw(st.sampled_from(" \n"))
    edited = paragraphs[which][:start] + typed + paragraphs[which][stop:]
    assume(not re.search(r"[.?!]\n.", edited))  # which a reader could take for a paragraph's end
    before = [*paragraphs[:which], edited, *paragraphs[which + 1 :]]
    paragraphs[which] = alone.fill(edited) + "\n"
    assert reflow(between.join(before), width) == between.join(paragraphs)


def test_only_short_lines_wait_for_the_text_below():
    def lines_read_for(block):
        read = []

        def lines():
            for line in chain(block.splitlines(True), ["\n"], [f"{FOX} {FOX}\n", "\n"] * 50):
                read.append(line)
                yield line

        list(islice(Justifier().stream(lines()), 1))
        return len(read) - block.count("\n")

    assert lines_read_for(f"A {FOX} and\n{FOX}.\n") == 1
    assert 1 < lines_read_for(STANZA) < 40


def test_a_stanza_with_little_punctuation_is_kept():
    doubtful = (
        "and nobody is left out here\nbut those who mend each broken net\nbefore another day.\n"
    )
    poem = f"{STANZA}\n{doubtful}\n{STANZA}"
    assert reflow(poem) == poem


def test_the_end_of_a_dos_file_is_no_word():
    assert reflow("one two\r\nsix\r\n\x1a") == "one two six\r\n\x1a"


def test_a_couplet_that_is_set_off_is_not_judged_by_the_margin_of_the_prose():
    prose = reflow(f"The {FOX} and {FOX} and {FOX} and {FOX}.\n", 58, align="left")
    lines = "Few are the boats that go out in the evening", "Silently over the bar."
    couplet = "".join(f"{' ' * 11}{line}\n" for line in lines)
    assert couplet in reflow(f"{prose}\n{couplet}\n{prose}", 100)
