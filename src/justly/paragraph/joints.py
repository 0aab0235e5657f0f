"""What can stand between two fragments. A gap and a break are separate facts."""

from collections.abc import Sequence

GAP = 1  # a space, which can stretch; its value is its natural width
BREAK = 2  # a line may end here
SPLIT = 4  # ending it here parts a word
MARK = 8  # ending it here adds a hyphen

SPACE = GAP | BREAK
TIE = GAP
SEAM = BREAK
CUT = BREAK | SPLIT
HYPHEN = BREAK | SPLIT | MARK

# What a line gains in cells by ending at each joint: it drops the gap, and may add a hyphen.
_EDGES = bytes((bool(joint & MARK) - (joint & GAP)) % 256 for joint in range(256))


def edges_of(joints: bytes) -> Sequence[int]:
    """Return that gain for each joint."""
    return memoryview(joints.translate(_EDGES)).cast("b")
