"""`--json`: an array of words in, an array of lines out."""

import json
from collections.abc import Iterable
from typing import Any

from justly.cli.decoding import Codec
from justly.document.chunks import read_all
from justly.errors import JustlyError, at_line
from justly.functions import justify

_KINDS = {dict: "an object", list: "an array", str: "a string", float: "a number"}


def justify_json(chunks: Iterable[bytes], codec: Codec, options: dict[str, Any]) -> bytes:
    """Return the JSON, in UTF-8, of the lines that `justify` makes of the words in `chunks`."""
    text = read_all(Codec(codec.name, strict=True).decode(chunks), "this JSON", "split it")
    lines = justify(_words(text.removeprefix("\ufeff")), **options)
    # A lone surrogate has no UTF-8, and Python's escape for it is also JSON's.
    return json.dumps(lines, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"


def _words(text: str) -> list[str]:
    expected = "--json reads an array of strings"
    try:
        words = json.loads(text, parse_int=float)
    except json.JSONDecodeError as error:
        cause = f"malformed JSON at column {error.colno}: {error.msg}; {expected}"
        raise at_line(error.lineno, cause) from None
    except RecursionError:
        raise JustlyError(f"this JSON is nested; {expected}") from None
    if not isinstance(words, list):
        raise JustlyError(f"this JSON is {_kind(words)}; {expected}")
    for index, word in enumerate(words):
        if not isinstance(word, str):
            raise JustlyError(f"item {index} is {_kind(word)}; {expected}")
    return words


def _kind(value: object) -> str:
    return _KINDS.get(type(value)) or json.dumps(value)
