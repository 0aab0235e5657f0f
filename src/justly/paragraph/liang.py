"""Liang's hyphenation patterns, as Hunspell's dictionaries write them.

pyphen supplies the dictionaries, but its own reader merges the two levels of the German ones
("forts-chritt"), tries every substring of a word, and remembers every word.

A pattern gives a level to places between its letters. At each place of a word the highest level
wins, and an odd one allows a break. Here the levels of a text are one integer, with `_PLACE` bits
for each place and the last place lowest. Level n sets the n lowest bits of its place, so `|` keeps
the higher of two.
"""

from bisect import bisect_left

from justly.patterns import lazy

_PLACE = 10
_ONE_PLACE = (1 << _PLACE) - 1
_ESCAPE = lazy(r"\^\^([0-9a-f]{2})")


def pattern_lines(text: str) -> list[str]:
    """Return the patterns. Comments start with % or #, and settings with a capital."""
    lines = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text).split("\n")
    return [line for line in map(str.strip, lines) if line[:1] not in "%#CLNR"]


class Patterns:
    """One set of patterns, as an Aho-Corasick automaton that grows as it is used.

    With `longest_only`, of the patterns that could end at a letter only the longest counts. That
    is how Hunspell's reader works, and a dictionary that was tuned on it can depend on that.
    """

    def __init__(self, text: str, longest_only: bool) -> None:
        lines = pattern_lines(text)
        bare = "\n".join(lines).encode().translate(None, b"0123456789").decode()
        letters = [each.partition("/")[0] for each in bare.split("\n")]
        self.longest_only = longest_only
        self.alphabet = set(bare)
        self.lines = dict(zip(letters, lines, strict=False))
        self.in_order = [*sorted(letters), "\U0010ffff"]
        self.start = _State(self, "", 0, None)

    def breaks(self, word: str, left: int, right: int) -> list[int]:
        """Return where `word` may part, with at least so many letters on the left and right."""
        state, levels, length = self.start, 0, len(word)
        if length < left + right:
            return []
        for letter in f".{word}.":
            state = state[letter]
            levels = levels << _PLACE | state.levels
        return [
            at
            for at in range(left, length - right + 1)
            if (levels >> (length + 1 - at) * _PLACE & _ONE_PLACE).bit_count() % 2
        ]


class _State(dict[str, "_State"]):
    """The longest start of a pattern that has just been read. Each letter gives the next state."""

    __slots__ = ("_letters", "_patterns", "_shorter", "levels")

    def __init__(
        self, patterns: Patterns, letters: str, levels: int, shorter: "_State | None"
    ) -> None:
        self._patterns = patterns
        self._letters = letters
        self.levels = levels  # of the patterns that end here
        self._shorter = shorter  # the state after the same letters, less the first

    def __missing__(self, letter: str) -> "_State":
        patterns, letters = self._patterns, self._letters + letter
        if letter not in patterns.alphabet:
            return patterns.start  # and is not remembered, which bounds the automaton's size
        following = patterns.start if self._shorter is None else self._shorter[letter]
        if patterns.in_order[bisect_left(patterns.in_order, letters)].startswith(letters):
            own = _levels(patterns.lines[letters]) if letters in patterns.lines else 0
            inherited = 0 if patterns.longest_only else following.levels
            following = _State(patterns, letters, own | inherited, following)
        self[letter] = following
        return following


def _levels(line: str) -> int:
    pattern, respelt, _ = line.partition("/")
    levels = 0
    for char in pattern:
        if "0" <= char <= "9":
            # A break that respells the word, as Hungarian "asz-szony" does, is forbidden.
            level = int(char) + (int(char) % 2 if respelt else 0)
            levels |= (1 << level) - 1
        else:
            levels <<= _PLACE
    return levels
