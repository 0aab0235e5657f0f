"""The lines of a comment that are for a program, though they could pass for prose."""

from justly.patterns import lazy

# How such a line starts. No other line may come to start so.
DIRECTIVE = r"""(?x:
      (?: noqa | nosec | nolint | NOLINT[A-Z]{0,9} | noinspection | shellcheck | eslint | jshint
        | prettier | clang-format | swiftlint | ktlint | stylelint
        | ReSharper \s++ (?:disable|restore)
      ) (?![\w'’])
    | (?: type | pylint | mypy | pyright | ruff | flake8 | fmt | isort | pragma | vim? | MARK ):
    | -\*- | \+[a-z][\w:=/.-]*+(?!\+)
    | [\w$./]{1,40}+ [-:] (?!(?<=re-)) [\w:-]{0,40}?       # tool-ignore
      (?:ignore|disable|enable|suppress|expect|nocheck|fixme) (?![\w'’])
    | [a-z]\w{1,40}+ :[a-z][\w-]{1,40}+ (?![^\s:=])             # tool:directive
    | [a-z]\w{1,40}+ \s++ (?:ignore|disable|enable)           # tool ignore next
      (?:-[a-z]|\s++(?:next|else|if|file|start|stop)\b)
    | (?:end)?region (?:$|[ ]++[A-Z])
)"""
_FOR_A_PROGRAM = lazy(
    rf"""(?x)
      (?:.*(?:\#|//)[ \t]*+)? {DIRECTIVE}
    | [a-z]\w++ [ ] (?:ignore|disable|enable) (?:[ ]\S++){{0,2}} (?:[ ]--.*|[ ]\*/)?$(?<![.,])
    | (?i:falls?[ -]?thr(?:ough|u)) \W*+$
    | .*-\*-.*-\*- | .*DO[ ]NOT[ ]EDIT | .*\{{[{{%].*[}}%]\}}$
    | [a-z]++(?>(?:-[a-z]++)+) :[ ]? [\w.]++$                 # swift-tools-version:5.9
    | \[[^\[\]]++\]:[ ]++\S++$                               # a link definition
    | [Rr]ef(?:s|erence)?[.:][ ]++\w++://\S++$               # or a reference
    | (?:\([cC]\)[ ][0-9]{{4}} | (?:Portions[ ])?Copyright[ ]
      | All[ ][Rr]ights[ ][Rr]eserved\.?$)
    """
)

# What opens a block of code in documentation, and what then closes it.
_CODE_BLOCKS = (
    (lazy(r"(?i)<pre\b(?!.*</pre>)"), "(?i)</pre>"),
    (lazy(r"(?i)<(?:code|table|example)\b[^<>]*>$"), "(?i)</(?:code|table|example)>"),
    (lazy(r"<!\[CDATA\[(?!.*\]\]>)"), r"\]\]>"),
    (
        lazy(r"(?<!\{)[@\\](?:code|verbatim|dot|msc|startuml|f\[)(?!\w)(?!.*[@\\](?:end|f\]))"),
        r"[@\\](?:end|f\])",
    ),
    (lazy(r"^\\b$"), "^$"),  # click does not wrap the paragraph below this
    (lazy(r"^/// \w+$"), "^///$"),  # a script's metadata, by PEP 723
)
_MAY_OPEN_CODE = lazy(r"[<@\\]|^/// ")  # any of those; it is far quicker to search for
_CODE_IN_BRACES = lazy(r"\{@snippet\b|^\{@code$")

_LONGEST = 400  # characters; a longer line is prose, and some of these patterns are not linear


def is_for_a_program(text: str) -> bool:
    """Say whether a line of a comment is a directive or a notice."""
    return len(text) <= _LONGEST and bool(_FOR_A_PROGRAM.match(text))


def closer_of_code(text: str) -> str | None:
    """If a line opens a block of code, return the pattern that finds the end of that block."""
    if not _MAY_OPEN_CODE.search(text):
        return None
    return next((closer for opener, closer in _CODE_BLOCKS if opener.search(text)), None)


def braces_around_code(text: str) -> int:
    """Return how many braces a line leaves open, if it begins Javadoc's `{@snippet` or `{@code`."""
    if "{@" not in text or not _CODE_IN_BRACES.search(text):
        return 0
    return max(text.count("{") - text.count("}"), 0)
