import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from justly import JustlyError, reflow
from justly.document import regions
from tests.strategies import markdown_soup
from tests.support import FOX, assert_sets


def rendered(text):
    parts = re.split(r"(<code.*?</code>)", MarkdownIt().enable("table").render(text), flags=re.S)
    return [
        part if index % 2 else re.sub(r"[ \t\n]+", " ", part) for index, part in enumerate(parts)
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("one two\nsix ten red", "one  two six\nten red"),
        ("So we\ngo \a\a\aby\nthe sea.", "So  we go \a\a\aby\nthe sea."),  # a bell takes no room
        ("> 1. one two six", "> 1. one two\n>    six"),
        ("> one\ntwo six ten", "> one    two\n> six ten"),
        ("- [ ] one two", "- [ ] one\n      two"),
        ("one\ntwo  \nsix\nten\\\nred", "one two  \nsix ten\\\nred"),
        ("a `b  c` d e f", "a `b  c` d e\nf"),
        ("Aaaa b 漢漢 ? )\n漢。", "Aaaa       b\n漢漢 ? )\n漢。"),
        ("漢字漢字漢. .)  \n漢", "漢字漢字漢.\n.)  \n漢"),
        ("\x1b[1mone two six ten", "\x1b[1mone  two six\nten"),
        (" `a\n b`", " `a\n b`"),
        (">- > one two six", ">- > one two\n>   > six"),
        ("`a\nb` c", "`a b` c"),
        ('[a b](<c d> "e f") g', '[a b](<c d> "e f")\ng'),
        ("so $a + b + c$ ok", "so\n$a + b + c$\nok"),
        ("Aaaa bbbb cc\\ d.", "Aaaa    bbbb\ncc\\ d."),
        ("aaaa bbbb cc 1. d", "aaaa    bbbb\ncc 1. d"),
        ("> [!NOTE]\n> one\n> two", "> [!NOTE]\n> one two"),
        ("a\nb\n[^1]: one\ntwo", "a b\n[^1]: one\ntwo"),
        ("今日は晴れだ。明日\nは雨", "今日は晴れだ。明日\nは雨"),
        ("one two six ten\r\n", "one  two six\r\nten\r\n"),
    ],
)
def test_paragraph_text_is_set(source, expected):
    assert_sets(source, 12, expected, syntax="markdown")


@pytest.mark.parametrize(
    "text",
    [
        f"---\ntitle: {FOX}\n\nmore: {FOX}\n---",
        f"+++\ntitle = '{FOX}'\n+++",
        f"# {FOX}",
        f"{FOX}\n===",
        f"    {FOX}",
        f"```\n{FOX}\n```",
        f"a | b\n--|--\n{FOX} | c",
        f"<div>\n{FOX}\n</div>",
        f"<td><pre>\n\n{FOX}\n</pre>",
        f"$$\n{FOX}\n\n- {FOX}\n$$",
        f"[a]: /url '{FOX}'",
        f"[a]: {FOX}",
        f"<!-- justly: off -->\n\n{FOX}\n\n<!-- justly: on -->",
        "`a  b\n|c`",
        "|\n*\na",
        f"\x1b[1m {FOX}",
        f"{FOX} \x1b]<b c='d e'>\x07",
        f"{FOX} \x1b]`a\nb`\x07",
        f"{FOX}\x1b]0;a title\x07",
        "a <!--`<!-->`  `",
        "*** incomprehensible",
        "> " * 50 + FOX,
    ],
)
def test_everything_else_survives(text):
    assert reflow(text + "\n", 12, syntax="markdown") == text + "\n"


def test_split_only_keeps_every_line_end():
    expected = "a\none  two six\nten\n"
    assert_sets("a\none two six ten\n", 12, expected, syntax="markdown", split_only=True)


@given(markdown_soup, st.integers(1, 30))
def test_any_document_renders_as_before_and_is_stable(text, width):
    once = reflow(text, width, syntax="markdown")
    assert rendered(once) == rendered(text)
    assert reflow(once, width, syntax="markdown") == once


def test_a_document_has_a_size_limit(monkeypatch):
    monkeypatch.setattr(regions, "MAX_SIZE", 100)
    with pytest.raises(JustlyError, match="Markdown document is over the limit"):
        reflow("a\n\n" * 50, syntax="markdown")
