import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from justly import fill, justify, reflow, wrap
from tests.strategies import coloured, widths, world_text
from tests.support import ESCAPES, assert_sets, shown

LINK, UNLINK = "\x1b]8;id=7;https://example.org/a b\x1b\\", "\x1b]8;;\x1b\\"


def painted(text):
    """A small terminal: each visible character with its style, and the style at the end."""
    style, result = {}, []
    for piece in re.split(f"({ESCAPES.pattern})", text):
        if piece.startswith("\x1b]"):
            style["link"] = re.split("[;\x07\x1b]", piece)[3]
        elif piece in ("\x1b[m", "\x1b[0m"):
            style = {"link": style.get("link")}
        elif piece.startswith("\x1b["):
            for code in re.findall(r"[345]8;5;\d+|[345]8;2;\d+;\d+;\d+|[\d:]+", piece):
                slot = {"22": "1", "4:3": "u"}.get(code, code[0])
                style[slot] = None if code in ("22", "39") else code
        style = {slot: value for slot, value in style.items() if value}
        if not piece.startswith("\x1b"):
            result += [(char, dict(style)) for char in piece if char not in " \n"]
    return result, style


@pytest.mark.parametrize("code", ["31", "1;38;5;208", "48;2;0;0;0", "38:2::1:2:3", "4:3;58;5;9"])
def test_a_colour_is_closed_and_reopened_at_a_line_end(code):
    on = f"\x1b[{code}m"
    assert wrap(f"{on}ab cd\x1b[0m e", 4, pad=True) == [f"{on}ab\x1b[0m  ", f"{on}cd\x1b[0m e"]


def test_a_link_is_reopened_after_the_prefix():
    expected = f"> {LINK}ab{UNLINK}\n> {LINK}cd{UNLINK}\n"
    assert_sets(f"> {LINK}ab cd{UNLINK}\n", 5, expected)


def test_words_are_styled_too():
    assert justify(["\x1b[1ma", "b"], 2) == ["\x1b[1ma\x1b[0m ", "\x1b[1mb\x1b[0m "]
    assert justify(["\x1b[41m ok \x1b[0m"], 5) == ["\x1b[41m ok \x1b[0m "]


def test_a_style_outlives_its_paragraph():
    expected = "\x1b[31ma\x1b[0m\n\n\x1b[31m| b |\x1b[0m\n\n\x1b[31mc\x1b[0m d\n"
    assert_sets("\x1b[31ma\n\n| b |\n\nc\x1b[0m d\n", 9, expected)


def test_a_coloured_marker_repeats_in_its_colour():
    marker = "\x1b[2m>\x1b[0m "
    assert_sets(f"{marker}ab cd\n", 5, f"{marker}ab\n{marker}cd\n")


def test_setting_wider_removes_what_setting_narrower_added():
    text = f"a \x1b[1mb {LINK}c d{UNLINK} e\x1b[0m f"
    assert fill(fill(text, 1), 72) == text


def test_the_state_carried_is_bounded():
    text = " ".join(f"\x1b[38;5;{n % 256}m\x1b[{n}mword" for n in range(200, 2200))
    assert max(map(len, wrap(text, 4))) < 60


@pytest.mark.parametrize("broken", ["\x1b]8;;http://a", "\x1b[31;", "\x1b"])
def test_an_unterminated_escape_swallows_no_text(broken):
    assert wrap(f"{broken} one two", 3) == [broken, "one", "two"]


@given(world_text, widths, st.data())
def test_colour_changes_no_layout_and_each_line_stands_alone(text, width, data):
    options = data.draw(st.sampled_from([{}, {"long_words": "break"}, {"spread": "balanced"}]))
    styled = data.draw(coloured(text))
    lines = wrap(styled, width, **options)
    assert list(map(shown, lines)) == wrap(text, width, **options)
    assert [cell for line in lines for cell in painted(line)[0]] == painted(styled)[0]
    assert not any(painted(line)[1] for line in lines)


@given(world_text.flatmap(coloured), widths)
def test_escapes_do_not_pile_up(text, width):
    once = reflow(text, width, syntax="paragraphs")
    assert reflow(once, width, syntax="paragraphs") == once


@pytest.mark.parametrize(
    "escape",
    ["\x1b[2 q", "\x1b7", "\x1b#8", "\x1b F", "\x1b^a b\x1b\\", "\x1bXa b\x1b\\", "r\b", "_\b"],
)
def test_every_escape_takes_no_width_and_is_never_cut(escape):
    assert wrap(f"{escape}red fox ran", 8) == [f"{escape}red  fox", "ran"]
    assert "".join(wrap(f"a{escape}red", 1, long_words="break")) == f"a{escape}red"


def test_an_overstruck_letter_stays_whole():
    assert wrap("r\bre\bed\bd", 2, long_words="break") == ["r\bre\be", "d\bd"]
