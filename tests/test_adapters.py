import argparse
import subprocess
import sys

import pytest
from rich.console import Console
from rich.panel import Panel
from rich.style import Style
from rich.table import Table
from rich.text import Text

from justly import wrap
from justly.adapters.argparse import HelpFormatter
from justly.adapters.rich import Justified
from tests.support import FOX, cells


def printed(renderable, width):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(renderable)
    return capture.get().splitlines()


def test_help_is_justified_and_measures_wide_text(monkeypatch):
    monkeypatch.setenv("COLUMNS", "42")
    parser = argparse.ArgumentParser("a", description=f"漢字 {FOX}", formatter_class=HelpFormatter)
    parser.add_argument("-q", help=f"\x1b[1mbold\x1b[0m {FOX}")
    lines = parser.format_help().splitlines()
    assert [cells(line) for line in lines if "漢" in line or "bold" in line] == [40, 40]


def test_rich_shows_what_wrap_gives():
    assert printed(Justified(f"[b] {FOX}", initial_indent="- "), 20) == wrap(
        f"[b] {FOX}", 20, initial_indent="- "
    )


def test_styles_links_and_metadata_survive():
    style = Style(bold=True, link="https://example.org", meta={"id": 1})
    text = Text.assemble("a ", ("under\xadstand it", style), " now")
    segments = Console(width=9).render(Justified(text, hyphenate="manual"))
    marked = [
        part.text
        for part in segments
        if part.style and part.style.meta == {"id": 1} and part.style.link
    ]
    assert marked == ["under-", "stand  it"]


def test_it_measures_itself_in_a_panel_and_a_table():
    assert printed(Panel.fit(Justified("red  fox")), 40)[1] == "│ red fox │"
    table = Table(show_header=False)
    table.add_row("a", Justified(FOX))
    assert printed(table, 28)[1:-1] == [
        f"│ {' a'[not n]} │ {line:20} │" for n, line in enumerate(wrap(FOX, 20))
    ]


def test_rich_is_imported_only_by_its_adapter():
    program = "import sys, justly.adapters.argparse; assert 'rich' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("width", range(1, 9))
def test_it_degrades_in_a_terminal_that_is_too_narrow(width):
    options = {"initial_indent": "- - ", "subsequent_indent": "    ", "long_words": "error"}
    lines = printed(Justified(FOX, max_lines=2, placeholder=" [more]", **options), width)
    assert len(lines) == 2
    assert "r" in lines[0]


def test_it_takes_no_width():
    with pytest.raises(TypeError, match="takes its width from rich"):
        Justified(FOX, width=20)


def test_it_measures_ambiguous_characters_as_it_sets_them():
    console = Console(width=40)
    measured = Justified("±± ±", ambiguous_width=2).__rich_measure__(console, console.options)
    assert (measured.minimum, measured.maximum) == (4, 7)
