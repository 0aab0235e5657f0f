"""What can stand between two fragments. A gap and a break are separate facts."""

GAP = 1  # a space, which can stretch; its value is its natural width
BREAK = 2  # a line may end here
SPLIT = 4  # ending it here parts a word
MARK = 8  # ending it here adds a hyphen

SPACE = GAP | BREAK
TIE = GAP
SEAM = BREAK
CUT = BREAK | SPLIT
HYPHEN = BREAK | SPLIT | MARK

# What a line gains in width by ending at each joint: it drops the gap, and may add a hyphen.
EDGE = tuple(bool(joint & MARK) - (joint & GAP) for joint in range(16))
