"""What the words of a block say of it. Setting changes no word, so this holds at any width."""

from justly.characters.scripts import DICTIONARY
from justly.document.vocabulary import LEADING_WORDS, SMALL_WORDS
from justly.patterns import lazy

_SENTENCE = lazy(r"[^\W\d_][\"')”’]*+[.,!?][\"')”’]*+(?!\S)|[。，、]")
_WORD = lazy(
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


def is_sentence(text: str) -> bool:
    """Say whether some word of `text` ends in a sentence's punctuation."""
    return bool(_SENTENCE.search(text))


def is_wordy(text: str, share: float = MOSTLY) -> bool:
    """Say whether most of `text` is words of a human language."""
    return len(_WORD.findall(text)) >= share * len(text.split())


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
