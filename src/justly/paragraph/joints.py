"""What can stand between two fragments. A gap and a break are separate facts."""

from collections.abc import Callable, Sequence

GAP = 1  # a space, which can stretch; its value is its natural width
BREAK = 2  # a line may end here
SPLIT = 4  # ending it here parts a word
MARK = 8  # ending it here adds a character, such as a hyphen
SPREAD = 16  # in a font, space can be added here, though a line may not end

SPACE = GAP | BREAK
TIE = GAP
SEAM = BREAK
CUT = BREAK | SPLIT
HYPHEN = BREAK | SPLIT | MARK
COUNTED_SEAM = BREAK | MARK  # its mark is a zero-width space, which counts as a code point

# What a line gains in cells by ending at each joint: it drops the gap, and may add a hyphen.
_EDGES = bytes((bool(joint & MARK) - (joint & GAP)) % 256 for joint in range(256))


def where(holds: Callable[[int], object]) -> bytes:
    """Return a table for `bytes.translate`, which gives 1 for the joints of which this holds."""
    return bytes(bool(holds(joint)) for joint in range(256))


IS_GAP = where(lambda joint: joint & GAP)


def edges_of(joints: bytes) -> Sequence[int]:
    """Return that gain for each joint."""
    return memoryview(joints.translate(_EDGES)).cast("b")
