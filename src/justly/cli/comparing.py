"""Whether and how setting a text changes it."""

import re
from collections.abc import Callable, Iterable, Iterator


def changes(chunks: Iterable[bytes], convert: Callable[[Iterable[bytes]], Iterable[bytes]]) -> bool:
    """Say whether `convert` changes the bytes, holding only what it has read and not yet given."""
    unmatched = bytearray()

    def noted() -> Iterator[bytes]:
        for chunk in chunks:
            unmatched.extend(chunk)
            yield chunk

    for result in convert(noted()):
        if not unmatched.startswith(result):
            return True
        del unmatched[: len(result)]
    return bool(unmatched)


def unified_diff(before: str, after: str, name: str) -> Iterator[str]:
    """Yield the lines of a diff that `patch` can apply."""
    import difflib

    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    for line in difflib.unified_diff(old, new, name, name):
        yield line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"
