"""Putting escapes back into a paragraph that was laid out without them."""

from collections.abc import Iterator, Sequence

from justly.characters.escapes import escapes_in
from justly.paragraph.fragments import Fragments


def dress(fragments: Fragments, source: str, fluid: str) -> Fragments:
    """Return the fragments with the escapes of `source` in their text.

    Layout adds and removes only the characters in `fluid`, so an escape finds its place by the
    count of other characters before it.
    """
    text = fragments.text
    ink = [index for index, char in enumerate(text) if char not in fluid]
    places = list(_places(source, fluid, ink))

    pieces: list[str] = []
    done = 0
    for at, _, escape in places:
        pieces += text[done:at], escape
        done = at
    pieces.append(text[done:])

    offsets, shift, passed = [], 0, 0
    for offset in fragments.offsets:
        while passed < len(places) and places[passed][:2] < (offset, True):
            shift += len(places[passed][2])
            passed += 1
        offsets.append(offset + shift)
    return fragments._replace(text="".join(pieces), offsets=offsets)


def _places(source: str, fluid: str, ink: Sequence[int]) -> Iterator[tuple[int, bool, str]]:
    """Yield each escape's offset, whether it leads what follows it, and the escape."""
    parts = escapes_in(source).split(source)
    count, leads = 0, True
    for before, escape in zip(parts[::2], parts[1::2], strict=False):
        if before:
            count += len(before) - sum(map(before.count, fluid))
            leads = before[-1] in fluid
        leads |= escape.endswith("\b")
        if not ink:
            yield 0, True, escape
        elif leads and count < len(ink):
            yield ink[count], True, escape
        else:
            yield ink[count - 1] + 1, False, escape
