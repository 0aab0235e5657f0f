"""What the words of a text are like, once its protected spans are masked."""

from collections.abc import Iterable
from enum import Enum
from functools import lru_cache

from justly.characters.scripts import CJK, DICTIONARY
from justly.document.markup import Hold, Span
from justly.patterns import lazy

# What stands for a span: code, an address or a formula; or a tag in braces or angle brackets.
QUOTED, TAG = "\ufffc", "\ufffb"

OPENERS = rf"""["'“‘„«‹(\[*_~¿¡{QUOTED}{TAG}]"""
CLOSERS = rf"""["'”’“»›)\]*_~{QUOTED}{TAG}]"""

_LEADING = "a an and as at by for from in is of on or the to with"
_VERBS = "are be can have was will"
_OTHERS = "all but he his if it its not she so that their they this we when which who you"

# English words with which no author ends a line.
LEADING_WORDS = frozenset(_LEADING.split())
# With those, they hold its sentences together.
SMALL_WORDS = LEADING_WORDS | frozenset(f"{_VERBS} {_OTHERS}".split())


class Token(Enum):
    """What can stand between two spaces."""

    WORD = 0  # letters, with ordinary punctuation
    NAME = 1  # what prose may mention: a number, a path, an identifier, a span or a dash
    CODE = 2  # what it hardly ever holds


_WORD = lazy(
    rf"""(?x)
      {OPENERS}*+ (?![a-z]++[A-Z]) [^\W\d_]++ (?:(?:[-'’/~]|--+) [^\W\d_]++)* (?:\(s\))?
      (?>(?:{CLOSERS}|[-.,;:!?])*)
    | [^=;{{}}<>|\\$]*? [^\x00-\xbf\u2000-\u2bff\ufe00-\uffff] [^={{}}<>|\\$]*+   # other scripts
    """
)
_CODE = lazy(
    rf"""(?x)
      [={{}}|\\] | (?<![-=])> | <(?!-) | ;(?!$) | && | \$[({{A-Za-z]
    | \w\((?!\)) | \w\[(?!\^)          # a call with arguments, or an index
    | ^--?[a-zA-Z] | ^{TAG}[,;]?$
    """
)
_UNSPACED = lazy(f"[{CJK}{DICTIONARY}]{{1,4}}")  # which is about a word
_OPENS_TAG = lazy(r"\{[^@]|<(?!c>|code>|tt>|see |a |\w*ref )")
_ADDRESS = lazy(
    r"\]\([^()\s]*+\)|\]\[[^\[\]\s]*+\]|<?\b[a-z]{2,9}://[^\s()]*[^\s().,;:]|&\w++;|</?[a-z]{1,12}>"
)


@lru_cache(maxsize=1 << 14)
def kind_of(token: str) -> Token:
    """Say what a token of masked text is."""
    if _WORD.fullmatch(token):
        return Token.WORD
    return Token.CODE if _CODE.search(token) else Token.NAME


def count_tokens(text: str) -> tuple[int, int, int, int]:
    """Return how many tokens `text` has, and how many are words, code, and small words."""
    tokens = text.split()
    kinds = list(map(kind_of, tokens))
    small = sum(map(SMALL_WORDS.__contains__, tokens))
    return len(tokens), kinds.count(Token.WORD), kinds.count(Token.CODE), small


def masked(text: str, spans: Iterable[tuple[Span, Hold]]) -> list[str | None]:
    """Return the lines of `text` with a character for each span or address.

    A line that starts inside a span is None, and its words are on the line above. Scripts that have
    no spaces are given some.
    """
    parts, done, within = list[str](), 0, list[int]()
    for (start, stop), _ in spans:
        mask = TAG if _OPENS_TAG.match(text, start, stop) else QUOTED
        parts += text[done:start], mask
        done = stop
        if ends := text.count("\n", start, stop):
            within += [len(parts)] * ends
    parts.append(text[done:])
    shown = _ADDRESS.sub(QUOTED, "".join(parts))
    lines: list[str | None] = [
        *(shown if shown.isascii() else _UNSPACED.sub(r" \g<0>", shown)).split("\n")
    ]
    row = seen = 0
    for count, index in enumerate(within, 1):
        row, seen = row + sum(part.count("\n") for part in parts[seen:index]), index
        lines.insert(row + count, None)
    return lines
