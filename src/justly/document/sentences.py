"""Where one sentence ends and the next begins."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from justly.characters.escapes import ESC, SEQUENCE
from justly.characters.scripts import CJK, TIGHT, is_unspaced
from justly.document.blocks import Span
from justly.document.vocabulary import QUOTED, SMALL_WORDS
from justly.patterns import lazy

# In masked text, NUL stands for a span that only closes, such as `](address)`, and ESC for colour.
_CLOSERS = r"""["'”’»)\]*_~}`」』）】》\x00\x1b]"""
_END = lazy(
    rf"""(?x)
      (?P<stop> (?<![.!?…])[.!?…]++ | [।؟۔] )
      (?P<closers> (?:{_CLOSERS}|\[\^[^\s\]]++\])* )  # with any marks of footnotes
      [ \t\n]++ (?=\S) (?!\[\^)
    | (?P<unspaced> [。！？]++ ) (?>(?:\n?[”’)」』）】》])*) [ \t\n]*+
      (?!{_CLOSERS}) (?=[^\s。！？，、.!?…,;:\uac00-\ud7ff])
    """
)
_LAST_WORDS = lazy(r"(?:(\S++)\s++)?(?<!\S)[\"'“‘(\[*_{]*+(\S*+)\Z")
_NEXT_WORD = lazy(r"""["'“‘«¿¡(\[*_\x00\x1b]*+(\w++\.?|\S)?""")
_BEFORE_A_SEAM = lazy(rf"[{CJK}](?![{CJK}\s]|\Z)")
_NEARBY = 60  # characters before a stop, which hold all of any abbreviation

_TITLES = "capt col dr fr gen gov hon jr lt messrs mr mrs ms mt prof rev sen sgt sr st"
_LEADING_ON = (
    "approx bzw ca cf cp e.g eg esp excl ggf i.e ie incl n.b resp sog v vgl viz vs w.r.t z.b"
)
_BEFORE_NUMBERS = "art ch chap eq eqs fig figs no nos nr p pp sec sect ver vol"
_MONTHS = "jan feb mar apr jun jul aug sep sept oct nov dec"
_OTHERS = "al co corp dept ed eds est etc inc ltd max min misc usw"
_OPENING = """
    after also although another any because before both do does each even every finally first here
    how however instead just let many most much no note now once one only or other otherwise our see
    since some such than then there therefore these those thus try unfortunately unless use what
    where while why yet your
"""
_NEVER_LAST = frozenset(f"{_TITLES} {_LEADING_ON}".split())
_NUMBERED = frozenset(f"{_BEFORE_NUMBERS} {_MONTHS}".split())
_ABBREVIATIONS = _NUMBERED | frozenset(_OTHERS.split())
# With a capital, these begin a sentence, and are no one's name.
_OPENERS = SMALL_WORDS | frozenset(_OPENING.split())
_BEFORE_ORDINALS = frozenset(("am", "das", "dem", "den", "der", "des", "die", "im", "vom", "zum"))


def sentence_starts(
    text: str,
    spans: Sequence[Span],
    held: Sequence[Span],
    no_line_start: re.Pattern[str],
    seams: bool,
) -> Iterator[Span]:
    """Yield the gap before each sentence but the first, if a line may start there.

    No sentence ends inside `spans`, nor at a gap that is `held`. With `seams`, a gap can be empty.
    """
    shown, bounds = _masked(text, spans), [at for span in held for at in span]
    tight = TIGHT.finditer(text) if seams and not text.isascii() else ()
    rejoined = {at for each in tight for at in range(each.start(), each.end() + 1)}  # with no space
    for found in _END.finditer(shown):
        start = found.end()
        stop = found.start() + len(found[0].rstrip(" \t\n"))
        if bisect_right(bounds, stop) % 2 or no_line_start.match(text, start):
            continue
        can_break = seams and (stop < start or start in rejoined)
        if can_break if found["unspaced"] else _ends_a_sentence(shown, found):
            yield stop, start


def _masked(text: str, spans: Sequence[Span]) -> str:
    parts, done = list[str](), 0
    for start, stop in spans:
        closes = text[start] in "]}" or text.startswith(("</", "\\foot", "\\cite"), start)
        parts += text[done:start], ("\0" if closes else QUOTED) * (stop - start)
        done = stop
    shown = "".join(parts) + text[done:]
    return SEQUENCE.sub(lambda found: ESC * len(found[0]), shown) if ESC in shown else shown


def _ends_a_sentence(text: str, end: re.Match[str]) -> bool:
    nearby = text[max(end.start() - _NEARBY, 0) : end.start()].replace(ESC, "")
    closers = end["closers"].replace(ESC, "")
    if not nearby.isascii():  # read it as a second run will, when a line ends there
        nearby = _BEFORE_A_SEAM.sub(r"\g<0> ", nearby)
    before = _LAST_WORDS.search(
        nearby[:-1] + QUOTED if nearby[-1:] == "\0" else nearby.replace("\0", "")
    )
    after = _NEXT_WORD.match(text, end.end())
    assert before
    assert after
    earlier, word, following = before[1] or "", before[2], after[1] or ""
    goes_on, key = following[:1].islower(), word.lower()
    opens = following[:1].isupper() and following.lower() in _OPENERS
    if end["stop"] != ".":
        is_ellipsis = end["stop"][-1] in ".…"
        if is_ellipsis or closers:  # as in `"Why?" he asked`, or `(really!) and`
            return bool(word) and (following[:1].isupper() or not (goes_on or is_ellipsis))
        return bool(word or earlier) and not (goes_on and end["stop"] == "!")
    if not word or (key in _NEVER_LAST and not (key == word and opens and key in _TITLES.split())):
        return False
    if goes_on and not (word + following).isascii():  # as after "см.", which no list here has
        return False
    if closers.strip("*_\0"):
        return not (goes_on and (key in _ABBREVIATIONS or "." in word or '"' in closers))
    # An initial, or the name of a language or a variable.
    if len(word) == 1 and word.isalpha() and not is_unspaced(word):
        is_noun = (
            word in "RCxyn" and earlier.islower() and earlier != "by" and following[-1:] != "."
        )
        return opens or following == QUOTED or is_noun
    if re.fullmatch(r"(?:\w{1,2}\.)+[^\W\d]", word):  # as in "U.S." or "Ph.D."
        return opens
    if key in _ABBREVIATIONS:
        return (
            opens
            or (following[:1].isupper() and key not in _NUMBERED)
            or (key == "etc" and following == QUOTED)
        )
    # A number there numbers an item, or a day in German.
    is_ordinal = not earlier or earlier.lower() in _BEFORE_ORDINALS or earlier[-1] in ":;.!?"
    return not (word.isdigit() and is_ordinal)
