"""The one value that setting a paragraph gives. Strings and positions are both read from it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from justly.paragraph.elasticity import Give
from justly.paragraph.fragments import Fragments
from justly.paragraph.metrics import LineWidths, Metrics, room_on


class Layout(NamedTuple):
    """A paragraph's fragments, and where its lines end."""

    fragments: Fragments
    breaks: list[int]  # for each line, the index of the fragment after it
    rooms: LineWidths
    metrics: Metrics
    give: Give | None = None  # if it was needed to choose the breaks
    placeholder: str = ""  # which ends the last line
    cut: bool = False  # text was dropped after that

    def lines(self) -> Iterator[tuple[int, int, float]]:
        """Yield the fragments at which each line starts and stops, and its room."""
        for line, (start, stop) in enumerate(pairwise([0, *self.breaks])):
            yield start, stop, room_on(self.rooms, line)

    def overflows(self) -> Iterator[tuple[int, int]]:
        """Yield the bounds of each line that is wider than its room."""
        _, _, positions, _, edges = self.give.tight if self.give else self.fragments
        for start, stop, room in self.lines():
            if positions[stop] + edges[stop - 1] > positions[start] + room:
                yield start, stop
