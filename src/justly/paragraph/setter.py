"""The pipeline for one paragraph: words, fragments, breaks, lines."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from justly.breaking import Breaking
from justly.characters.cells import Ruler
from justly.characters.escapes import has_escapes, visible
from justly.characters.spaces import WHITESPACE, split_words
from justly.errors import WordTooLongError, too_large
from justly.kernel import ACCELERATED, kernel
from justly.limits import MAX_SIZE
from justly.options import Options
from justly.paragraph.costs import Costs
from justly.paragraph.dressing import dress
from justly.paragraph.fragments import (
    Fragments,
    cut_long,
    forbid,
    from_marks,
    from_plain_words,
    marks_of,
)
from justly.paragraph.greedy import greedy_breaks
from justly.paragraph.joints import EDGE
from justly.paragraph.optimal import optimal_breaks
from justly.paragraph.render import render
from justly.paragraph.spacing import Balancer
from justly.paragraph.words import join_tight

Rooms = tuple[int, int]  # the columns left for text on the first line, and on the others
Seal = Callable[[str], str]


class Setter:
    """Sets paragraphs under one set of options."""

    def __init__(self, options: Options) -> None:
        self.ruler = Ruler(
            options["measure"] == "chars", options["ambiguous_width"], options["tabsize"]
        )
        self.costs = Costs(options["align"] == "justify", options["max_gap"] or 0)
        self._options = options
        self.hyphenator = None
        self._dropped = ""
        if options["hyphenate"] is not None:
            from justly.paragraph.hyphenation import SOFT_HYPHEN, Hyphenator

            self.hyphenator = Hyphenator(options["hyphenate"])
            self._dropped = SOFT_HYPHEN

    def set_text(self, text: str, rooms: Rooms, breaking: Breaking, seal: Seal | None) -> list[str]:
        """Set running text."""
        bare = _visible_paragraph(text)
        plain = self.ruler.is_plain(bare)
        words = split_words(
            bare if plain or bare.isascii() or not breaking.seams else join_tight(bare)
        )
        if self._dropped and self._dropped in bare:
            words = [word for word in words if word.strip(self._dropped)]
        if not words:
            return []
        fragments = self._fragments(words, plain, tie=True, seam=breaking.seams)
        fragments, breaks = self._lay_out(fragments, plain, rooms, breaking.no_line_start)
        return self._finish(fragments, breaks, rooms, text, WHITESPACE, seal)

    def set_words(self, words: Sequence[str], rooms: Rooms, seal: Seal | None) -> list[str]:
        """Set words as atoms. A line may break between any two."""
        if not words:
            return []
        text = "\n".join(words)
        bare = _visible_paragraph(text)
        plain = self.ruler.is_plain(bare) and "\t" not in bare
        fragments = self._fragments(bare.split("\n"), plain, tie=False, seam=False)
        fragments, breaks = self._lay_out(fragments, plain, rooms, None)
        return self._finish(fragments, breaks, rooms, text, "\n", seal)

    def _fragments(self, words: list[str], plain: bool, *, tie: bool, seam: bool) -> Fragments:
        if self.hyphenator:
            text, marks = self.hyphenator.mark(words)
        else:
            fragments = from_plain_words(words)
            if plain:
                return fragments
            text, marks = fragments.text, marks_of(fragments)
        if tie and not plain and not text.isascii():
            from justly.paragraph.opportunities import mark_seams, mark_ties

            if not self._options["split_only"]:  # whose lines are never joined again
                mark_ties(text, marks)
            if seam:
                mark_seams(text, marks)
        return from_marks(text, marks, None if plain else self.ruler)

    def _lay_out(
        self, fragments: Fragments, plain: bool, rooms: Rooms, avoid: re.Pattern[str] | None
    ) -> tuple[Fragments, list[int]]:
        # Few lines would start badly, so it is quicker to look afterwards than at every break.
        laid, breaks = self._break(fragments, plain, rooms)
        if avoid and any(avoid.match(laid.text, laid.offsets[stop]) for stop in breaks[:-1]):
            laid, breaks = self._break(forbid(fragments, avoid), plain, rooms)
        if self._options["long_words"] == "error":
            self._refuse_overflow(laid, breaks, rooms)
        return laid, breaks

    def _break(
        self, fragments: Fragments, plain: bool, rooms: Rooms
    ) -> tuple[Fragments, list[int]]:
        if self._options["long_words"] == "break":
            fragments = cut_long(fragments, rooms, None if plain else self.ruler)
        if not self._options["optimal"]:
            return fragments, greedy_breaks(fragments.positions, fragments.joints, rooms)
        search = kernel.optimal_breaks if ACCELERATED else optimal_breaks
        return fragments, search(fragments.positions, fragments.joints, rooms, self.costs)

    def _refuse_overflow(self, fragments: Fragments, breaks: list[int], rooms: Rooms) -> None:
        text, offsets, positions, joints = fragments
        for start, stop in pairwise([0, *breaks]):
            if positions[stop] - positions[start] + EDGE[joints[stop - 1]] > rooms[start > 0]:
                piece = text[offsets[start] : offsets[stop]].removesuffix("\n")
                position = text.count("\n", 0, offsets[start])
                raise WordTooLongError(piece.replace("\n", " "), position, self._options["width"])

    def _finish(
        self,
        fragments: Fragments,
        breaks: list[int],
        rooms: Rooms,
        source: str,
        whitespace: str,
        seal: Seal | None,
    ) -> list[str]:
        balancer = Balancer(fragments) if self._options["spread"] == "balanced" else None
        if has_escapes(source):
            fragments = dress(fragments, source, whitespace + self._dropped)
        return render(fragments, breaks, rooms, self._options, balancer, seal)


def _visible_paragraph(text: str) -> str:
    if len(text) > MAX_SIZE:
        raise too_large("this paragraph", "set it in parts")
    return visible(text)
