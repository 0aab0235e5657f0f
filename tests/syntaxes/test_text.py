import pytest

from justly import reflow
from tests.support import ESCAPES, FOX, assert_sets, block, shown

WORDS = "one two six ten red fox"


@pytest.mark.parametrize(
    ("first", "rest"),
    [
        *[(marker, " " * len(marker)) for marker in ["- ", "* ", "+ ", "• ", "1. ", "12)  "]],
        *[(marker, " " * len(marker)) for marker in ["(a) ", "(iv) ", "2.1. ", "[3] ", "- [x] "]],
        *[(marker, marker) for marker in ["    ", "\t", ">", "> ", ">>> ", "> > ", "# ", "## "]],
        *[(marker, marker) for marker in ["// ", "/// ", "-- ", "; ", "% ", " * ", "  # > "]],
        ("> - ", ">   "),
        ("- > ", "  > "),
        ("// 1. - ", "//      "),
        ("-\t", " \t"),
        ("  -v, --verbose  ", " " * 17),
        ("  term   ", " " * 9),
    ],
)
def test_a_prefix_is_kept_and_continued(first, rest):
    width = len(first.expandtabs()) + 12
    assert_sets(f"{first}{WORDS}\n", width, f"{first}one  two six\n{rest}ten red fox\n")


def test_tabs_follow_tabsize():
    assert_sets(f"\t{WORDS}\n", 14, "\tone  two six\n\tten red fox\n", tabsize=2)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("  a) one\n  two six ten red", "  a) one   two\n  six ten red"),
        ("- one\nTwo six", "- one\nTwo six"),
        ("steps\n2. one\n3. two", "steps\n2. one\n3. two"),
        ("J. R. Smith ran far", "J.   R.  Smith\nran far"),
        *[(f"a\n{mark * 8}\nb b\nc", f"a\n{mark * 8}\nb b c") for mark in "-=*_~#+^/%;"],
        ("a\n\f\nb b\nc", "a\n\f\nb b c"),
        ("\u3000一\n\u3000二", "\u3000一\n\u3000二"),
        ("***\n*a b*\n*c d*", "***\n*a b* *c d*"),
        ("Notes\n\n * one\n * two", "Notes\n\n * one\n * two"),
        (" * one\n   two\n * six", " * one\n   two\n * six"),
        ("# one\n# TODO two\n# six", "# one\n# TODO two six"),
    ],
)
def test_paragraphs_end_where_a_reader_sees_them_end(source, expected):
    assert_sets(source + "\n", 14, expected + "\n")


def test_a_paragraph_keeps_its_lines_when_one_line_would_swallow_the_next():
    assert_sets("  one a\n  two\nsix\n", 72, "  one a\n  two\nsix\n")


@pytest.mark.parametrize("word", ["12.", "-", ">", "#", "(a)", "*", "```", "|", "===", "$", "To:"])
def test_no_line_starts_with_what_would_read_as_a_marker(word):
    assert_sets(f"aaaa bbbb cccc {word} d", 14, f"aaaa      bbbb\ncccc {word} d")


@pytest.mark.parametrize(
    "text",
    [
        "one  two six ten\nred fox",
        "one   two  six\nten red  fox",
        "one two six.  Ten\nred fox",
        "one   two   six\nten  red fox  \n",
    ],
)
def test_stray_spaces_are_still_prose(text):
    assert reflow(text, 72).lower().replace(".", "").strip() == WORDS


def test_an_edited_justified_paragraph_is_set_again():
    edited = reflow(f"{FOX} {FOX}", 22).replace("stone", "very grey stone", 1)
    assert reflow(edited, 200) == " ".join(edited.split())


LEFT_ALONE = {
    "fence": f"```text\n{FOX}\n\n{FOX}\n```",
    "fence in an item": f"- ~~~\n  {FOX}\n  ~~~",
    "fence in a quote": f"> ````\n> ```\n> {FOX}\n> ````",
    "unclosed fence": f"```\n{FOX}",
    "shell": f"$ cat file\n{FOX}",
    "host prompt": f"me@box:~$ cat file\n{FOX}",
    "python": f">>> print(text)\n{FOX}\n>>> import os\n>>> import sys",
    "imports": "import os\nimport sys\nfrom a import b",
    "function": "def total(items):\n    count = 0\n\n    for item in items:\n        count += item",
    "c": "int main(void) {\n    return puts(greeting);\n}",
    "loop": "for f in *.txt; do\n    echo a very long line here\ndone",
    "json": '{\n  "a": 1,\n  "b": "a long string of text"\n}',
    "query": "Try:\n\n  SELECT name FROM files\n  WHERE size > 10;",
    "traceback": 'Traceback (most recent call last):\n  File "a.py", line 1\nError: a long cause',
    "log": "2026-01-01 12:00 started\n2026-01-01 12:01 ready",
    "addresses": "http://a.b/c\n/d/e",
    "commands": "    git clone somewhere\n    cd there",
    "example": "Type:\n\n    frobnicate all of the widgets\n    then some more",
    "literal": f"So::\n\n  Any text at all, {FOX}.",
    "directive": f".. code:: text\n\n   Any text, {FOX}.",
    "bars": "| a | b  |\n|---|----|\n| 1 | 22 |",
    "bare bars": "name | size of it\none | a very large one",
    "columns": "name    size   kind\nfirst   1      a plain file\nsecond  22     a link",
    "figures": "apples        3\npears        12\nbananas     100",
    "tabs": "name\tsize\tkind\nfirst\t1\ta plain file of text",
    "ragged rows": "  PID  TTY    CMD\n    1  ?      init",
    "entry or prose": "-v  verbose\nand  then prose",
    "row, then item": "ab cd    12\n* ef     34",
    "row, then comment": "term   one\n# ab   two",
    "option, no term": "  -a b c d e f g h i j  k",
    "diffstat": " a.py      |  2 ++\n longer.py |  3 +++\n 2 files changed, 5 insertions(+)",
    "box": "+--------------------+\n| red fox ran over   |\n+--------------------+",
    "star box": "**********************\n* red fox  ran over  *\n**********************",
    "drawn box": "┌────────────────────┐\n│ red fox ran over   │\n└────────────────────┘",
    "rule": "* * * * * * * * * * * * * * * * * * * *",
    "heading": "A title that is wider than the page\n~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "running head": "LS(1)         User Commands         LS(1)",
    "headers": f"From: a@example.org\nSubject: {FOX}\n {FOX}\nOdd-Name: {FOX}",
    "commit": f"commit {'a1' * 20}\nAuthor: A <a@example.org>\nDate:   Thu Dec 3 10:12:00 2026",
    "trailers": "Done.\nSigned-off-by: Support desk <desk@example.org>\nReviewed-by: Build team",
    "fields": "colour: dark red and grey\nsize: quite large",
    "signature": f"-- \nSupport desk\nRoom 4\n\n{FOX}",
    "diff": f"diff --git a/x b/x\n@@ -1 +1 @@\n {FOX}\n \n-{FOX}\n+{FOX}",
    "usage": "usage: tool [options] some input\n       tool more",
    "link": "[home]: https://example.org/ the home page\n[away]: elsewhere",
    "switched off": f"# justly: off\n{FOX}\n\n{FOX}\n# justly: on is said here, at length",
    "no room": "> " * 10 + FOX,
}


@pytest.mark.parametrize("text", LEFT_ALONE.values(), ids=LEFT_ALONE)
def test_what_is_not_prose_is_left_alone(text):
    assert reflow(text + "\n", 16) == text + "\n"


ENDLESS = ("unclosed fence", "signature")


@pytest.mark.parametrize("name", [name for name in LEFT_ALONE if name not in ENDLESS])
def test_prose_resumes_afterwards(name):
    assert reflow(f"{LEFT_ALONE[name]}\n\none two\nsix\n", 16).endswith("\n\none two six\n")


@pytest.mark.parametrize(
    "text",
    [
        "Call open() before read() if the file exists, and close it afterwards.",
        "Use `f(x)` or `g[y] = z` here",
        "make sure that the file exists",
        "see https://example.org/?a=1&b=2&c=3 for the tides",
    ],
)
def test_prose_that_mentions_code_is_set(text):
    lines = reflow(text, 20, align="left").splitlines()
    assert " ".join(lines) == text
    assert all(len(line) <= 20 or " " not in line for line in lines)


def test_prose_that_is_set_like_a_script_does_not_change_how_the_rest_is_read():
    assert_sets("make it make do\n\n  a a\n  b\n", 7, "make it\nmake do\n\n  a a b\n")


def test_a_marker_is_seen_after_any_line_end():
    assert_sets("a\n\r# b b\n# c\n", 72, "a\n\r# b b c\n")


def test_a_later_hanging_line_does_not_turn_a_comment_into_a_list():
    assert_sets(" * a b c d\n10. e f g", 7, " * a  b\n * c d\n10. e f\n    g")


def test_a_quote_without_a_space_keeps_its_depth():
    assert_sets(">it is a bbbbb >=c", 14, ">it    is    a\n>bbbbb >=c")


def test_coloured_help_hangs_like_plain_help():
    source = f"  \x1b[1m-q\x1b[0m   {WORDS}\n  \x1b[1m-v\x1b[0m   more\n"
    assert shown(reflow(source, 19)) == block("""
        |  -q   one  two six
        |       ten red fox
        |  -v   more
        """).replace("|", "")


def test_quotes_nest_to_any_depth():
    assert reflow("> " * 400 + "a  b", 999) == "> " * 400 + "a b"
    assert reflow(">" * 5000 + " a  b", 9999) == ">" * 5000 + " a b"


@pytest.mark.parametrize("text", ["`one\n{}`two ten", "an{}`one two` ten"])
def test_a_colour_makes_no_code_span(text):
    plain, bold = (reflow(text.format(each), 7, join_all=True) for each in ("", "\x1b[1m"))
    assert ESCAPES.sub("", bold) == plain


def test_an_overstruck_backtick_makes_no_code_span():
    assert reflow("`\bone two` ten", 4, align="left") == "`\bone\ntwo`\nten"


def test_a_code_span_in_colour_is_not_broken():
    span = "\x1b[1m`two six`\x1b[0m"
    assert reflow(f"one {span}\n", 10) == f"one\n{span}\n"
