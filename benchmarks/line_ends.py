"""Score the reading of line ends, on generated texts: python benchmarks/line_ends.py [FILE]"""

import random
import re
import sys
import textwrap
from collections.abc import Callable

from common import load, paragraphs, table

from justly import reflow

COUNT = 4000
CHANCE = random.Random(1)


def edited(text: str, words: list[str]) -> str:
    """Insert, replace or delete three words, as a person would in an editor."""
    for _ in range(3):
        word, new = CHANCE.choice(list(re.finditer(r"\S+", text))), CHANCE.choice(words)
        before, after = text[: word.start()], text[word.end() :]
        deleted = before + after.lstrip(" ") if after.startswith(" ") else before.rstrip() + after
        text = CHANCE.choice([f"{before}{word[0]} {new}{after}", before + new + after, deleted])
    return text


def verse(words: list[str]) -> str:
    lines = (
        " ".join(CHANCE.choices(words, k=CHANCE.randint(3, 8))) for _ in range(CHANCE.randint(2, 8))
    )
    return "".join(line.capitalize() + CHANCE.choice([",", ",", ";", ""]) + "\n" for line in lines)


def address(words: list[str]) -> str:
    name, street, town = (word.title() for word in CHANCE.choices(words, k=3))
    return f"The {name} Office\n{CHANCE.randint(1, 99)} {street} Road\n{town}ton AB1 2CD\n"


def main(name: str | None = None) -> None:
    texts = [
        text
        for text in paragraphs(load(name))
        if 15 < len(text.split()) < 120 and text[0].isalpha()
    ]
    words = [word for text in texts for word in text.split() if word.isalpha() and word.islower()]

    def is_set_as_its_words(make: Callable[[str, int], str]) -> bool:
        width = CHANCE.randint(24, 72)
        text = make(CHANCE.choice(texts), width)
        return reflow(text, width) == reflow(" ".join(text.split()) + "\n", width)

    def wrapped(text: str, width: int) -> str:
        return textwrap.fill(text, width, break_on_hyphens=False, break_long_words=False) + "\n"

    def is_kept(text: str) -> bool:
        return reflow(text, 200) == text

    kinds: dict[str, Callable[[], bool]] = {
        "Verse, kept": lambda: is_kept(verse(words)),
        "Addresses, kept": lambda: is_kept(address(words)),
        "Wrapped prose, joined": lambda: is_set_as_its_words(wrapped),
        "Wrapped and edited, joined": lambda: is_set_as_its_words(
            lambda *given: edited(wrapped(*given), words)
        ),
        "Justified and edited, joined": lambda: is_set_as_its_words(
            lambda text, width: edited(reflow(text + "\n", width), words)
        ),
    }
    table(
        ["Blocks", "Read rightly"],
        (
            (kind, f"{sum(test() for _ in range(COUNT)) / COUNT:.2%}")
            for kind, test in kinds.items()
        ),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
