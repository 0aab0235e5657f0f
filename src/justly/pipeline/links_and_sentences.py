"""Wrap one paragraph, at its sentences if that is asked for, and with care for its links.

A link stays whole if splitting it would not make the line fit. No break is added that leaves a word
or two above a line which is too wide anyway.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from justly.characters.cells import Ruler
from justly.characters.escapes import blanked, visible
from justly.characters.scripts import TIGHT, is_unspaced
from justly.document.blocks import Span, loosely_held
from justly.document.stretches import Stretch
from justly.paragraph.engine import Rooms
from justly.paragraph.words import hold, release
from justly.patterns import lazy

# Sets some text, and is told whether that is the first of its paragraph.
SetText = Callable[[str, Rooms, bool], list[str]]

_STUB = 1 / 3  # of the room; a shorter line above one that is too wide anyway gains nothing
_FEW_WORDS = 5  # to keep more on a line that is too wide would push real text past the margin
_LINE_END = lazy(r"(?<![ \t])[ \t]*+\n[ \t]*+")  # with the spaces around it
_WORD = lazy(r"[^ \t\n]++")


class Breaker:
    """The lines of one stretch. Offsets are into its text, whose length holding does not change."""

    def __init__(self, stretch: Stretch, ruler: Ruler, keep_links: bool, set_text: SetText) -> None:
        self._text, self._markup = stretch.text, stretch.paragraph.markup
        self._ruler, self._set_text = ruler, set_text
        self._protected = stretch.protected
        self._links: list[Span] | None = None
        self._keep_links = keep_links
        if keep_links:
            self._protect(self._find_links())

    def sentence_gaps(self, sentence_start: re.Pattern[str]) -> list[Span]:
        """Return the gaps between sentences, but for those before a match of `sentence_start`."""
        from justly.document.sentences import sentence_starts

        spans = [span for span, _ in self._markup.spans(self._text)]
        held = [span for span, _ in loosely_held([*self._protected, *self._find_links()])]
        return list(
            sentence_starts(self._text, spans, held, sentence_start, self._markup.breaking.seams)
        )

    def lines(self, rooms: Rooms, gaps: Sequence[Span]) -> list[str]:
        """Return the lines, with a break at each of the `gaps`; or none if it cannot be set."""
        lines = self._set(rooms, gaps)
        if self._markup.any_words or not any(self._too_wide(lines, rooms)):
            return self._released(lines)
        if links := [link for link in self._find_links() if self._ends_too_wide(link, rooms[1])]:
            self._protect(links)  # to break its text would not bring it within the width
            lines = self._set(rooms, gaps)
        if ends := self._ends_that_kept_it_narrow(lines, rooms):
            gaps = sorted({*gaps, *ends})
            lines = self._set(rooms, gaps)
        return self._released(self._without_stubs(lines, rooms, gaps))

    def _set(self, rooms: Rooms, gaps: Sequence[Span]) -> list[str]:
        held = self._held() if self._protected else self._text
        if held is None:
            return []
        if not gaps:
            return self._set_text(held, rooms, True)
        lines, start = list[str](), 0
        for stop, following in [*gaps, (len(held), 0)]:
            lines += self._set_text(held[start:stop], rooms, start == 0)
            rooms = rooms[1], rooms[1]
            start = following
        return lines

    def _held(self) -> str | None:
        text, held = self._text, hold(self._text, self._protected)
        if held is None or text.isascii() or not self._markup.breaking.seams:
            return held
        # Chinese and Japanese break even inside a span, and such a line end stands for no space.
        chars, shown = list(held), blanked(text, " ")
        for tight in TIGHT.finditer(shown):
            if "\n" in tight[0]:  # most are empty, one between each two characters
                for end in _LINE_END.finditer(shown, *tight.span()):
                    chars[end.start() : end.end()] = text[end.start() : end.end()]
        return "".join(chars)

    def _released(self, lines: list[str]) -> list[str]:
        return list(map(release, lines)) if self._protected else lines

    def _find_links(self) -> list[Span]:
        if self._links is None:
            self._links = [link.span() for link in self._markup.links.finditer(self._text)]
        return self._links

    def _protect(self, spans: Sequence[Span]) -> None:
        self._protected = [span for span, _ in loosely_held([*self._protected, *spans])]

    def _too_wide(self, lines: Sequence[str], rooms: Rooms) -> list[bool]:
        if not self._markup.rendered:  # in markup, escapes are text
            lines = list(map(visible, lines))
        return [self._ruler.width(line) > rooms[index > 0] for index, line in enumerate(lines)]

    def _ends_too_wide(self, link: Span, room: int) -> bool:
        """Say whether a short link's last word, with its address, is wider than a line."""
        if len(_WORD.findall(self._text, *link)) > _FEW_WORDS:
            return False
        start = max(self._text.rfind(gap, *link) for gap in " \n") + 1
        word = _WORD.match(self._text, start) if start else None
        return bool(word and self._ruler.width(word[0]) > room)

    def _spans_of(self, lines: Sequence[str]) -> list[Span]:
        """Return where each line came from, or nothing if a line ends inside a word."""
        held = hold(self._text, self._protected) or self._text
        words = [word.span() for word in _WORD.finditer(held)]
        counts = list(accumulate((len(_WORD.findall(line)) for line in lines), initial=0))
        if counts[-1] != len(words):
            return []
        return [(words[a][0], words[b - 1][1]) for a, b in pairwise(counts)]

    def _ends_that_kept_it_narrow(self, lines: Sequence[str], rooms: Rooms) -> list[Span]:
        """Return the source's line ends that are inside a line which only now is too wide."""
        rows = self._text.split("\n")
        starts = list(accumulate((len(row) + 1 for row in rows), initial=0))
        was_wide, ends = self._too_wide(rows, rooms), list[Span]()
        links = self._find_links() if self._keep_links else ()
        spans, wide = self._spans_of(lines), self._too_wide(lines, rooms)
        for (start, stop), is_wide in zip(spans, wide, strict=False):
            first, last = bisect_left(starts, start + 1) - 1, bisect_left(starts, stop) - 1
            if is_wide and not any(was_wide[first : last + 1]):
                ends += (
                    (starts[row] + len(rows[row].rstrip(" \t")), starts[row + 1])
                    for row in range(first, last)
                    if not any(a < starts[row + 1] < b for a, b in links)
                )
        return ends

    def _without_stubs(self, lines: list[str], rooms: Rooms, gaps: Sequence[Span]) -> list[str]:
        """Undo each new break that leaves a word or two above a line that is still too wide."""
        spans, wide, kept = self._spans_of(lines), self._too_wide(lines, rooms), lines[:1]
        forced = {start for _, start in gaps}
        for index in range(1, len(spans)):
            above, start = " ".join(_WORD.findall(lines[index - 1])), spans[index][0]
            is_new = start not in forced and "\n" not in self._text[spans[index - 1][1] : start]
            is_few = f"{above} {release(lines[index])}".count(" ") < _FEW_WORDS
            is_stub = is_few and self._ruler.width(above) <= _STUB * rooms[1]
            # Chinese and Japanese have few spaces, so a break at one seldom helps either side.
            is_in_vain = wide[index - 1] and any(map(is_unspaced, above[-1] + lines[index][0]))
            if wide[index] and is_new and (is_stub or is_in_vain):
                kept[-1] = f"{above if is_stub else kept[-1]} {lines[index]}"
            else:
                kept.append(lines[index])
        return kept if spans else lines
