"""Liang's hyphenation patterns, as Hunspell's dictionaries write them.

pyphen supplies the dictionaries, but its own reader merges the two levels of the German ones
("forts-chritt"), tries every substring of a word, and remembers every word.
"""

from typing import Any

from justly.patterns import lazy

_NO_DIGITS = str.maketrans("", "", "0123456789")
_ESCAPE = lazy(r"\^\^([0-9a-f]{2})")

# Under each next letter: a node, or the (letters, line) pairs that will make one when needed.
# Under "": the offsets and levels of the pattern that ends here.
_Node = dict[str, Any]


class Patterns:
    """One set of patterns, in a tree that grows as it is used.

    With `longest_only`, of the patterns that could end at a letter only the longest counts. That
    is how Hunspell's reader works, and a dictionary that was tuned on it can depend on that.
    """

    def __init__(self, text: str, longest_only: bool) -> None:
        self._longest_only = longest_only
        lines = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text).split("\n")
        # Comments start with % or #, and settings with a capital.
        lines = [line for line in map(str.strip, lines) if line[:1] not in "%#CLNR"]
        letters = "\n".join(lines).translate(_NO_DIGITS).split("\n")
        pairs = zip((each.partition("/")[0] for each in letters), lines, strict=False)
        self._root = _branch(list(pairs), 0)

    def breaks(self, word: str, left: int, right: int) -> list[int]:
        """Return where `word` may part, with at least so many letters on the left and right."""
        if len(word) < left + right:
            return []
        dotted = f".{word}."
        levels = [0] * (len(dotted) + 1)
        root, longest_only, reach = self._root, self._longest_only, 0
        # A pattern that starts later could only speak of places too near the end.
        for start in range(len(word) - right + 2):
            node, end = root, start
            for letter in dotted[start:]:
                if letter not in node:
                    break
                end += 1
                parent, node = node, node[letter]
                if type(node) is list:
                    node = parent[letter] = _branch(node, end - start)
                if longest_only:
                    if end <= reach:
                        continue
                    reach = end
                if node[""]:
                    for offset, level in node[""]:
                        if level > levels[start + offset]:
                            levels[start + offset] = level
        return [at for at in range(left, len(word) - right + 1) if levels[at + 1] & 1]


def _branch(pairs: list[tuple[str, str]], depth: int) -> _Node:
    node: _Node = {}
    for pair in pairs:
        node.setdefault(pair[0][depth : depth + 1], []).append(pair)
    node[""] = _levels(node[""][-1][1]) if "" in node else ()
    return node


def _levels(line: str) -> list[tuple[int, int]]:
    """An odd level allows a break, and a higher, even one forbids it."""
    pattern, respelt, _ = line.partition("/")
    levels, offset = [], 0
    for char in pattern:
        if "0" <= char <= "9":
            # A break that respells the word, as Hungarian "asz-szony" does, is forbidden.
            levels.append((offset, int(char) + (int(char) % 2 if respelt else 0)))
        else:
            offset += 1
    return levels
