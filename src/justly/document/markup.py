"""What a syntax says of the inside of its paragraphs."""

import re
from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple

from justly.break_rules import Breaking, never_starting
from justly.patterns import lazy

Span = tuple[int, int]


class Hold(Enum):
    """What becomes of a line end in a protected span. No such span is broken or stretched."""

    LOOSE = 0  # it is a space
    CODE = 1  # it is a space, unless whitespace beside it would be lost
    FIRM = 2  # it stays


# As Markdown writes one, and as reStructuredText does. Both are common in comments and mail too.
BRACKETED = r"\[(?>(?:[^\[\]]++|\[[^\[\]]*+\])*)\]"
LINKS = lazy(rf"{BRACKETED}(?=[(\[])|(?<![\w`])`[^`]++`__?(?!\w)")

Spans = list[tuple[Span, Hold]]


class Markup(NamedTuple):
    """The rules for the text of one kind of paragraph."""

    breaking: Breaking
    spans: Callable[[str], Iterable[tuple[Span, Hold]]] = lambda _: ()  # in order, and apart
    links: re.Pattern[str] = LINKS  # with their text, which `keep_links` keeps whole
    rendered: bool = True  # a program lays it out, and a line end can be a hard break
    any_words: bool = False  # it is set even if it does not read as prose
    rest_of_word: re.Pattern[str] | None = None  # joins the line above without a space
    own_indents: bool = False  # the text after a hard break keeps its own indentation


def loosely_held(spans: Iterable[Span]) -> Spans:
    """Return spans that may overlap in order and apart, each with line ends that are spaces."""
    held, done = Spans(), 0
    for start, stop in sorted(spans):
        if stop > done:
            held.append(((max(start, done), stop), Hold.LOOSE))
            done = stop
    return held


BARE = Markup(never_starting("#"), rendered=False, any_words=True)
