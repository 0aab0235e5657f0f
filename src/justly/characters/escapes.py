"""Terminal escape sequences: finding them, and seeing text without them."""

import re

from justly.patterns import lazy

ESC = "\x1b"

# ECMA-48's sequences. Only complete ones match, so one that is never terminated hides no text.
# A space counts only where some sequence in use has one. None can hold a second ESC, which keeps a
# search linear.
_SEQUENCE = r"""\x1b(?:
      \[ [0-?]*+ (?! (?<=;)[ ] ) [ -/]*+ [@-~]         # colour and cursor control
    | [\]PX^_] [^\x07\x1b\r\n]*+ (?: \x07 | \x1b\\ )   # hyperlinks, titles, images and messages
    | (?! [\[\]PX^_] | [ ][^F-N] ) [ -/]*+ [0-~]       # character sets, and saving the cursor
)"""
SEQUENCE = lazy(f"({_SEQUENCE})", re.VERBOSE)

# nroff makes bold and underlined text by printing a character, stepping back and printing another.
# All but the last are as invisible as a sequence is.
_ESCAPE = lazy(rf"({_SEQUENCE} | [^\x00-\x20] \x08++ (?=[^\x00-\x20]))", re.VERBOSE)


def has_escapes(text: str) -> bool:
    """Say whether `text` could hold an escape."""
    return ESC in text or "\b" in text


def _escapes_in(text: str) -> re.Pattern[str]:
    """Return the quickest pattern that finds every escape of `text`."""
    return _ESCAPE if "\b" in text else SEQUENCE


def split_at_escapes(text: str) -> list[str]:
    """Return what is visible and what is an escape, by turns. The first and last are visible."""
    return _escapes_in(text).split(text)


def visible(text: str) -> str:
    """Return `text` without its escapes."""
    return _escapes_in(text).sub("", text) if ESC in text or "\b" in text else text


def blanked(text: str, filler: str) -> str:
    """Return `text` with one character in place of each that is part of an escape."""
    if not has_escapes(text):
        return text
    return _escapes_in(text).sub(lambda found: filler * len(found[0]), text)


def index_after(text: str, count: int) -> int:
    """Return the index in `text` just past its first `count` visible characters."""
    index = count
    if has_escapes(text):
        for escape in _escapes_in(text).finditer(text):
            if escape.start() >= index:
                break
            index += len(escape[0])
    return index


def trimmed(text: str) -> str:
    """Return `text` without the whitespace at its end, but with the escapes among that."""
    cut = index_after(text, len(visible(text).rstrip(" \t")))
    return text[:cut] + "".join(SEQUENCE.findall(text, cut))
