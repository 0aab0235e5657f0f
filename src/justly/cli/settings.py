"""`justly.toml`, and `[tool.justly]` in `pyproject.toml`. The keys are those of `options.py`."""

import os
import re
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, NamedTuple

from justly.checking import checked
from justly.cli.arguments import EDITORCONFIG, FLAGS, read_value
from justly.cli.settings_files import SettingsError, in_a_moment, read_settings_file
from justly.errors import JustlyError, quote

Patterns = tuple[str, ...]  # as in .gitignore

_NAMES = ("justly.toml", "pyproject.toml")

# What other tools call some of our keys.
_ELSEWHERE = {
    "width": "length|col(?:umn)?s?$|^(?:line|print|text|max)-?width|^wrap$",
    "exclude": "ignore|skip",
    "tabsize": "^tab",
}
_LIKENESS = 0.7  # a key less like ours than this is no slip of the finger


class Settings(NamedTuple):
    """What one file of settings says. Its patterns are relative to its folder."""

    path: str
    options: dict[str, Any]
    include: Patterns | None
    exclude: Patterns
    overrides: list[tuple[Patterns, dict[str, Any]]]

    def matches(self, patterns: Patterns, name: str, is_folder: bool = False) -> bool:
        """Say whether some of its patterns match a file or a folder."""
        if not patterns:
            return False
        relative = os.path.relpath(name, os.path.dirname(self.path)).replace(os.sep, "/")
        matcher = _matcher(patterns)
        with in_a_moment(self.path):
            return matcher(f"{relative}/" if is_folder else relative)

    def including(self, folder: str) -> Patterns:
        """Return the patterns of `include` that have the name of a folder in them."""
        return tuple(each for each in self.include or () if folder in each.split("/"))

    def options_for(self, name: str | None) -> dict[str, Any]:
        """Return the options for a file. Of the overrides that match it, the last wins."""
        options = self.options
        for files, override in self.overrides:
            if name and self.matches(files, name):
                options = options | override
        return options


SettingsIn = Callable[[str], Settings]  # is given an absolute folder

NO_SETTINGS = Settings("", {}, None, (), [])


@cache
def nearest(folder: str) -> Settings:
    """Return the settings in `folder`, which is absolute, or else in the nearest one above it."""
    for name in _NAMES:
        path = os.path.join(folder, name)
        # Another program's file is no business of ours if we cannot read it.
        if name == "pyproject.toml" and not (os.path.isfile(path) and os.access(path, os.R_OK)):
            continue
        text = read_settings_file(path)
        try:
            if text is not None and (table := _table(text, name == "justly.toml")) is not None:
                return _settings(path, table)
        except (JustlyError, TypeError) as error:
            if os.path.basename(os.path.realpath(path)) in _NAMES:
                raise SettingsError(path, str(error)) from None
            # The error could quote a key or a value, and the link could be to a secret.
            raise SettingsError(path, "this links to a file that is not valid settings") from None
    above = os.path.dirname(folder)
    return NO_SETTINGS if above == folder else nearest(above)


def located(folder: str, settings_in: SettingsIn) -> str:
    """Return a folder's absolute path. If that has no settings, a link in it may lead to some."""
    path = os.path.abspath(folder)
    return path if settings_in(path).path else os.path.realpath(folder)


def _table(text: str, own: bool) -> object:
    """Return the settings in our `own` file or in a `pyproject.toml`, or None if it has none."""
    if not (own or "justly" in text.lower()):
        return None
    import tomllib

    try:
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        if own or re.search(r"""tool["']?\s*\.\s*["']?justly|(?m:^\s*justly\s*[.=])""", text):
            raise JustlyError(f"this is not valid TOML: {error}") from None
        return None
    if own and "tool" in data:
        raise JustlyError(
            "[tool.justly] is for pyproject.toml; here, put its keys at the top level"
        )
    if own:
        return data
    if not isinstance(tools := data.get("tool"), dict):
        return None
    for name in tools:
        if name != "justly" and name.lower() == "justly":
            raise JustlyError(f"write [tool.{name}] in lower case, as [tool.justly]")
    return tools.get("justly")


def _settings(path: str, table: object) -> Settings:
    table = _checked_table("tool.justly", table, ("include", "exclude", "overrides"))
    overrides = table.get("overrides", [])
    if not isinstance(overrides, list):
        raise JustlyError("overrides must be an array of tables; head each with two brackets")
    overrides = [_checked_table("each of overrides", each, ("files",)) for each in overrides]
    if not all("files" in each for each in overrides):
        raise JustlyError("each of overrides needs files, the patterns that it is for")
    include = _patterns("include", table["include"]) if "include" in table else None
    exclude = _patterns("exclude", table.get("exclude", []))
    chosen = [(_patterns("files", each["files"]), _options(each)) for each in overrides]
    return Settings(path, _options(table), include, exclude, chosen)


def _checked_table(name: str, table: object, others: Collection[str]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise JustlyError(f"{name} must be a table, not {type(table).__name__}")
    for key in table:
        if key not in FLAGS and key not in others:
            raise JustlyError(f"unknown key {quote(key)}; {_advice(key, [*FLAGS, *others])}")
    return table


def _advice(key: str, valid: list[str]) -> str:
    import difflib

    spelt = key.lower().replace("_", "-")
    meant = next((own for own, others in _ELSEWHERE.items() if re.search(others, spelt)), spelt)
    if close := difflib.get_close_matches(spelt if spelt in valid else meant, valid, 1, _LIKENESS):
        return f"the nearest valid one is {close[0]!r}"
    return f"the valid ones are {', '.join(valid)}"


def _options(table: dict[str, Any]) -> dict[str, Any]:
    options = {}
    for key in table.keys() & FLAGS.keys():
        name, value = key.replace("-", "_"), table[key]
        try:
            if key == "width" and value in ("auto", "none", EDITORCONFIG):
                options[name] = read_value(key, value)
            else:
                is_range = key == "lines" and isinstance(value, str)
                options[name] = checked(name, read_value(key, value) if is_range else value)
        except (JustlyError, TypeError) as error:
            raise JustlyError(str(error).replace(name, key, 1)) from None
    return options


def _patterns(key: str, given: object) -> Patterns:
    if not (isinstance(given, list) and all(isinstance(each, str) for each in given)):
        raise JustlyError(f'{key} must be an array of patterns, such as ["*.md"]')
    # To git `./vendor` matches nothing, and no one who writes it means that.
    patterns = tuple(re.sub(r"^(!?)(?:\./+)+(?=.)", r"\1/", each) for each in given)
    try:
        if patterns:
            _matcher(patterns)
    except (ValueError, re.error) as error:
        raise JustlyError(f"{key} has a bad pattern: {error}") from None
    return patterns


@cache
def _matcher(patterns: Patterns) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns).match_file
