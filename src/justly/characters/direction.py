"""Which way text reads, by UAX #9."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby

from justly import extras
from justly.errors import JustlyError
from justly.patterns import lazy

_BASES = {"ltr": "L", "rtl": "R", "auto": None}
# The blocks for scripts such as Hebrew and Arabic, and the controls that turn text.
_FROM_THE_RIGHT = lazy(
    "[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc\U00010800-\U00010fff"
    "\U0001e800-\U0001efff\u200f\u202b\u202e\u2067]"
)
# Gaps are line ends here, and the others would start a paragraph of their own.
_PARAGRAPH_ENDS = lazy("[\n\x1c-\x1e\x85\u2029]")


def is_reordered(text: str, direction: str | None) -> bool:
    """Say whether any of a paragraph may be drawn in another order than it is stored."""
    if direction == "rtl":
        return True
    if direction is None or text.isascii():
        return False
    return bool(_FROM_THE_RIGHT.search(text))


def levels_of(text: str, direction: str, tabs: Iterable[int]) -> tuple[int, list[int]]:
    """Return the level of a paragraph, and of each character. An odd one reads from the right.

    The characters at `tabs` stand for tabs, which by rule L1 are at the paragraph's level.
    """
    if not extras.available("bidi"):
        remedy = extras.how_to_install("bidi")
        raise JustlyError(f"right-to-left text needs a library; {remedy}, or pass direction=None")
    from bidi import get_display

    text = _PARAGRAPH_ENDS.sub(" ", text).encode("utf-8", "replace").decode()
    # The library gives levels only in this report: one for each byte, and last the paragraph's.
    report = str(get_display(text, base_dir=_BASES[direction], debug=True))
    *of_bytes, base = map(int, re.findall(r"Level\(\s*(\d+)", report[report.rindex("levels: [") :]))
    starts = accumulate((len(char.encode()) for char in text[:-1]), initial=0)
    levels = [of_bytes[start] for start in starts]
    for offset in tabs:
        levels[offset] = base
    return base, levels


def visual_order(levels: Sequence[int]) -> list[int]:
    """Return the indexes of the items of a line, from left to right."""
    order = list(range(len(levels)))
    for level in range(max(levels), 0, -1):
        is_deep = [each >= level for each in levels]
        stretches = [(turned, list(each)) for turned, each in groupby(order, is_deep.__getitem__)]
        order = [at for turned, each in stretches for at in (each[::-1] if turned else each)]
    return order
