"""Telling a line of code from a line of words."""

from justly.document.vocabulary import COMMANDS, STATEMENT_LENGTH
from justly.patterns import lazy
from justly.syntaxes.text.words import WORD, Ending, is_small

_WORDS_TO_A_SIGN = 4  # at most, in code; half as many if it opens as a sentence does
_WORDS_TO_A_SMALL_ONE = 4  # at most, in prose beyond doubt
_LONGEST_COMMAND = 8  # words; a longer one has enough signs to be known by those

_COMMANDS = COMMANDS | {"make"}  # which in a comment is more often "make sure"
_NO_SIGNS = bytes(set(range(256)) - set(b"-=_/\\$<>{}[|&*(+:"))
_TOKEN_OF_CODE = lazy(
    r"""(?x)
      [=\\$<>{}|] \S*
    | [/_(\[] (?<=\w.) (?!\d\)) [\w)'"] \S*                   # a/b, a_b and f(a), but not ls(1)
    | /\* | [ ] (?<![,.!?…][ ]) --?(?![^ ])                   # a minus, but not a speaker's dash
    | (?:[ \[]|^) (?: --?[\w\[] | [~.]*/\w | [+*&]{1,2}(?![^ ]) ) \S*  # a flag, path or operator
    """
)
_MENTION = lazy(  # what a sentence of documentation may hold
    r"""(?x)
      `[^`]++` | \{@\w [^{}]*+ (?:\}|$)                  # `tide()`, or Javadoc's {@link Tide}
    | <\w++ [ ] (?:name|cref|langword)="[^"]*+" [ ]?/?>  # C#'s <see cref="Tide"/>
    | </? (?:c|exception|param|remarks|returns|summary|typeparam) >
    """
)
_END_OF_A_STATEMENT = lazy(r"(?:[{}\\]|[=($].*;|\*/)$|;\s++(?:#|/[*/])")
_STATEMENT = lazy(
    r"""(?x)
      [\w.\[\]$,]++ (?:[ ][\w.$]++)? [ ][-+*|:]?=[ ]                  # total = 0
    | (?:[a-z]++[ ])? [\w.]++\( .* [(){\[,:;"']$ (?<![a-z]{2}[,:;])   # print(total)
    | (?:if|elif|for|while|with|def|class|except)[ ] .*[=(\[_] .*:$
    | (?:return|raise|assert|import|from)[ ] \S*[._(]\w
    """
)


def has_signs(text: str) -> bool:
    """Say whether a line has any sign of code or a record. A pattern takes five times as long."""
    return bool(text.encode("ascii", "ignore").translate(None, _NO_SIGNS))


def is_a_command(text: str, first_word: str, words: int, ending: Ending) -> bool:
    """Say whether a line is one such as "git push origin", and unlike "git is needed for this"."""
    is_short = first_word in _COMMANDS and words <= _LONGEST_COMMAND and ending is WORD
    # What it quotes may be any words: git commit -m "Mend the net"
    return is_short and not any(map(is_small, text.partition(' "')[0].split()))


def is_a_statement(text: str, first_word: str, words: int) -> bool:
    """Say whether a line that has signs has too many to be words, or is shaped as code is."""
    text = _MENTION.sub("name", text)
    if not (signs := len(_TOKEN_OF_CODE.findall(text))):
        return False
    small = sum(map(is_small, text.split()))
    opens_a_sentence = first_word.istitle() and first_word.isalpha()
    if signs * _WORDS_TO_A_SIGN >= (2 * words if opens_a_sentence else words) and signs > small:
        return True
    if small > 2 and small * _WORDS_TO_A_SMALL_ONE >= words:
        return False  # "to keep it in repair (but for the roof);"
    may_end_so = text[-1] in "{}\\/" or ";" in text
    if may_end_so and _END_OF_A_STATEMENT.search(text[-STATEMENT_LENGTH:]):
        return True
    return bool(_STATEMENT.match(text[:STATEMENT_LENGTH]))
