"""The three tests by which markup and comments are known to be prose.

Each asks for evidence, so what no rule knows is left alone: another tool's markup, a directive, or
code that is commented out. The tests see text with its protected spans masked.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from justly.break_rules import Breaking
from justly.document.vocabulary import (
    CLOSERS,
    LEADING_WORDS,
    OPENERS,
    QUOTED,
    SMALL_WORDS,
    TAG,
    Token,
    count_tokens,
    kind_of,
)
from justly.patterns import lazy

_CLAUSE = 5  # so many words are more than a directive or a heading
_OPENING = 400  # characters that show a statement; some of its patterns are not linear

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
_STOP = lazy(rf"(?:[^\s.]\.|\w\.\.\.|[!?…。！？।؟۔]){CLOSERS}*+(?: ?\[\^[\w-]++\])?$")
_COLON = lazy(rf"[:：]{CLOSERS}*+$")
_PAUSE = lazy(r"(?:[,;–—，、；]|--)$")
_FIRST_LETTER = lazy(rf"{OPENERS}*+(.?)")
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
_COMMAND = lazy(
    r"(?:apt|apt-get|brew|cargo|cat|cd|cp|curl|docker|echo|git|ls|mkdir|mv|node|npm|npx|pip3?|pnpm"
    r"|python3?|rm|sudo|yarn|import|export|from \S+ import)(?:\s|$)"
)


class LineEnd(NamedTuple):
    """What can be seen at the end of a line."""

    above: str
    below: str
    rest: str  # the text from `below` to the next stop
    full: bool  # the next word would not have fitted
    flowing: bool  # the line below hangs under a marker, or the line end is rendered as a space


def is_prose(text: str) -> bool:
    """The first test: say whether nearly every token is a word.

    Less is needed of text that starts or ends as a sentence does.
    """
    ends, begins = finishes(text), starts_anew(text) or text[0] == QUOTED
    shown = text if ends and begins else _STRING.sub(QUOTED, text)
    tokens, words, code, small = count_tokens(shown)
    if _has_remark(text) or is_prompt(text):
        return False
    if _STATEMENT.match(text[:_OPENING]) and not (small > 1 and words >= _CLAUSE * code):
        return False
    if _COMMAND.match(text) and not (small > 1 or (small and not code) or stops(shown)):
        return False
    if ends and begins:
        return words >= code
    if ends or begins or small > 1:
        return words >= 2 * code and (4 * words >= tokens or QUOTED in text)
    return words >= 4 * code and 2 * words >= tokens - text.count(QUOTED)


def ended_by_a_wrapper(end: LineEnd) -> bool:
    """The second test: say whether there is evidence that the author did not end a line."""
    above, below, rest, full, flowing = end
    if is_code(above) or is_code(below) or (_COMMAND.match(below) and not is_prose(rest)):
        return False
    if " " in above and above.rpartition(" ")[2] in LEADING_WORDS:
        return True
    word, letter = below.partition(" ")[0], _first_letter(below)
    is_finished = finishes(rest) and " " in rest
    if opens_with_label(below):
        is_plain = below[0].islower() and kind_of(word) is Token.WORD
        goes_on = finishes(rest) or (flowing and not opens_with_label(above))
        return is_plain and full and goes_on and not finishes(above)
    if _OPENS_ODDLY.match(below):
        return full and is_finished and not _COLON.search(above)
    if stops(above):  # so another sentence must begin
        is_finished |= letter.isupper() and word == rest and stops(rest)
        return is_finished or ((full or not letter.islower()) and rest.count(" ") + 1 >= _CLAUSE)
    if _COLON.search(above):
        return " " in above and is_prose(rest) and (full or is_finished or QUOTED in below)
    if _PAUSE.search(above) and (full or is_finished or not letter.isupper()):
        return True
    if letter.isupper():  # a name may follow a full line, and "The" or "We" does not
        return full and (len(word) == 1 or word.lower() not in SMALL_WORDS)
    if word == above.partition(" ")[0] and not (finishes(rest) or word in SMALL_WORDS):
        return False  # one command, or one kind of record, twice
    if full or ((is_finished or stops(rest)) and " " in above) or word in LEADING_WORDS:
        return True
    tokens, words, _, _ = count_tokens(f"{above} {below}")
    # A line of a word or two is seldom all that someone had to say, but two such lines are a list.
    is_stub = " " not in rest or above.count(" ") == 1 < rest.count(" ")
    runs_on = flowing or is_stub or not below.isascii()
    return runs_on and words == tokens and not _COMMAND.match(above)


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
    if stops(line) and not line.endswith(('"', "'")):
        return code > 2 * words + 1
    is_statement = small < 2 and _STATEMENT.match(line[:_OPENING])
    return bool(code > max(words, 1) or is_statement or has_columns(line))


def has_columns(line: str) -> bool:
    """Say whether a line has a wide gap that justifying does not explain, even with an edit."""
    if "\t" in line:
        return bool(_GULF.search(line))
    gaps = re.findall(" +", line) if "   " in line and _GULF.search(line) else []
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


def starts_anew(text: str) -> bool:
    """Say whether text starts as a sentence does."""
    letter = _first_letter(text)
    return letter.isalpha() and not letter.islower()


def stops(text: str) -> bool:
    """Say whether text ends as a sentence does."""
    return bool(_STOP.search(text[-40:]))


def finishes(text: str) -> bool:
    """Say whether text ends with a stop or a colon."""
    return stops(text) or bool(_COLON.search(text[-40:]))


def _first_letter(text: str) -> str:
    found = _FIRST_LETTER.match(text)
    return found[1] if found else ""


def _has_remark(text: str) -> bool:
    """Say whether text is code with a comment beside it, whose words say nothing of the code."""
    if not (remark := _REMARK.search(text[:_OPENING])):
        return False
    _, words, code, small = count_tokens(text[: remark.start()])
    return words < _CLAUSE * max(code, 1) and small < 2 and not (starts_anew(text) and not code)
