"""The breaks of least total cost."""

from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from itertools import accumulate

from justly.paragraph.costs import Costs, slack_cost, split_cost
from justly.paragraph.fragments import Fragments
from justly.paragraph.greedy import first_break
from justly.paragraph.joints import BREAK, GAP, SPACE, SPLIT
from justly.paragraph.metrics import LineWidths


def optimal_breaks(
    fragments: Fragments, rooms: LineWidths, costs: Costs, space: float = 1
) -> list[int]:
    """Return, for each line, the index of the fragment after it. Slack is priced in `space`s.

    Of settings that cost the same, the one with the longest first line wins, then the longest
    second line, and so on.

    The search runs from the end: `best[i]` is the cost of setting everything from fragment `i`.
    It is found first for lines of the last width, which repeats, and then for each line before.
    """
    search, count = _Search(fragments, costs, space), len(fragments.joints)
    best, steady = search.steady(rooms[-1])
    farthest = [0]  # at which each of the leading lines could start
    for room in rooms[:-1][:count]:
        reach = max(search.reach(farthest[-1], room), first_break(fragments.joints, farthest[-1]))
        farthest.append(min(reach, count - 1))
    leading: list[Sequence[int]] = []
    for line in reversed(range(len(farthest) - 1)):
        best, following = search.layer(rooms[line], range(line, farthest[line] + 1), best)
        leading.append(following)
    breaks = [0]
    while breaks[-1] < count:
        breaks.append((leading.pop() if leading else steady)[breaks[-1]])
    return breaks[1:]


class _Search:
    def __init__(self, fragments: Fragments, costs: Costs, space: float) -> None:
        self._fragments = fragments
        self._costs = costs
        self._space = space or 1
        self._gaps_before = list(accumulate((joint & GAP for joint in fragments.joints), initial=0))
        self._count = len(fragments.joints)
        # A font shares the slack exactly, unless it is as monospaced as cells are.
        self._even = self._space != 1 and any(at % self._space for at in fragments.positions)

    def reach(self, start: int, room: float) -> int:
        """Return a bound on where a line from `start` could end."""
        positions = self._fragments.positions
        return bisect_right(positions, positions[start] + room, start, self._count)

    def steady(self, room: float) -> tuple[list[float], list[int]]:
        """Return the cost from each start, and its first line's end, if all lines have `room`."""
        count, joints = self._count, self._fragments.joints
        best, following = [0.0] * (count + 1), [count] * (count + 1)
        best[count] = 0  # which keeps the sums whole numbers if their terms are
        cheapest = deque([count])  # starts within reach, the farthest and cheapest first
        for start in range(count - 1, -1, -1):
            if start and not joints[start - 1] & BREAK:
                continue
            reach = self.reach(start, room)
            while cheapest and cheapest[0] > reach:
                cheapest.popleft()
            floor = best[cheapest[0]] if cheapest else 0
            best[start], following[start] = self._best_line(start, room, reach, best, floor)
            while cheapest and best[cheapest[-1]] >= best[start]:
                cheapest.pop()
            cheapest.append(start)
        return best, following

    def layer(
        self, room: float, starts: range, later: Sequence[float]
    ) -> tuple[list[float], list[int]]:
        """Return the same for one line with `room`, given the costs of what follows it."""
        count, joints = self._count, self._fragments.joints
        best, following = [float("inf")] * count + [0], [count] * (count + 1)
        for start in starts:
            if start < count and (not start or joints[start - 1] & BREAK):
                reach = self.reach(start, room)
                floor = min(later[start + 1 : reach + 1], default=0)
                best[start], following[start] = self._best_line(start, room, reach, later, floor)
        return best, following

    def _best_line(
        self, start: int, room: float, reach: int, later: Sequence[float], floor: float
    ) -> tuple[float, int]:
        """Try lines from `start`, longest first, until one's own cost plus the `floor` of what
        could follow is no improvement. That takes a few tries, whatever the width."""
        _, _, positions, joints, edges = self._fragments
        costs, gaps_before, margin = self._costs, self._gaps_before, positions[start] + room
        before = joints[start - 1] if start else SPACE
        least: float = 0
        chosen = 0
        for stop in range(reach, start, -1):
            after = joints[stop - 1]
            slack = margin - (positions[stop] + edges[stop - 1])
            if slack < 0 or not after & BREAK:
                continue
            gaps = gaps_before[stop - 1] - gaps_before[start]
            if stop == self._count:
                total: float = costs.tail if before & SPLIT and not gaps else 0
            else:
                own = slack_cost(
                    slack if self._space == 1 else slack / self._space, gaps, costs, self._even
                )
                if chosen and own + floor >= least:
                    break
                total = own + split_cost(before, after, costs) + later[stop]
            if not chosen or total < least:
                least, chosen = total, stop
        if chosen:
            return least, chosen
        chosen = first_break(joints, start)
        return costs.overflow + later[chosen], chosen
