"""Justify monospace text.

`justify` applies the classic rule to a list of words, `wrap` and `fill` set one paragraph, and
`reflow` sets a whole document and keeps its structure. A `Justifier` holds options for reuse,
and can `stream`. The names in `__all__` are the whole interface: the submodules are private.
"""

from justly.errors import JustlyError, WordTooLongError
from justly.functions import fill, justify, reflow, wrap
from justly.justifier import Justifier

__all__ = ["Justifier", "JustlyError", "WordTooLongError", "fill", "justify", "reflow", "wrap"]
