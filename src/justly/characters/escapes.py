"""Terminal escape sequences: finding them, and seeing text without them."""

import re

from justly.patterns import lazy

ESC = "\x1b"

# Only complete sequences match, so one that is never terminated hides no text. None can hold a
# second ESC, which keeps a search linear.
ESCAPE = lazy(
    r"""(\x1b(?:
        \[ [0-?]*+ [!-/]*+ [@-~]                       # colour and cursor control
      | [\]P_] [^\x07\x1b\r\n]*+ (?: \x07 | \x1b\\ )   # hyperlinks, titles and images
      | [()] [0AB]                                     # the character set, in `tput sgr0`
    ))""",
    re.VERBOSE,
)


def visible(text: str) -> str:
    """Return `text` without its escapes."""
    return ESCAPE.sub("", text) if ESC in text else text


def index_after(text: str, count: int) -> int:
    """Return the index in `text` just past its first `count` visible characters."""
    index = count
    if ESC in text:
        for escape in ESCAPE.finditer(text):
            if escape.start() >= index:
                break
            index += len(escape[0])
    return index
