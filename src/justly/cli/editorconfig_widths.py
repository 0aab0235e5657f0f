"""`-w editorconfig`: a file's width and tab stops, from the `.editorconfig` files above it.

The library matches the patterns. Its reader is not used, for it quotes the lines that it cannot
read, takes an indented comment for one of those, and opens a file of any kind or size.
"""

import os
import re
from functools import cache
from typing import Any, NamedTuple

from editorconfig.ini import EditorConfigParser

from justly.cli.settings_files import SettingsError, in_a_moment, read_settings_file
from justly.errors import MAX_WIDTH
from justly.options import OPTIONS

_JUSTIFYING = ("align", "spread", "max_gap", "last_line")


class _Section(NamedTuple):
    line: int
    pattern: str  # empty for what comes before the first section
    properties: dict[str, str]


def resolved(path: str, options: dict[str, Any]) -> dict[str, Any]:
    """Return `options` with the width, and any tab size, that hold for an absolute path."""
    properties = _properties(path, os.path.dirname(path))
    length, options = properties.get("max_line_length"), options.copy()
    if length == "off":
        options["width"] = None
        if options.get("align") == "justify":  # which was meant for the files that have a width
            options = {name: value for name, value in options.items() if name not in _JUSTIFYING}
    else:
        options["width"] = _columns(length) or OPTIONS["width"].default
    if tabsize := _columns(properties.get("tab_width", properties.get("indent_size"))):
        options.setdefault("tabsize", tabsize)
    return options


def _columns(value: str | None) -> int | None:
    """Return a number of columns. EditorConfig says to ignore any other value."""
    if value and re.fullmatch("[0-9]{1,9}", value) and int(value):
        return min(int(value), MAX_WIDTH)
    return None


def _properties(path: str, folder: str) -> dict[str, str]:
    """Return what the files in a folder and above it say of `path`. The nearest wins."""
    name, above = os.path.join(folder, ".editorconfig"), os.path.dirname(folder)
    preamble, *sections = _sections(name)
    is_root = preamble.properties.get("root") == "true" or above == folder
    properties = {} if is_root else _properties(path, above)
    matcher = EditorConfigParser(path)
    with in_a_moment(name):
        for section in sections:
            try:
                if matcher.matches_filename(name, section.pattern):
                    properties |= section.properties
            except (re.error, RecursionError):
                raise SettingsError(name, "this pattern is malformed", section.line) from None
    return properties


@cache
def _sections(name: str) -> list[_Section]:
    sections = [_Section(0, "", {})]
    for number, written in enumerate((read_settings_file(name) or "").splitlines(), 1):
        line = re.split(r"(?:^|\s)[#;]", written, maxsplit=1)[0].strip()
        if line.startswith("[") and line.endswith("]"):
            sections.append(_Section(number, line[1:-1], {}))
        elif pair := re.fullmatch("([^=:]+)[=:](.*)", line.lower()):
            sections[-1].properties[pair[1].strip()] = pair[2].strip()
        elif line:
            raise SettingsError(name, "this line is no section, property or comment", number)
    return sections
