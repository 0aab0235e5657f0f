"""Regular expressions that are compiled on first use. Compiling all would double the start-up.

No pattern may put a possessive quantifier on a group: Python before 3.11.5, as in Debian 12,
matches those wrongly. An atomic group does the same job.
"""

import re
from typing import cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        # Once stored, the method is found without coming here, and costs nothing extra.
        method = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Return what acts as `re.compile(pattern, flags)`."""
    return cast(re.Pattern[str], _Lazy(pattern, flags))
