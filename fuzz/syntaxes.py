"""The fuzz targets for the syntaxes that have a grammar, the settings, the cache and `layout`."""

import ast
import io
import re
import tempfile
import tokenize
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from docutils.core import publish_doctree
from docutils.nodes import Element
from targets import PROSE, spell

import justly
from justly.characters.escapes import visible
from justly.cli import settings as reader
from justly.cli.cache import read_keys
from justly.cli.settings_files import SettingsError

RST = [
    *["- ", "#. ", "1. ", "A. ", ":a: ", ".. ", ".. note:: ", ".. [1] ", "::", "``", "`", "*", "|"],
    *["   ", "\t", "====", "`_", ":sub:`", "\\", "-- ", ">>> ", "漢", "<a>", "-v  "],
]
LATEX = [
    *["\\item ", "\\begin{a}", "\\end{a}", "\\begin{quote}", "%", "\\%", "$", "$$", "\\[", "\\]"],
    *["{", "}", "\\emph{", "\\a", "\\\\", "\\", "&", "\\verb|", "|"],
]
COMMIT = ["#", "; ", "Fixes: ", "a: ", "---", "* a:", "amend! ", "- ", "  ", "%", "well-"]
COMMENT = ["- ", "@param ", ":a b: ", "a: ", "<pre>", "`", "{@a ", "}", "\\", ">>> ", "= ", "    "]
PYTHON = [*COMMENT, "\n# ", "\n# ", "\n# ", '"""', '"""\n', "\nx = ", "Args:\n    "]
C_LIKE = [*COMMENT, "\n// ", "\n// ", "\n/// ", "\n/* ", "\n * ", "*/", "\n/** ", '"', ";"]
SETTINGS = [
    *["width", "align", "pad", "lines", "include", "exclude", "files", "[[overrides]]\n", " = "],
    *[
        " = ",
        '"',
        '"left"',
        '"auto"',
        '"1-2"',
        '["',
        '"]',
        "[",
        "]",
        "8",
        "true",
        "{",
        "}",
        "\n",
        "!",
    ],
]
MIXED = [
    *["The ", "the ", ". ", ".\n", ":\n", "Note: ", "x = ", "f(a)", "% ", ":::", "@a ", "`", "$ "],
    *["[a b](c)", "--a ", "{", "}", "<br>", "  ", "- ", "import ", "(a) ", "[^1]: ", "漢字。"],
]
SENTENCES = [
    ". ",
    ". ",
    "? ",
    "The ",
    "R",
    "e.g",
    "Dr",
    '"',
    ")",
    "[",
    "](a)",
    "`",
    "1",
    "- ",
    "。",
    "漢",
]
TYPE = ["|", "|", "שלום", "حق", "(", ")", "12", "—", "\u2003", "\u2067", "\u2069", "\u202e"]
LAYOUT = ["\x1b[1m", "\x1b[0m", "漢字", "。", "\xad", "\t", "well-known", "\u0301", "\u200b", "🇳🇴"]
LAYOUT_OPTIONS: list[dict[str, Any]] = [
    {"optimal": True},
    {"hyphenate": "en"},
    {"long_words": "break"},
    {"whitespace": "keep"},
    {"whitespace": "lines"},
    {"max_lines": 2},
    {"align": "center"},
]


def _set(data: bytes, pieces: Sequence[str], syntax: str, start: str = "") -> tuple[str, str]:
    """Return a text and its result, which must have the same letters and be stable."""
    width, choice, text = spell(data.replace(b"\x1b", b""), [*PROSE, *PROSE, *pieces])
    justifier = justly.Justifier(width, syntax=syntax, optimal=choice % 4 == 0)
    text = start + text
    once = justifier.reflow(text)
    assert re.findall(r"\w", once) == re.findall(r"\w", text), (justifier, text)
    assert justifier.reflow(once) == once, (justifier, text)
    return text, once


def rst(data: bytes) -> None:
    """reStructuredText has the tree that it had."""

    def tree(text: str) -> list[str]:
        quiet = {"report_level": 5, "halt_level": 5, "file_insertion_enabled": False}
        found = publish_doctree(text, settings_overrides=quiet)
        return [node.tagname for node in found.findall(Element)]

    text, once = _set(data, RST, "rst", "Title\n=====\n\nText.\n\n")
    assert text == once or tree(once) == tree(text), text


def latex(data: bytes) -> None:
    """LaTeX keeps its tokens, and its comments keep their ends."""
    text, once = _set(data, LATEX, "latex")
    assert once.split() == text.split(), text
    if "\\verb" not in text and "\\" not in text:
        assert re.findall("%[^\r\n]*", once) == re.findall("%[^\r\n]*", text), text


def commit(data: bytes) -> None:
    """A message gains no line that git would drop."""
    text, once = _set(data, COMMIT, "commit", "Subject\n\n")
    assert re.findall("(?<![^\r\n])[#;%][^\r\n]*", once) == re.findall(
        "(?<![^\r\n])[#;%][^\r\n]*", text
    ), text


def python(data: bytes) -> None:
    """Python keeps its tokens, but for comments and whitespace."""
    text, once = _set(data, PYTHON, "python", '"""A.\n\n' if data[1:2] < b"@" else "# ")
    if once != text:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(once)
        old, new = (
            tokenize.generate_tokens(io.StringIO(each, None).readline) for each in (text, once)
        )
        kept = [
            [
                token.string.split()
                for token in tokens
                if token.type not in (tokenize.COMMENT, tokenize.NL)
            ]
            for tokens in (old, new)
        ]
        assert kept[0] == kept[1], text


def code(data: bytes) -> None:
    """The languages that tree-sitter reads keep their code, as a plain lexer sees it."""
    syntax = ["c", "go", "java", "javascript", "rust"][len(data) % 5]
    text, once = _set(data, C_LIKE, syntax, "// ")
    if not re.search("[\"'`\r]|/\\*.*/\\*", text, re.S):
        old, new = (
            re.sub(r"(?s)//(?:\\\n|[^\n])*|/\*.*?(?:\*/|\Z)", " ", each).split()
            for each in (text, once)
        )
        assert old == new or "\\\n" in text, (syntax, text)


def settings(data: bytes) -> None:
    """Settings are read, or refused with the name of their file."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "justly.toml").write_text(spell(data, SETTINGS)[2], "utf-8")
        try:
            found = reader.nearest.__wrapped__(folder)
        except SettingsError as error:
            assert error.path.endswith("justly.toml")
        else:
            assert "width" not in found.options or found.options_for(f"{folder}/a.md")["width"] > 0


def layout(data: bytes) -> None:
    """Its lines are those of `wrap`, and its pieces are their sources, in cells and in a font."""
    width, choice, text = spell(data.replace(b"\x1b", b"").replace(b"\b", b""), PROSE + LAYOUT)
    options = {
        key: value
        for bit, each in enumerate(LAYOUT_OPTIONS)
        if choice >> bit & 1
        for key, value in each.items()
    }
    lines = justly.layout(text, width, **options)
    assert [line.text for line in lines] == justly.wrap(text, width, **options), (options, text)
    lines += justly.layout(
        text, [width * 3.5, 9.0, 40.0], measure=lambda piece: len(piece) ** 0.9, **options
    )
    for piece in (piece for line in lines for piece in line.pieces if piece.start < piece.end):
        source, shown = (
            re.sub("[ \t\r\n\xad\u200b-]", "", each)
            for each in (visible(text[piece.start : piece.end]), piece.text)
        )
        assert source == shown, (width, options, text)


def prose(data: bytes) -> None:
    """Whatever the prose tests decide, Markdown and comments keep their words and are stable."""
    width, choice, text = spell(data.replace(b"\x1b", b""), [*PROSE, *MIXED])
    syntax = "python" if choice & 1 else "markdown"
    if syntax == "python":
        text = "".join(f"# {line}\n" for line in re.split("[\r\n]+", text))
    justifier = justly.Justifier(width, syntax=syntax, align="left" if choice & 2 else "justify")
    once = justifier.reflow(text)
    assert re.findall(r"\w", once) == re.findall(r"\w", text), (justifier, text)
    assert syntax == "python" or justifier.reflow(once) == once, (justifier, text)


def sentences(data: bytes) -> None:
    """A sentence to a line keeps the words, and a second run changes nothing."""
    width, choice, text = spell(data.replace(b"\x1b", b""), [*PROSE, *SENTENCES])
    syntax = ["markdown", "paragraphs", "latex", "rst"][choice % 4]
    justifier = justly.Justifier(
        None if choice & 4 else width, syntax=syntax, sentences=True, keep_links=bool(choice & 8)
    )
    once = justifier.reflow(text)
    assert "".join(once.split()) == "".join(text.split()) or ">" in text, (justifier, text)
    assert justifier.reflow(once) == once, (justifier, text)


def runs(data: bytes) -> None:
    """Pieces in several fonts and directions cover their source, in order, within the limits."""
    width, choice, text = spell(
        data.replace(b"\x1b", b"").replace(b"\b", b""), PROSE + LAYOUT + TYPE
    )
    fonts = (lambda piece: len(piece) ** 0.9), (lambda piece: 2.0 * len(piece))
    parts = [(part, fonts[index % 2]) for index, part in enumerate(text.split("|"))]
    options: dict[str, Any] = {"min_gap": 0.5, "tracking": (-0.05, 0.2)}
    options["direction"] = [None, "ltr", "rtl", "auto"][len(data) % 4]
    for bit, each in enumerate(LAYOUT_OPTIONS[:-1]):
        options |= each if choice >> bit & 1 else {}
    text, done = text.replace("|", ""), 0
    for piece in (
        piece for line in justly.layout(parts, width + 4.5, **options) for piece in line.pieces
    ):
        source, shown = (
            re.sub(r"[\s\xad\u200b-]", "", each)
            for each in (visible(text[piece.start : piece.end]), piece.text)
        )
        assert source == shown or piece.start == piece.end, (width, options, text)
        assert done <= piece.start <= piece.end and -0.05 <= piece.tracking <= 0.2, (
            width,
            options,
            text,
        )
        done = piece.end


def cache(data: bytes) -> None:
    """Any bytes are read as whole keys that the file holds."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        keys = read_keys(file.name)
    assert {*map(len, keys)} <= {16}
    assert data.startswith(b"".join(keys))


TARGETS: dict[str, Callable[[bytes], None]] = {
    target.__name__: target
    for target in (
        rst,
        latex,
        commit,
        python,
        code,
        settings,
        layout,
        prose,
        sentences,
        runs,
        cache,
    )
}
