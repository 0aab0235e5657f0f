"""What holds the words of running text together."""

import re

from justly.characters.scripts import TIGHT
from justly.patterns import lazy

# What French and Hindi write after a space, and what a word joiner holds, starts no line.
CLINGING = lazy(r"(?<!\S)[!?;:»›।॥][!?»›.,)]*+(?!\S)|(?<=[«‹\u2060]\s)|\u2060")

# The characters that make `CLINGING` match at the word after them.
LEADING = "«‹\u2060"


def join_tight(text: str) -> str:
    """Remove the line ends that stand for no space, such as those between Han characters."""
    if "\n" not in text and "\r" not in text:
        return text
    lines = "\n".join(line.strip(" \t") for line in re.split(r"[\r\n]+", text))
    return TIGHT.sub(lambda stretch: stretch[0].replace("\n", ""), lines)
