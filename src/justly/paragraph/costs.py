"""What an ugly line costs. The unit is one gap of two spaces; docs/spacing.md has the trades."""

from typing import NamedTuple

from justly.paragraph.joints import SPLIT


class Costs(NamedTuple):
    """The prices of one way of setting lines. The kernel reads them in this order."""

    stretches: bool = True  # lines are justified, so their gaps share the slack
    max_gap: int = 0  # the widest gap allowed, or 0 for any
    loose: int = 12  # a line with a gap of three or more
    short: int = 24  # a line that `max_gap` leaves short of the margin
    split: int = 3  # a word parted at the end of a line
    ladder: int = 4  # the same on two lines in a row
    tail: int = 12  # a last line that holds only the end of a word
    overflow: int = 1 << 36  # several times the worst line at the greatest width


def slack_cost(slack: float, gaps: int, costs: Costs, even: bool = False) -> float:
    """Return the cost of a line that falls `slack` short. It never falls as the line shortens."""
    if not costs.stretches:
        return slack * slack
    # The space after a lone word looks like one gap, and is priced as one.
    gaps = gaps or 1
    if costs.max_gap and slack > gaps * (costs.max_gap - 1):
        return slack * slack + costs.loose + costs.short
    each, wider = divmod(slack, gaps)
    loose = each >= 2 if even else slack > gaps
    return gaps * each * each + wider * (2 * each + 1) + costs.loose * loose


def split_cost(before: int, after: int, costs: Costs) -> int:
    """Return the cost of ending a line at the joint `after`, when it began at `before`."""
    if not after & SPLIT:
        return 0
    return costs.split + (costs.ladder if before & SPLIT else 0)
