"""The lines that are text to CommonMark and could pass for prose, but are markup to other tools.

A line that opens with a sign, such as `:::` or `%`, needs no pattern here: see `document.prose`.
"""

import re
from collections.abc import Sequence

from justly.document.lines import SourceLine
from justly.patterns import lazy

LINK_DEFINITION = lazy(r"\[(?>(?:[^\[\]\\]++|\\.)*)\]:", re.DOTALL)
FOOTNOTE_LABEL = lazy(r"\[\^[^\s\]]++\]:")
DESCRIPTION = lazy(r":[ \t]+(?=\S)")  # of a term in a definition list

# What begins an item of one of Pandoc's lists: a letter, a numeral or the label of an example.
_ITEM_LABEL = r"[a-z]|[ivx]{2,5}|[IVX]{2,5}|@[\w-]*+"
ITEM_MARKER = rf"(?:\((?:[0-9]{{1,9}}|[A-Z]|{_ITEM_LABEL})\)|(?:{_ITEM_LABEL})[.)])"
ITEM = lazy(rf"(?:{ITEM_MARKER}|\#[.)]|[A-Z](?:\)|\. ))[ \t]+(?=\S)")

# These words begin a line of markup, so no other line may start with one.
MARKUP_START = r"""(?x:
      \[![\w-]++\]                  # a callout, with any title
    | \*\[                          # an abbreviation
    | [\w-]{1,50}+::(?![^ \t\n])    # Dataview's field
    | \#                            # a heading, to Python-Markdown
    | %                             # a comment, to MyST
    | \\\[ | \\begin\{ | \\end\{    # maths
)"""
_MARKUP_LINE = lazy(
    rf"""(?x)
      {MARKUP_START}
    | (?: \{{.*\}}                  # shortcodes, tags of templates and attribute lists
        | </?[A-Za-z][\w.-]*+(?![:@+]).*>   # tags of HTML and JSX, if they leave no text
        | !\[\[.*\]\] | \^[\w-]+    # Obsidian's embeds and the names of blocks
        | \[TOC\] | \[\[_?(?:toc|TOC)_?\]\] | \[[ xX]\] | \\\]
      )$
    """
)
_TAGS = lazy(r"\{\{(?:(?!\{\{).)*?\}\}|\{[^{}]*+\}|<[^<>]*+>")
_DELIMITER_ROW = lazy(r"(?=.*[:|])[|: \t]*+-[-|: \t]*+$")  # of a table that only GitHub sees

_MARKUP = "it is markup to a site builder"
_FORMULA = "it is a formula"


class Extensions:
    """Finds the lines of each paragraph that keep to themselves."""

    def __init__(self) -> None:
        self._in_maths = False

    def reasons(self, body: Sequence[SourceLine]) -> list[str]:
        """Say of each line of the next paragraph why it is left alone, if it is."""
        rest = ""  # the reason for all the lines that remain
        if body[0].text.startswith(("\\[", "\\begin{")):
            rest = _FORMULA
        if any(_DELIMITER_ROW.match(line.text) for line in body):
            rest = "it is a table"
        reasons = []
        for line in body:
            text = line.text
            maths = self._in_maths or text.startswith("$$")
            if maths and text.count("$$") % 2 == 1:
                self._in_maths = not self._in_maths
            markup = is_markup(text) or FOOTNOTE_LABEL.fullmatch(text)
            if markup and text[0] == "<" and line.indented:  # to GitHub, HTML can begin lazily
                rest = _MARKUP
            if maths:
                reasons.append(_FORMULA)
            elif markup and not rest:
                reasons.append(_MARKUP)
            else:
                reasons.append(rest)
        return reasons


def is_markup(text: str) -> bool:
    """Say whether a line is only markup."""
    if not _MARKUP_LINE.match(text):
        return False
    return text[0] not in "{<" or not any(map(str.isalpha, _TAGS.sub("", text)))
