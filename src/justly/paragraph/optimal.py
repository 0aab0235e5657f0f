"""The breaks of least total cost."""

from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from itertools import accumulate

from justly.paragraph.costs import Costs, slack_cost, split_cost
from justly.paragraph.greedy import first_break
from justly.paragraph.joints import BREAK, EDGE, GAP, SPACE, SPLIT


def optimal_breaks(
    positions: Sequence[int], joints: bytes, rooms: tuple[int, int], costs: Costs
) -> list[int]:
    """Return, for each line, the index of the fragment after it.

    Of settings that cost the same, the one with the longest first line wins, then the longest
    second line, and so on.

    The search runs from the end: `best[i]` is the cost of setting everything from fragment `i`.
    Lines from `i` are tried longest first, until one's own cost plus the least `best` within
    reach is no improvement. That takes a few tries, whatever the width.
    """
    count = len(joints)
    gaps_before = list(accumulate((joint & GAP for joint in joints), initial=0))
    best = [0] * (count + 1)
    following = [count] * (count + 1)
    cheapest = deque([count])  # starts within reach, the farthest and cheapest first

    for start in range(count - 1, -1, -1):
        before = joints[start - 1] if start else SPACE
        if not before & BREAK:
            continue
        margin = positions[start] + rooms[start > 0]
        reach = bisect_right(positions, margin + 1, start) - 1
        while cheapest and cheapest[0] > reach:
            cheapest.popleft()
        # A wider first line reaches starts that have already left the queue.
        floor = best[cheapest[0]] if start and cheapest else 0

        least, chosen = 0, 0
        for stop in range(reach, start, -1):
            after = joints[stop - 1]
            slack = margin - positions[stop] - EDGE[after]
            if slack < 0 or not after & BREAK:
                continue
            gaps = gaps_before[stop - 1] - gaps_before[start]
            if stop == count:
                total = costs.tail if before & SPLIT and not gaps else 0
            else:
                own = slack_cost(slack, gaps, costs)
                if chosen and own + floor >= least:
                    break
                total = own + split_cost(before, after, costs) + best[stop]
            if not chosen or total < least:
                least, chosen = total, stop
        if not chosen:
            chosen = first_break(joints, start)
            least = costs.overflow + best[chosen]

        best[start], following[start] = least, chosen
        while cheapest and best[cheapest[-1]] >= least:
            cheapest.pop()
        cheapest.append(start)

    breaks = [following[0]]
    while breaks[-1] < count:
        breaks.append(following[breaks[-1]])
    return breaks
