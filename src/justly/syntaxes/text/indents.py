"""Where the new lines of a paragraph are to start. One of a single line does not show it."""

from collections.abc import Sequence
from typing import NamedTuple

from justly.characters.scripts import is_unspaced
from justly.document.blocks import MARKING_INDENT
from justly.document.syntax import ParseContext
from justly.patterns import lazy
from justly.syntaxes.text import markers
from justly.syntaxes.text.line_ends import verse
from justly.syntaxes.text.line_ends.verse import TURNOVER, Part
from justly.syntaxes.text.line_ends.votes import DEEPEST_HANG, DEEPEST_INDENT
from justly.syntaxes.text.lines import Line
from justly.syntaxes.text.words import COLON, STOP

_NEAR = 8  # paragraphs on either side, which may show how one is indented
_HEADING = 8  # words, fewer than which it has
_NARRATOR = lazy(r"[,.!?…] +-(?: +[a-zà-ÿа-я]|$)")


class Indents(NamedTuple):
    """How the lines of one paragraph start."""

    hang: str  # the prefix of all but the first
    is_verse: bool = False
    first: str | None = None  # the indent of the first, in place of the one that it has


def indents_of(parts: Sequence[Part], at: int, context: ParseContext, indent: str) -> Indents:
    """Return the indents of one part. An `indent` may be known to open the paragraphs here."""
    part, near = parts[at], parts[max(at - _NEAR, 0) : at + _NEAR + 1]
    line, width = part[0], context.target.width
    may_turn = len(parts) > 1 and not context.comment  # whose tools take an indent for code
    is_verse = may_turn and verse.is_verse(parts, at)
    if len(part) > 1 and is_a_bullet_with_no_hang(line, part[1]) and not context.comment:
        stays = _is_a_speech(line, near) or line.end == width
        return Indents(part[1].hang if stays else line.hang)
    if len(part) > 1:
        hang = "" if part[1].hang == " " and not line.prefix else part[1].hang  # a stray space
        return Indents(hang, is_verse or (may_turn and verse.was_turned_at(part, width)))
    if line.label:
        return Indents(line.hang + TURNOVER)
    if line.marker:
        return Indents(_margin(line) if _is_a_speech(line, near) else line.hang)
    if shown := _second_line_of_its_like(line, near, is_verse):
        return Indents(shown.hang, is_verse)
    if is_verse or (may_turn and at + 1 < len(parts) and verse.runs_on(part, parts[at + 1])):
        return Indents(line.hang + TURNOVER, is_verse)
    if not line.prefix or context.comment or context.prefix:
        return Indents(line.hang)
    if line.end > width and _is_centred(line, width):
        return Indents("", line.width <= width, first=" " * (max(width - line.width, 0) // 2))
    outer = (part for part in parts[max(at - _NEAR, 0) : at] if part[0].indent < line.column)
    is_introduced = any(part[0].marker or part[-1].ending is COLON for part in outer)
    is_indented = line.prefix == indent or (
        not is_introduced and _has_a_first_line_indent(line, near, context)
    )
    return Indents(_margin(line) if is_indented else line.hang)


def is_a_bullet_with_no_hang(first: Line, second: Line) -> bool:
    """Say whether an item goes on under its bullet, or further left."""
    return second.column <= first.indent and first.marker.startswith(tuple(markers.BULLETS))


def _margin(line: Line) -> str:
    """Return the prefix of a line without its indent. A gutter keeps one space."""
    has_a_space = line.gutter and line.hang.startswith(line.gutter + " ")
    return line.gutter + " " if has_a_space else line.gutter


def _is_a_speech(line: Line, near: Sequence[Part]) -> bool:
    """A hyphen is the dash of a dialogue if a narrator breaks in, and not every line is an item."""
    firsts = [part[0] for part in near]
    if line.marker != "- " or all(each.marker or each.column != line.indent for each in firsts):
        return False
    return any(_NARRATOR.search(each.text) for each in firsts if each.marker)


def _second_line_of_its_like(line: Line, near: Sequence[Part], is_verse: bool) -> Line | None:
    """Another paragraph that starts in this column may show an indent, or a hang."""
    deepest = DEEPEST_HANG if is_verse else len(TURNOVER)
    for first, *rest in near:
        if rest and first.column == line.column != rest[0].column and not first.marker:
            step = rest[0].column - first.column
            if step <= deepest and not (is_verse and step < 0):
                return rest[0]
    return None


def _is_centred(line: Line, width: int) -> bool:
    """A heading far to the right that is too wide moves left, and is wrapped if it must be."""
    is_a_heading = line.words < _HEADING and line.ending is not STOP
    is_cramped = line.column + line.first_width >= width
    is_far = line.indent > DEEPEST_HANG and not line.prefix.strip(" ")
    return is_far and (is_a_heading or is_cramped)


def _has_a_first_line_indent(line: Line, near: Sequence[Part], context: ParseContext) -> bool:
    """Say whether a line's indent only opens its paragraph, and does not set all of it off."""
    if line.prefix == MARKING_INDENT:  # which Chinese also has
        is_chinese = is_unspaced(line.text.lstrip("“‘")[:1])
        if is_chinese or (context.target.marked and line.ending >= COLON):
            return True
    if line.prefix == " " and sum(not part[0].indent for part in near) > 1:
        return True  # a stray space
    alike = [part[0] for part in near if part[0].column == line.column]
    finished = sum(each.ending is STOP or is_unspaced(each.text[-1]) for each in alike)
    is_shallow = len(line.prefix) - len(_margin(line)) <= DEEPEST_INDENT
    return is_shallow and finished > max(len(alike) / 2, 1)
