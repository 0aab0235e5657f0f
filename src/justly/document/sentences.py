"""Where one sentence ends and the next begins.

The rule is our own, because it must see the spans that markup protects.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from justly.characters.escapes import ESC, SEQUENCE
from justly.characters.scripts import CJK, TIGHT, is_unspaced
from justly.document.blocks import Span
from justly.document.vocabulary import QUOTED, SMALL_WORDS
from justly.patterns import lazy

# In masked text, NUL stands for a span that only closes, such as `](address)`, and ESC for colour.
_CLOSERS = r"""["'”’»›“‘«‹)\]*_~=}`」』）】》\x00\x1b]"""
_SYMBOLS = r"\u200d-\u2bff\ufe0f\U0001f000-\U0001faff"
_NOTE = lazy(r"<sup>.{1,80}?</sup>")
_END = lazy(
    rf"""(?x)
      (?P<stop> (?<![.!?…])[.!?…]++ | [।؟۔] )
      (?P<closers> (?> (?: {_CLOSERS} | \[\^[^\s\]]++\]  # with any marks of footnotes,
                          | \s[{_SYMBOLS}]++(?=[*_~=]) )* ) )  # or an emoji inside emphasis
      [ \t\n]++ (?=\S) (?!\[\^)
    | (?P<unspaced> [。！？]++ ) (?>(?:(?:[ \t]*+\n[ \t]*+)?[”’)」』）】》])*) [ \t\n]*+
      (?!{_CLOSERS}) (?=[^\s。！？，、.!?…,;:\uac00-\ud7ff])
    """
)
_LAST_WORDS = lazy(r"(?:(\S++)\s++)?(?<!\S)[\"'“‘„»(\[*_{]*+(\S*+)\Z")
_NEXT_WORD = lazy(r"""["'“‘„‚«‹»›¿¡(\[*_\x00\x1b]*+(\w++\.?|\S)?""")
_BEFORE_A_SEAM = lazy(rf"[{CJK}](?![{CJK}\s]|\Z)")
_ONLY_SYMBOLS = lazy(rf"[\s{_SYMBOLS}]++\Z")  # "Thanks! 🎉"
_NEARBY = 60  # characters before a stop, which hold all of any abbreviation

_TITLES = "capt col dr fr gen gov hon jr lt messrs mr mrs ms mt prof rev sen sgt sr st"
_LEADING_ON = (
    "approx bzw ca cf cp e.g eg esp excl ggf i.e ie incl n.b resp sog v vgl viz vs w.r.t z.b"
)
_BEFORE_NUMBERS = "art ch chap eq eqs fig figs no nos nr p pp sec sect ver vol"
_MONTHS = "jan feb mar apr jun jul aug sep sept oct nov dec"
_OTHER_ABBREVIATIONS = "al co corp dept ed eds est etc inc ltd max min misc usw"
_SENTENCE_OPENERS = """
    after also although another any because before both do does each even every finally first here
    how however instead just let many most much no note now once one only or other otherwise our see
    since some such than then there therefore these those thus try unfortunately unless use what
    where while why yet your
"""
_NEVER_LAST = frozenset(f"{_TITLES} {_LEADING_ON}".split())
_NUMBERED = frozenset(f"{_BEFORE_NUMBERS} {_MONTHS}".split())
_ABBREVIATIONS = _NUMBERED | frozenset(_OTHER_ABBREVIATIONS.split())
# With a capital, these begin a sentence, and are no one's name.
_OPENERS = SMALL_WORDS | frozenset(_SENTENCE_OPENERS.split())
_BEFORE_ORDINALS = frozenset(("am", "das", "dem", "den", "der", "des", "die", "im", "vom", "zum"))


class _Stop(NamedTuple):
    """A mark that may end a sentence, as in `(said Dr.) Lee`, and the words around it."""

    earlier: str  # "said"
    word: str  # "Dr"
    mark: str  # "."
    closers: str  # ")"
    following: str  # "Lee"

    @property
    def goes_on(self) -> bool:
        """Whether the next word is in lower case."""
        return self.following[:1].islower()

    @property
    def opens(self) -> bool:
        """Whether the next word has a capital, and is no one's name: "The", "However"."""
        return self.following[:1].isupper() and self.following.lower() in _OPENERS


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
    rejoined = set[int]()  # the offsets at which a line end would be read as no space
    if seams and not text.isascii():
        for tight in TIGHT.finditer(text):
            rejoined.update(range(tight.start(), tight.end() + 1))
    for found in _END.finditer(shown):
        start = found.end()
        stop = found.start() + len(found[0].rstrip(" \t\n"))
        is_held = bisect_right(bounds, stop) % 2 == 1
        if is_held or no_line_start.match(text, start) or _ONLY_SYMBOLS.match(text, start):
            continue
        if found["unspaced"]:
            if seams and (stop < start or start in rejoined):
                yield stop, start
        elif _ends_a_sentence(_around(shown, found)):
            yield stop, start


def _masked(text: str, spans: Sequence[Span]) -> str:
    parts, done = list[str](), 0
    text = _NOTE.sub(lambda note: "\0" * len(note[0]), text)
    for start, stop in spans:
        closes = text[start] in "]}\0" or text.startswith(("</", "\\foot", "\\cite"), start)
        parts += text[done:start], ("\0" if closes else QUOTED) * (stop - start)
        done = stop
    shown = "".join(parts) + text[done:]
    return SEQUENCE.sub(lambda found: ESC * len(found[0]), shown) if ESC in shown else shown


def _around(text: str, end: re.Match[str]) -> _Stop:
    nearby = text[max(end.start() - _NEARBY, 0) : end.start()].replace(ESC, "")
    if not nearby.isascii():  # read it as a second run will, when a line ends there
        nearby = _BEFORE_A_SEAM.sub(r"\g<0> ", nearby)
    nearby = nearby[:-1] + QUOTED if nearby.endswith("\0") else nearby.replace("\0", "")
    before, after = _LAST_WORDS.search(nearby), _NEXT_WORD.match(text, end.end())
    assert before
    assert after
    closers = end["closers"].replace(ESC, "")
    return _Stop(before[1] or "", before[2], end["stop"], closers, after[1] or "")


def _ends_a_sentence(stop: _Stop) -> bool:
    word, key = stop.word, stop.word.lower()
    if stop.mark != ".":
        return _other_mark_ends_one(stop)
    is_a_plain_word = key == word and stop.opens and key in _TITLES.split()  # "in 5 ms. The"
    if not word or (key in _NEVER_LAST and not is_a_plain_word):  # "Mr. Lee", "e.g. This"
        return False
    if stop.goes_on and not (word + stop.following).isascii():  # "см. ниже", which no list here has
        return False
    if stop.closers.strip("*_=\0"):  # "(and so on, etc.) are"
        return not (stop.goes_on and (key in _ABBREVIATIONS or "." in word or '"' in stop.closers))
    if len(word) == 1 and word.isalpha() and not is_unspaced(word):
        return not _is_an_initial(stop)
    if re.fullmatch(r"(?:\w{1,2}\.)+[^\W\d]", word):  # "U.S.", "Ph.D."
        return stop.opens
    if key in _ABBREVIATIONS:
        return _abbreviation_ends_one(stop)
    return not _is_an_ordinal(stop)


def _other_mark_ends_one(stop: _Stop) -> bool:
    is_ellipsis = stop.mark[-1] in ".…"
    if is_ellipsis:  # "well... it works"
        return bool(stop.word) and stop.following[:1].isupper()
    if stop.closers:  # `"Why?" he asked`, "(really!) and"
        return bool(stop.word) and not stop.goes_on
    return bool(stop.word or stop.earlier) and not (stop.goes_on and stop.mark == "!")


def _is_an_initial(stop: _Stop) -> bool:
    """As in "by R. Smith", and unlike the name of a language or a variable: "in C. Python has"."""
    if stop.opens or stop.following == QUOTED:
        return False
    follows_a_word = stop.earlier.islower() and stop.earlier != "by"
    return not (stop.word in "RCxyn" and follows_a_word and not stop.following.endswith("."))


def _abbreviation_ends_one(stop: _Stop) -> bool:
    """As in "Acme Inc. Prices rose", and unlike "see Fig. A" or "etc. and"."""
    key = stop.word.lower()
    if stop.opens or (key == "etc" and stop.following == QUOTED):
        return True
    return stop.following[:1].isupper() and key not in _NUMBERED


def _is_an_ordinal(stop: _Stop) -> bool:
    """As in "Steps: 1. Open it", or the German "am 3. Mai"."""
    earlier = stop.earlier.lower()
    is_first = not earlier or earlier[-1] in ":;.!?"
    return stop.word.isdigit() and (is_first or earlier in _BEFORE_ORDINALS)
