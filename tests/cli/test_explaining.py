"""`--explain`, and the files that are left because justly cannot read them."""

import re

import pytest

from tests.cli.test_settings import make
from tests.support import FOX, assert_refused, run

CODE = "boats = count(north, south, east, west)"


def test_each_paragraph_that_stays_too_wide_is_named_with_its_reason(tmp_path):
    text = f"{FOX}\n\n{CODE}\n{CODE}\n\nSee {'x' * 40} now.\n\n```\n{FOX}\n```\n\na = 1\n"
    make(tmp_path, {"a.md": text, "b.md": f"<!-- justly: off -->\n\n{FOX}\n"})
    done = run("--explain", "-w", 30, ".", cwd=tmp_path)
    assert (done.returncode, done.stderr, (tmp_path / "a.md").read_text()) == (0, b"", text)
    assert done.stdout.decode().splitlines() == [
        "a.md:3: it does not read as prose; if it is, pass --join-all",
        "a.md:6: it has a word, a link or a code span that is too wide, and cannot be broken",
        "b.md:3: 'justly: off' protects it",
    ]


@pytest.mark.parametrize(
    ("syntax", "text", "said"),
    [
        ("text", f"a\n\n$ echo {FOX}\n", "3: it is a prompt"),
        ("python", f'"""{FOX}.\n\nA.\n"""\n', "1: it is a docstring's summary"),
        ("python", f"x = 1\n#{FOX}\n", "2: no space follows its marker"),
        ("latex", f"{FOX} % a\n", "1: it has a comment"),
        ("rst", f"a\n\n{CODE}\n", "3: it does not read as prose"),
    ],
)
def test_every_syntax_gives_reasons(syntax, text, said):
    done = run("--explain", "-w", 30, "--syntax", syntax, given=text)
    assert done.stdout.decode().startswith(f"<stdin>:{said}")


@pytest.mark.parametrize("other", ["-i", "--check", "--diff"])
def test_it_is_a_mode_of_its_own(other):
    assert_refused(run("--explain", other, "a.md"), "--explain")


@pytest.mark.parametrize(
    ("name", "text"), [("a.py", "x = 1\ny = = 2\n"), ("a.js", "let a\nlet = = `(\n")]
)
def test_the_warning_for_a_file_that_cannot_be_parsed_names_the_line(name, text):
    done = run("--stdin-filename", name, given=text)
    assert done.stdout.decode() == text
    assert done.stderr.decode().startswith(f"justly: {name}:2: warning: this file cannot be read")


def test_a_docstring_of_one_line_is_explained():
    done = run(
        "--explain", "--syntax=python", "-w30", given=f'def f():\n    """The {"very " * 9}end."""\n'
    )
    assert done.stdout.startswith(b"<stdin>:2: it is a docstring's summary")


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (f"See {'x' * 40} now.\n", []),
        ("boats = count(north_quay, south_quay) + 1\n", []),
        ("See [the table of all the tides](t) now.\n", ["--syntax", "markdown", "--keep-links"]),
    ],
)
def test_the_flag_that_it_names_sets_the_paragraph(text, flags):
    said = run("--explain", "-w", 24, *flags, given=text).stdout.decode()
    named = re.search(r"; (--.*?) (?:would|may) ", said)[1].split()
    assert run("--explain", "-w", 24, *flags, *named, given=text).stdout == b""


def test_the_reason_outlives_a_second_reading():
    text = (
        "* Tide charts ( north berth ) (  one way to know the hour at which the boats can come in"
        " , but not who is there )\n"
        "    - Evening\thttps://tides.example.org/late\n"
        "    - Morning\thttps://tides-by-day.example.org/\n"
        "    - How to ask - https://tides.example.org/harbour-office/questions-to-ask\n"
        "    - does the office charge us more ? NO\n"
    )
    assert b":1: it looks like a table" in run("--explain", "-w", 60, given=text).stdout
