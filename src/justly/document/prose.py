"""The three tests by which markup and comments are known to be prose.

Each asks for evidence, so what no rule knows is left alone: another tool's markup, a directive, or
code that is commented out. The tests see text with its protected spans masked. The examples here
show a line end as a slash.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from justly.break_rules import Breaking
from justly.document.vocabulary import (
    COMMANDS,
    LEADING_WORDS,
    QUOTED,
    SMALL_WORDS,
    STATEMENT_LENGTH,
    TAG,
    Token,
    breaks_off,
    count_tokens,
    ends_sentence,
    ends_sentence_or_colon,
    ends_with_a_colon,
    first_letter,
    kind_of,
    starts_a_sentence,
)
from justly.patterns import lazy

_CLAUSE = 5  # so many words are more than a directive or a heading

_END = r"(?![^ \t\n])"
_SIGN = rf"""(?x:
      %(?![A-Z_]{{2}}) | \| | [!\#$:;=+/<>?@^~\\]++ {_END}  # a comment, a cell or a prompt
    | ::: | !!! | \?\?\? | /// | <<< | -++8<-                 # a fence or an inclusion
    | :[^\s:`]{{1,100}}+:(?![^ \t\n]) | \([^\s()]{{1,100}}+\)=  # an option or a target
)"""
_LABEL = rf"""(?x:
      ["\w][\w./"\[\]-]{{0,80}}+ ::? {_END}
    | \*\* [^*:]{{1,40}}+ (?::\*\*|\*\*:) {_END}  # in bold
)"""

# An operator may be part of a sentence, and a line of nothing but signs may not.
_OPENS_WITH_SIGN = lazy(rf"(?![+/<>=]{{1,2}} +\S){_SIGN}|[!-/:-@\[-^{{-~]{{2,}}+$(?<![.)])")
_OPENS_WITH_LABEL = lazy(rf"{_LABEL}|[A-Z]\w*+ \w++::{_END}|[A-Z]{{2,}}+ [a-z]++:{_END}|@")
_OPENS_ODDLY = lazy(rf"[-!#$&+./;<=>?\\^{{}}]|{TAG}(?![{QUOTED}\w])")
_PAUSE = lazy(r"(?:[,;–—，、；]|--)$")
_STRING = lazy(r"""(?<![\w"'])(?:"[^"]*+"|'[^']*+'(?!\w))""")
_REMARK = lazy(r"\s(?://|\#|/\*)\s")
_GULF = lazy(r"[^\s.!?:](?:\t|   )")
_PROMPT = lazy(r"\S{0,80}(?<![\w\d])[$❯] +\S|\S+[\]\d~][$#] +\S|>>> ")
_STATEMENT = lazy(
    r"""(?x)
      (?:[a-z]++[ ]){0,2} [^\s(,]++ (?:,[ ][^\s,]++)* [ ]++ [-+*/|:<]?(?:=|<-) (?:[ ]|$)
    | (?:[a-z]++[ ]){0,2} [\w.$:>-]++ (?:=\S|!?\([^\w)])     # a call with a string or an object
    | [a-z][\w./-]*+ (?:[ ][\w./-]++){0,2}? [ ]--?[a-z]      # a command with a flag
    | .* (?:[{(\[\\]|\w\);|[^\w)]\);|[=(].*[^a-z];) $
    | (?:def|class|if|elif|for|while|with) [ ] (?:.*[=(\[._].*|\w++[ ]in[ ]\w++) :$
    | ["'][^"']*+["'] (?:,$|:[ ]) | [})\]]
    """
)
_COMMAND = lazy(rf"(?:{'|'.join(sorted(COMMANDS))}|import|from \S+ import)(?:\s|$)")


class LineEnd(NamedTuple):
    """What can be seen at the end of a line."""

    above: str
    below: str
    rest: str  # the text from `below` to the next stop
    full: bool  # the next word would not have fitted

    @property
    def first_word(self) -> str:
        """The first word of the line below."""
        return self.below.partition(" ")[0]


def is_prose(text: str) -> bool:
    """The first test: say whether nearly every token is a word.

    Less is needed of text that starts or ends as a sentence does.
    """
    ends, begins = ends_sentence_or_colon(text), starts_a_sentence(text) or text[0] == QUOTED
    shown = text if ends and begins else _STRING.sub(QUOTED, text)
    tokens, words, code, small = count_tokens(shown)
    if _has_remark(text) or is_prompt(text):
        return False
    # "x = 1" is code, and "x = 1 is the default in all of these" is prose about it.
    if _STATEMENT.match(text[:STATEMENT_LENGTH]) and not (small > 1 and words >= _CLAUSE * code):
        return False
    # So are "git push origin", and "git is needed for this".
    if _COMMAND.match(text) and not (small > 1 or (small and not code) or ends_sentence(shown)):
        return False
    if ends and begins:
        return words >= code
    if ends or begins or small > 1:
        return words >= 2 * code and (4 * words >= tokens or QUOTED in text)
    return words >= 4 * code and 2 * words >= tokens - text.count(QUOTED)


def ended_by_a_wrapper(end: LineEnd) -> bool:
    """The second test: say whether there is evidence that the author did not end a line."""
    above, below = end.above, end.below
    if is_code(above) or is_code(below) or (_COMMAND.match(below) and not is_prose(end.rest)):
        return False
    if " " in above and breaks_off(above):  # "the size of / Python's"
        return True
    if opens_with_label(below):
        return _is_no_label(end)
    if _OPENS_ODDLY.match(below):  # "is read from / ./config at the start."
        return end.full and _is_finished(end.rest) and not ends_with_a_colon(above)
    if ends_sentence(above):
        return _another_sentence_follows(end)
    if ends_with_a_colon(above):
        return _prose_follows_the_colon(end)
    has_a_capital = first_letter(below).isupper()
    if _PAUSE.search(above) and (end.full or _is_finished(end.rest) or not has_a_capital):
        return True
    if has_a_capital:
        return end.full and _could_be_a_name(end.first_word)
    return _goes_on_in_lower_case(end)


def _is_finished(rest: str) -> bool:
    return ends_sentence_or_colon(rest) and " " in rest


def _is_no_label(end: LineEnd) -> bool:
    """As in "there is one / catch: it is slow.", and unlike "name: Anna / town: Hull"."""
    is_plain = end.below[0].islower() and kind_of(end.first_word) is Token.WORD
    goes_on = ends_sentence_or_colon(end.rest) or not opens_with_label(end.above)
    return is_plain and end.full and goes_on and not ends_sentence_or_colon(end.above)


def _another_sentence_follows(end: LineEnd) -> bool:
    """As in "It is cached. / Clear it first.", and unlike "It is cached. / see also"."""
    is_a_clause = end.rest.count(" ") + 1 >= _CLAUSE
    return ends_sentence(end.rest) or _is_finished(end.rest) or is_a_clause


def _prose_follows_the_colon(end: LineEnd) -> bool:
    """As in "for one reason: / it is quicker.", and unlike "Returns: / the width"."""
    is_continued = end.full or _is_finished(end.rest) or QUOTED in end.below
    return " " in end.above and is_prose(end.rest) and is_continued


def _could_be_a_name(word: str) -> bool:
    """In mid-sentence a line may start with "Paris" or "I", and not with "The" or "We"."""
    return len(word) == 1 or word.lower() not in SMALL_WORDS


def _goes_on_in_lower_case(end: LineEnd) -> bool:
    """As in "keeps the old / name until then", and unlike "push origin / push backup"."""
    above, below, rest, word = end.above, end.below, end.rest, end.first_word
    if word == above.partition(" ")[0] and not (
        ends_sentence_or_colon(rest) or word in SMALL_WORDS
    ):
        return False  # one command, or one kind of record, twice
    if end.full or word in LEADING_WORDS:
        return True
    if " " in above and (_is_finished(rest) or ends_sentence(rest)):
        return True
    counts = count_tokens(f"{above} {below}")
    return counts.words == counts.tokens and not _COMMAND.match(above)


@lru_cache(maxsize=64)
def guarded(breaking: Breaking, signs_only: bool = False) -> Breaking:
    """The third test: bar from the start of a line what the second would not take for prose."""
    words = _SIGN if signs_only else f"{_SIGN}|{_LABEL}|@"
    pattern = rf"(?<!\S)(?:{words})|{breaking.no_line_start.pattern}"
    return breaking._replace(no_line_start=lazy(pattern))


def is_code(line: str) -> bool:
    """Say whether one line could not be part of any sentence."""
    _, words, code, small = count_tokens(line)
    if _has_remark(line):
        return True
    if ends_sentence(line) and not line.endswith(('"', "'")):
        return code > 2 * words + 1
    is_statement = small < 2 and _STATEMENT.match(line[:STATEMENT_LENGTH])
    return bool(code > max(words, 1) or is_statement or has_columns(line))


def has_columns(line: str) -> bool:
    """Say whether a line has a wide gap that justifying does not explain, even with an edit."""
    if "\t" in line:
        return bool(_GULF.search(line))
    if "   " not in line or not _GULF.search(line):
        return False
    gaps = re.findall(" +", line)
    return 2 * gaps.count(" ") > len(gaps)


def opens_with_sign(line: str) -> bool:
    """Say whether a line starts as markup does. No evidence makes prose of it."""
    return bool(_OPENS_WITH_SIGN.match(line))


def opens_with_label(line: str) -> bool:
    """Say whether a line starts with `name:` or a tag."""
    return bool(_OPENS_WITH_LABEL.match(line))


def is_prompt(line: str) -> bool:
    """Say whether a line was typed at a prompt, so that a program's output follows it."""
    return bool(_PROMPT.match(line))


def _has_remark(text: str) -> bool:
    """Say whether text is code with a comment beside it, as in "n += 1  # for the header"."""
    if not (remark := _REMARK.search(text[:STATEMENT_LENGTH])):
        return False
    _, words, code, small = count_tokens(text[: remark.start()])
    if starts_a_sentence(text) and not code:
        return False
    return words < _CLAUSE * max(code, 1) and small < 2
