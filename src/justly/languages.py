"""The one table of syntaxes: what each is called, which files have it, and what reads it."""

import os
from typing import NamedTuple


class Language(NamedTuple):
    """A row of the table."""

    title: str
    module: str  # under `justly.document`: it has `read`, and may have `means_the_same`
    files: str = ""  # suffixes, and whole names
    strict: bool = True  # it has a grammar, so options that could change its meaning are refused


LANGUAGES = {
    "text": Language("plain text", "text.parser", strict=False),
    "paragraphs": Language("bare paragraphs", "paragraphs", strict=False),
    "markdown": Language("Markdown", "markdown.parser", ".md .markdown .mdx"),
    "rst": Language("reStructuredText", "rst.parser", ".rst .rest"),
    "latex": Language("LaTeX", "latex", ".tex .ltx"),
}


def syntax_for_name(path: str) -> str | None:
    """Return the syntax that the name of a file stands for, if any."""
    base = os.path.basename(path).lower()
    keys = {base, os.path.splitext(base)[1]}
    return next((name for name, row in LANGUAGES.items() if keys & {*row.files.split()}), None)
