"""Colours and hyperlinks that are open at a line end: closing them and opening them again."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from justly.characters.escapes import ESC, SEQUENCE
from justly.patterns import lazy

_RESET = "\x1b[0m"
_UNLINK = "\x1b]8;;\x1b\\"

_SEALED_END = lazy(r"\x1b(?:\[0m|\\)[ \t]*+[\r\n]")

# Terminals ignore longer ones, and repeating them on every line would cost without bound.
_LONGEST_ATTRIBUTE = 32
_LONGEST_LINK = 4096

# Each attribute: the codes that set it, and the code that clears it.
_ATTRIBUTES = (
    ((1,), 22),
    ((2,), 22),
    ((3, 20), 23),
    ((4, 21), 24),
    ((5, 6), 25),
    ((7,), 27),
    ((8,), 28),
    ((9,), 29),
    (range(11, 20), 10),
    ((26,), 50),
    ((*range(30, 39), *range(90, 98)), 39),
    ((*range(40, 49), *range(100, 108)), 49),
    ((51, 52), 54),
    ((53,), 55),
    ((58,), 59),
    (range(60, 65), 65),
    ((73, 74), 75),
)
_SLOTS = {str(code): slot for slot, (codes, _) in enumerate(_ATTRIBUTES) for code in codes}
_CLEARED_BY = [str(code) for _, code in _ATTRIBUTES]
_NONE = ("",) * len(_ATTRIBUTES)


class Style(NamedTuple):
    """What is open: the parameters of each attribute, and the escape that began a hyperlink."""

    attributes: tuple[str, ...] = _NONE
    link: str = ""

    @property
    def opening(self) -> str:
        """The escapes that turn this style on."""
        parameters = ";".join(filter(None, self.attributes))
        return self.link + (f"\x1b[{parameters}m" if parameters else "")

    @property
    def closing(self) -> str:
        """The escapes that turn this style off."""
        return (_RESET if any(self.attributes) else "") + (_UNLINK if self.link else "")

    def after(self, text: str) -> "Style":
        """Return what is open once `text` has been written in this style."""
        if ESC not in text:
            return self
        style = self
        for escape in SEQUENCE.findall(text):
            style = (_remembered_step if len(escape) < 64 else _step)(style, escape)
        return style


UNSTYLED = Style()


def _step(style: Style, escape: str) -> Style:
    if escape.startswith("\x1b]8;"):
        address = escape[4:].removesuffix("\x07").removesuffix("\x1b\\").partition(";")[2]
        style = style._replace(link=escape if address and len(escape) <= _LONGEST_LINK else "")
    elif re.fullmatch(r"\x1b\[[0-9;:]*m", escape):
        attributes = list(style.attributes)
        _apply(escape[2:-1], attributes)
        style = style._replace(attributes=tuple(attributes))
    return UNSTYLED if style == UNSTYLED else style  # so that the usual test is one of identity


_remembered_step = lru_cache(maxsize=1024)(_step)


def _apply(parameters: str, attributes: list[str]) -> None:
    for code, whole in _commands(parameters):
        if not code:
            attributes[:] = _NONE
        elif code in _SLOTS and len(whole) <= _LONGEST_ATTRIBUTE:
            attributes[_SLOTS[code]] = "" if whole == "4:0" else whole
        elif code in _CLEARED_BY:
            attributes[:] = (
                "" if clearer == code else value
                for clearer, value in zip(_CLEARED_BY, attributes, strict=True)
            )


def _commands(parameters: str) -> Iterator[tuple[str, str]]:
    """Yield each code, less its leading zeros, and that code with its arguments."""
    pending = iter(parameters.split(";"))
    for parameter in pending:
        code = parameter.partition(":")[0].lstrip("0")
        if code in ("38", "48", "58") and ":" not in parameter:
            mode = next(pending, "")
            count = {"5": 1, "2": 3}.get(mode.lstrip("0"))
            if count is None:
                return
            parameter = ";".join([parameter, mode, *(next(pending, "0") for _ in range(count))])
        yield code, parameter


class StyleTracker:
    """Follows the style from line to line, and makes each line stand alone."""

    def __init__(self, style: Style = UNSTYLED) -> None:
        self.style = style

    def seal(self, line: str, prefix: str = "") -> str:
        """Return `line` with what was open before it reopened, and what it leaves open closed."""
        start = self.style.after(prefix) if prefix else self.style
        opening = "" if self.style is UNSTYLED else start.opening
        self.style = start.after(line)
        return opening + line if self.style is UNSTYLED else opening + line + self.style.closing

    def seal_all(self, lines: list[str], prefix: str = "") -> list[str]:
        """Seal the lines of a paragraph in place. Only the first has the `prefix`."""
        for index, line in enumerate(lines):
            if prefix or ESC in line or self.style is not UNSTYLED:
                lines[index], prefix = self.seal(line, prefix), ""
        return lines

    def unseal(self, text: str, prefix: str = "") -> str:
        """Return `text` without the escapes that `seal` added between its lines."""
        has_lines = "\n" in text or "\r" in text
        if not (has_lines and _SEALED_END.search(text)):
            return text
        style = self.style.after(prefix)
        lines = [line.strip(" \t") for line in re.split(r"[\r\n]+", text)]
        for index in range(len(lines) - 1):
            for closing in (_RESET + _UNLINK, _UNLINK, _RESET):
                if not lines[index].endswith(closing):
                    continue
                line = lines[index].removesuffix(closing)
                held = style.after(line)
                if held.closing == closing and lines[index + 1].startswith(held.opening):
                    lines[index] = line
                    lines[index + 1] = lines[index + 1].removeprefix(held.opening)
                    break
            style = style.after(lines[index])
        return "\n".join(lines)
