"""Telling blocks that are plainly code from prose.

The tests look at a block's words rather than at its line ends wherever they can, so that the
answer is the same at any width.
"""

import re
from collections.abc import Sequence

from justly.document.lines import Line
from justly.patterns import lazy

# Prose that mentions code has fewer signs than one in this many characters.
_DENSITY = 12

_SIGNS = r"=++>?|[{}]|(?<=\w)[(\[](?!s\)|[0-9]+[)\]])|&&|\|\|?|(?<=-)>|</|\$[({A-Z]|\\(?!\S)"
_QUOTED = r"`[^`]*+`|://\S*+"
_COMMANDS = "apt(?:-get)?|brew|cargo|cd|cmake|curl|docker|git|make|mkdir|npm|pip3?|python3?|sudo"
_KEYWORDS = "class|def|elif|else|except|export|for|from|if|import|return|try|while|with"

# A line of a log, of JSON, or of a list of addresses.
_RECORD = r'[0-9]{4}-[0-9]{2}-[0-9]{2}|"[^\s"]*+":(?!\S)|(?:[a-z]++:/)?/\S++(?![^\r\n])'

# Every test below needs one of these: a sign anywhere, or one of the words at the start.
_OPENER = rf"(?:{_COMMANDS}|{_KEYWORDS})\b"
HINT = rf"{_SIGNS}|(?<![^\r\n])(?:{_OPENER}|{_RECORD})"

_PART_OF_SIGN = lazy(r"[={}(\[&|<>$\\]")
_BLOCK_HEAD = rf"(?:{_KEYWORDS})\b(?:\s+\S+){{0,6}}(?::|;\s+do|;\s+then)"
_STATEMENT = lazy(
    rf"{_RECORD}|(?:{_COMMANDS}|import|export|return)\b|from \S+ import |@\w|(?:def|class) \w.*:$"
    r"|[\w.\[\]]+ +[-+*/|]?= |[\w.]+\(.*\)[;,]?$"
)


def is_code(lines: Sequence[Line]) -> bool:
    """Say whether lines that would form one paragraph are a program or shell commands."""
    text = "\n".join([line.text for line in lines])
    most_signs = len(_PART_OF_SIGN.findall(text))
    if not most_signs and not (text[0].islower() and re.match(_OPENER, text)):
        return False
    least_signs = (len(text) - sum(map(text.count, " \t\n"))) / _DENSITY
    return (
        (most_signs >= least_signs and _count_signs(text) >= least_signs)
        or bool(re.fullmatch(_BLOCK_HEAD, text))
        or (
            bool(re.match(rf"(?:{_COMMANDS})(?=\s)(?s:.*?)\s--?\w", text)) and not is_sentence(text)
        )
    )


def is_script(lines: Sequence[Line]) -> bool:
    """Say whether each of several lines is a statement or a record, as prose may be by chance."""
    return len(lines) > 1 and all(_STATEMENT.match(line.text) for line in lines)


def is_sentence(text: str) -> bool:
    """Say whether some word of `text` ends in a sentence's punctuation."""
    return bool(re.search(r"[^\W\d_][\"')”’]*+[.,!?][\"')”’]*+(?!\S)|[。，、]", text))


def is_python(lines: Sequence[Line]) -> bool:
    """Say whether what follows `>>>` was typed at Python's prompt, rather than quoted thrice."""
    text = " ".join([line.text for line in lines]).strip()
    prose = re.match(r"(?!import |from \S+ +import )(?:[\w'’,.:!?-]+\s+){3}|[^\x00-\x7f]", text)
    return bool(text) and (not prose or _count_signs(text) > 0)


def _count_signs(text: str) -> int:
    # A tick stands in for what is quoted, so that its neighbours cannot meet and form a sign.
    return len(re.findall(_SIGNS, re.sub(_QUOTED, "`", text)))


class Examples:
    """Follows the indented blocks that a colon, a directive or a line of code introduces."""

    def __init__(self) -> None:
        self.expected = False
        self._column = 0  # an example is indented past this
        self._certain = False  # it is one whatever it says

    def is_literal(self, line: Line) -> bool:
        """Take note of a block's first line, and say whether its place alone makes it code."""
        self.expected &= line.column >= self._column + 2
        return self.expected and self._certain

    def is_example(self, lines: Sequence[Line], adjoins: bool) -> bool:
        """Say whether `lines` are indented after a colon and read as no sentence does."""
        first = lines[0]
        if not self.expected or (adjoins and first.column < self._column + 4):
            return False
        capital = re.match(r"[A-Z](?![A-Z_])|[^\x00-\x7f]", first.text)
        return not capital and not is_sentence(" ".join([line.text for line in lines]))

    def follow_prose(self, lines: Sequence[Line]) -> None:
        """Take note of a paragraph. Two colons at its end are reStructuredText's mark of code."""
        last = lines[-1].text
        if last.endswith(":"):
            self._expect(lines[0].column, certain=last.endswith("::"))

    def follow_list(self) -> None:
        """Take note of an item or an option: the colon introduced a list, not an example."""
        self.expected = False

    def follow_fixed(self, line: Line) -> None:
        """Take note of a line that is left alone. A brace, or `.. code::`, introduces code."""
        if line.text.endswith("{") or (line.text.startswith(".. ") and "::" in line.text):
            self._expect(line.column, certain=True)

    def follow_code(self, lines: Sequence[Line], start: int) -> int:
        """Take note of code at `start`. Return how many lines it has, until one is outdented."""
        column, stop = lines[start].column, start
        while stop < len(lines) and lines[stop].column >= column:
            stop += 1
        self._expect(column, certain=True)
        return stop - start

    def _expect(self, column: int, certain: bool) -> None:
        self.expected, self._column, self._certain = True, column, certain
