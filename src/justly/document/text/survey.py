"""The numbers that describe a paragraph. The kernel's survey.h reports the same ones."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from justly.characters.cells import Ruler
from justly.document.lines import Line
from justly.document.text import gaps
from justly.patterns import lazy

# The traits of characters, as bits. The kernel counts by them and asks nothing more.
_SIGN = lazy(r"[={}(\[&|<>$\\]")  # common in code and rare in prose
_NOTABLE = lazy(r"[|`]")  # one is enough for a closer look
_STOP = lazy(r"[.!?]")  # two spaces may follow
_FRESH = lazy(r"[^a-zß-ÿа-я]")  # a line may start so because it is a new one
_TRAITS = (_SIGN, _NOTABLE, _STOP, _FRESH)

_ODD_GAP = lazy(rf"\t|   |(?<!{_STOP.pattern})  ")


class Survey(NamedTuple):
    """What can be seen of a paragraph without reading it."""

    several: int  # 1 if it has more than one line
    fresh: int  # the percentage of its later lines that start as a new one could
    longest: int  # the width of its longest line
    reach: int  # the least width that a line would have with the next word on it, or 0
    signs: int  # their percentage of the characters in its words, rounded up
    notable: int  # 1 if it holds such a character
    gapped: int  # 1 if it has a run of spaces, other than two after a stop
    justified: int  # 1 if justifying would explain every run of spaces
    last: int  # its last character
    followed: int = 0  # 1 if the next paragraph is known to have the same prefix


def traits(code: int) -> int:
    """Return the bits for a character."""
    return sum(1 << bit for bit, trait in enumerate(_TRAITS) if trait.match(chr(code)))


def survey_of(lines: Sequence[Line], ruler: Ruler) -> Survey:
    """Return the survey of lines that are past their prefixes."""
    texts = [line.text for line in lines]
    text, widths = "\n".join(texts), list(map(ruler.width, texts))
    ink = len(text) - sum(map(text.count, " \t\n"))
    reaches = (
        width + 1 + ruler.width(re.split("[ \t]", below, maxsplit=1)[0])
        for width, (_, below) in zip(widths, pairwise(texts), strict=False)
    )
    fresh = sum(bool(_FRESH.match(below)) for below in texts[1:])
    return Survey(
        several=len(lines) > 1,
        fresh=100 * fresh // max(len(lines) - 1, 1),
        longest=max(widths),
        reach=min(reaches, default=0),
        signs=-(-100 * len(_SIGN.findall(text)) // ink),
        notable=bool(_NOTABLE.search(text)),
        gapped=("  " in text or "\t" in text) and bool(_ODD_GAP.search(text)),
        justified=gaps.is_justified(lines, ruler),
        last=ord(text[-1]),
    )
