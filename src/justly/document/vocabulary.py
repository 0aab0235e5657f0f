"""What the words and the punctuation of some text say of it. Both judges of prose ask here."""

from collections.abc import Iterable
from enum import Enum
from functools import lru_cache

from justly.characters.scripts import CJK, DICTIONARY
from justly.document.blocks import Hold, Span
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

_SENTENCE = lazy(r"[^\W\d_][\"')”’]*+[.,!?][\"')”’]*+(?!\S)|[。，、]")
_PLAIN_WORD = lazy(
    r"""(?x)
      (?<!\S) ["'(“‘_*]*+ [^\W\d_]++ (?:[-'’][^\W\d_]++)* ["')”’_*.,;:!?]*+ (?!\S)
    | [^\x00-\u052f\u2000-\u2bff\s]   # in most other scripts a character or two make a word
    """
)
_CAPITALISED = lazy(r"[A-Z][a-z]++")
_WORDS_TO_A_SMALL_ONE = 12  # at most; English prose has about 3

# Shares of words among all tokens: in a label's description, in prose, and in prose beyond doubt.
HALF, MOSTLY, NEARLY_ALL = 0.5, 0.6, 0.7

_FEWEST_WORDS = 10  # in which the share of small ones says anything
_OPENING = "\"'(“‘_*["

_CLOSERS = r"""["'”’“‘»«›‹)\]*_」』）】》〉 \xa0\u202f]"""
_CLOSES = lazy(
    rf"""(?x)
      (?: [.!?…:。．！？：।॥؟۔።։។။] {_CLOSERS}*+ (?:\[\^?\d++\])?  # with any footnote's mark
        | [-–—―] [ ]? ["'”’»]                                   # "But I--"
        | [」』]
      ) $
    """
)
_PAUSES = lazy(rf"(?:[,;–—，、；،؛]|--){_CLOSERS}*+$")
_ENDS_CLAUSE = lazy(
    r"[;；؛](?: ++(?:and|or|und|oder|et|ou|[yoeiи]|или))?$"
)  # as each does in a law or a resolution: "; and"
_THAI_OR_ITS_KIN = lazy(f"[{DICTIONARY}]")
_TAIL = 20  # characters, which hold all of a line's last punctuation


class Token(Enum):
    """What can stand between two spaces."""

    WORD = 0  # letters, with ordinary punctuation
    NAME = 1  # what prose may mention: a number, a path, an identifier, a span or a dash
    CODE = 2  # what it hardly ever holds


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


def is_sentence(text: str) -> bool:
    """Say whether some word of `text` ends in a sentence's punctuation."""
    return bool(_SENTENCE.search(text))


def is_wordy(text: str, share: float = MOSTLY) -> bool:
    """Say whether most of `text` is words of a human language."""
    return len(_PLAIN_WORD.findall(text)) >= share * len(text.split())


def starts_anew(text: str) -> bool:
    """Say whether a line starts as the middle of a sentence seldom does."""
    first = text.lstrip(_OPENING)[:1]
    return first.isupper() or (first.isascii() and not first.islower() and first != "-")


def is_running_prose(text: str) -> bool:
    """Say whether `text` is words, with the small ones that hold English sentences together."""
    words = len(text.split())
    small = sum(word in SMALL_WORDS for word in text.split())
    return words >= _FEWEST_WORDS and is_wordy(text) and small * _WORDS_TO_A_SMALL_ONE >= words


def is_capitalised_for_verse(above: str, below: str) -> bool:
    """Say whether a word that is no name has a capital at the start of a line, in mid-sentence."""
    word = _CAPITALISED.match(below.lstrip(_OPENING))
    small = word and word[0].lower() in SMALL_WORDS
    return bool(small) and above.rstrip("\"')”’_*")[-1:] not in ".!?:" and below[0] not in '"“(['


def breaks_off(text: str) -> bool:
    """Say whether a line ends on a word with which no author would end one."""
    return text.rpartition(" ")[2] in LEADING_WORDS


def closes(text: str) -> bool:
    """Say whether a line ends with a stop or a colon, in any script."""
    return bool(_CLOSES.search(text[-_TAIL:]))


def pauses(text: str) -> bool:
    """Say whether a line ends with a comma, a semicolon or a dash."""
    return bool(_PAUSES.search(text[-_TAIL:]))


def first_letter(text: str) -> str:
    """Return the first character of a line that is past any quotation marks and brackets."""
    return text.lstrip(_OPENING + "„«‹¿¡`")[:1]


def ends_a_clause(text: str) -> bool:
    """Say whether a line ends with a semicolon, and at most an "and" or an "or"."""
    return bool(_ENDS_CLAUSE.search(text[-_TAIL:]))


def has_no_stops(text: str) -> bool:
    """Say whether a line is in a script such as Thai, whose sentences need not end with one."""
    return bool(_THAI_OR_ITS_KIN.search(text[-_TAIL:]))
