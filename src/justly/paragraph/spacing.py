"""Sharing a line's slack among its gaps."""

from justly.paragraph.fragments import GAP, Fragments

# What a widened gap costs. Avoiding a river outweighs the best of places.
_RIVER = 8
_AFTER = {**dict.fromkeys(".!?…।", 0), **dict.fromkeys(',;:)"”»', 1)}
_AFTER_WORD = 3

# How far the count of wider gaps may stray from an even spread, which keeps the search linear.
_DRIFT = 3


def price_after(char: str) -> int:
    """Return the cost of widening the gap after `char`, from 0 to 3."""
    return _AFTER.get(char, _AFTER_WORD)


def spread_left(line: str, gaps: int, slack: int) -> str:
    """Widen the gaps evenly, the leftmost taking the remainder."""
    if slack <= gaps:
        return line.replace("\n", "  ", slack).replace("\n", " ")
    each, wider = divmod(slack, gaps)
    return line.replace("\n", " " * (each + 2), wider).replace("\n", " " * (each + 1))


class Balancer:
    """Widens gaps as evenly, but away from the wide gaps above and after punctuation."""

    def __init__(self, fragments: Fragments) -> None:
        self._fragments = fragments
        self._above: set[int] = set()  # columns, counted from the right margin
        self._above_stop = 0

    def spread(self, line: str, start: int, stop: int, room: int, slack: int) -> str:
        """Widen the gaps of `line`, which holds the fragments from `start` to `stop`."""
        text, offsets, positions, joints, _ = self._fragments
        if start != self._above_stop:
            self._above = set()
        ends = [index + 1 for index in range(start, stop - 1) if joints[index] & GAP]
        each, wider = divmod(slack, len(ends))
        origin = positions[start] + room + 1
        columns = [int(positions[end] - origin) + each * index for index, end in enumerate(ends)]
        prices = [price_after(text[offsets[end] - 2]) for end in ends]

        words = line.split("\n")
        pieces, widened, shift = [], set[int](), 0
        for index, extra in enumerate(self._choose(columns, prices, each + 1, wider)):
            size = each + 1 + extra
            pieces.append(words[index] + " " * size)
            if size > 1:
                widened.update(range(columns[index] + shift, columns[index] + shift + size))
            shift += extra
        self._above, self._above_stop = widened, stop
        return "".join(pieces) + words[-1]

    def _choose(self, columns: list[int], prices: list[int], size: int, wider: int) -> list[int]:
        """Return 1 for each of the `wider` gaps that grow past `size`, and 0 for the others."""
        # For each count of wider gaps so far: the least cost, and its choices as a linked list.
        paths: dict[int, tuple[int, _Choices]] = {0: (0, None)}
        for index, column in enumerate(columns):
            even = wider * (index + 1) // len(columns)
            reached: dict[int, tuple[int, _Choices]] = {}
            for taken, (cost, choices) in paths.items():
                for extra in (0, 1):
                    count = taken + extra
                    if count > wider or abs(count - even) > _DRIFT:
                        continue
                    total = cost + extra * prices[index]
                    cells = range(column + taken, column + taken + size + extra)
                    if len(cells) > 1 and not self._above.isdisjoint(cells):
                        total += _RIVER
                    if count not in reached or total < reached[count][0]:
                        reached[count] = total, (extra, choices)
            paths = reached
        chosen, choices = [], paths[wider][1]
        while choices:
            extra, choices = choices
            chosen.append(extra)
        return chosen[::-1]


_Choices = tuple[int, "_Choices"] | None
