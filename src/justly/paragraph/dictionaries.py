"""Hyphenation dictionaries, from pyphen."""

import re
from functools import lru_cache
from typing import Any

from justly import extras
from justly.errors import JustlyError, quote

# What a speaker means by a bare language, where pyphen would take the first region by name.
_USUAL = {"de": "de_DE", "en": "en_US", "no": "nb_NO", "pt": "pt_PT"}
_BRITISH = {"en_au", "en_ie", "en_in", "en_nz", "en_uk", "en_za"}


class Dictionary:
    """Finds the syllables of one language."""

    def __init__(self, name: str) -> None:
        import pyphen

        path = pyphen.LANGUAGES[name]
        # A tree of letters. Under None, a node holds where its pattern's levels start, and those.
        self._tree: dict[str | None, Any] = {}
        for letters, pattern in pyphen.HyphDict(path).patterns.items():
            node = self._tree
            for letter in letters:
                node = node.get(letter) or node.setdefault(letter, {})
            node[None] = pattern
        # pyphen skips the minimums that a dictionary states.
        stated = dict(re.findall(rb"\n(LEFT|RIGHT)HYPHENMIN (\d+)", path.read_bytes()))
        self._left = max(int(stated.get(b"LEFT", 0)), 2)
        self._right = max(int(stated.get(b"RIGHT", 0)), 2)

    def breaks(self, letters: str) -> list[int]:
        """Return where a run of lower-case letters may take a hyphen."""
        last = len(letters) - self._right
        if last < self._left:
            return []
        levels = self._levels(f".{letters}.")
        # A level with data would respell the word, as in Hungarian "asz-szony" for "asszony".
        return [
            at
            for at, level in enumerate(levels[self._left + 1 : last + 2], self._left)
            if level % 2 and not hasattr(level, "data")
        ]

    def _levels(self, word: str) -> list[int]:
        """Apply Liang's patterns. pyphen's own loop tries every substring, and keeps every word."""
        levels = [0] * (len(word) + 2)
        for start in range(len(word) - 1):
            node = self._tree
            for letter in word[start:]:
                if letter not in node:
                    break
                node = node[letter]
                if None in node:
                    at, pattern = node[None]
                    at += start
                    for level in pattern:
                        if level and level >= levels[at]:
                            levels[at] = level
                        at += 1
        return levels


def dictionary_for(tag: str) -> Dictionary:
    """Return the dictionary for a language tag or a locale name."""
    if not extras.available("hyphen"):
        raise JustlyError(
            f"hyphenating {quote(tag)} needs dictionaries; {extras.how_to_install('hyphen')}"
        )
    import pyphen

    names = {name.lower(): name for name in pyphen.LANGUAGES}
    names |= _USUAL | dict.fromkeys(_BRITISH, "en_GB")
    parts = re.split("[-_]", re.split("[.@]", tag.lower())[0])
    for count in range(min(len(parts), 3), 0, -1):
        if name := names.get("_".join(parts[:count])):
            return _load(name)
    known = ", ".join(sorted(name.replace("_", "-") for name in pyphen.LANGUAGES))
    raise JustlyError(f"no hyphenation for the language {quote(tag)}; choose manual, {known}")


_load = lru_cache(maxsize=8)(Dictionary)
