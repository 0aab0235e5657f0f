"""The prefixes that a line cannot show by itself, since it takes its neighbours to tell.

A star may be a bullet or the side of a comment, `--` a comment or a dash, and "7." the number of an
item or the end of a sentence. A mark that is wrongly taken for a gutter would be repeated on every
line, so that takes evidence.
"""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from justly.patterns import lazy
from justly.syntaxes.text import markers
from justly.syntaxes.text.guards.openers import is_prose
from justly.syntaxes.text.line_ends.page import Page
from justly.syntaxes.text.lines import USUAL, WIDE, Describer, Line
from justly.syntaxes.text.words import CUT, LOWER, PAUSE, STOP, WORD

_REACH = 9  # lines, within which an item has another like it, and a speech has prose
_NEARLY = 10  # columns, by which a full line may be shorter than the next
_CLAUSE = 5  # words, which are more than a heading

_MAY_NEED_A_LOOK = lazy(r"\n[ \t]*+(?:[*:]|/\*)")
_OPENS_A_BLOCK = lazy(r"/\*[*!]?(?=( +)[^\s*])")
_LATE_NUMBER = lazy(r"(?![01][.)])[0-9]")  # with which no list starts
_NARRATOR = lazy(r"[,.!?…] *+--?(?: ++[a-zà-ÿа-я]|$)")
_END_OF_A_SENTENCE = lazy(r"[^\W\d_]{2}(?:\.| *[!?…])[\"”» ]*+(?:$|[A-ZÀ-ÞА-Я])|。")
_MAY_BE_PUNCTUATION = ("--", "%", ";")


def described(
    rows: Sequence[str], describer: Describer, is_open: bool, is_at_the_top: Callable[[], bool]
) -> list[Line]:
    """Describe some rows, with the stars of block comments and Usenet's colons as gutters.

    A block comment `is_open` above them, or not.
    """
    if not _MAY_NEED_A_LOOK.search("\n".join(["", *rows])):
        return list(map(describer.line, rows))
    lines = list[Line]()
    for has_text, group in groupby(rows, bool):
        run = list(group)
        is_open = is_open or _opens_in_a_comment(run, is_at_the_top)
        for at in range(len(run)):
            lines.append(_with_its_gutter(run, at, describer, is_open))
            is_open = leaves_a_comment_open(lines[-1])
        is_at_the_top = (lambda: False) if has_text else is_at_the_top
    return lines


def leaves_a_comment_open(line: Line) -> bool:
    """Say whether a star on the next line would be the side of a block comment."""
    is_inside = "*" in line.gutter or (line.prefix + line.text).lstrip().startswith("/*")
    return is_inside and "*/" not in line.text


def _opens_in_a_comment(run: Sequence[str], is_at_the_top: Callable[[], bool]) -> bool:
    """Stars stand one column past a `/*`. At the top, an editor has passed part of a comment."""
    texts = [row.lstrip(" \t") for row in run]
    indents = [len(row.expandtabs()) - len(row.expandtabs().lstrip(" ")) for row in run]
    if not (markers.star(texts[0]) and indents[0] % 2):
        return False
    if any(text == "*" or text.startswith("*/") for text in texts):
        return True
    unstarred = (
        indent for indent, text in zip(indents, texts, strict=True) if not markers.star(text)
    )
    return next(unstarred, 0) <= indents[0] and is_at_the_top()


def _with_its_gutter(run: Sequence[str], at: int, describer: Describer, is_open: bool) -> Line:
    row = run[at]
    text = row.lstrip(" \t")
    indent = row[: len(row) - len(text)]
    if (is_open and markers.star(text)) or _is_quoted_by_a_colon(run, at):
        return describer.past_gutter(row, len(indent) + 1, indent + text[0])
    if not (opener := _OPENS_A_BLOCK.match(text)) or "*/" in text[:-1]:
        return describer.line(row)
    # The next line of "/* Some words" has a star, unless the one below shows that it has none.
    below = "" if text.endswith("*/") else "".join(run[at + 1 : at + 2])
    if below and not below.lstrip(" \t").startswith("*"):
        return describer.past_marker(describer.line(row), opener.end() + len(opener[1]))
    gutter = below[: below.index("*") + 1] if below else indent + " *"
    return describer.past_gutter(row, len(indent) + opener.end(), gutter)._replace(is_first=True)


def _is_quoted_by_a_colon(run: Sequence[str], at: int) -> bool:
    """On one line alone, a colon begins a definition."""
    near = [row[:2] in (":", ": ") for row in run[max(at - 1, 0) : at + 2]]
    return run[at][:2] in (":", ": ") and sum(near) > 1


def without_slips(run: list[Line]) -> list[Line]:
    """One space before a line of a flush paragraph is no indent: "all,” / ·said Ann"."""
    if run[0].prefix or run[0].first_word.endswith(":"):
        return run
    lines = run.copy()
    for at, line in enumerate(run):
        if line.prefix != " " or lines[at - 1].column:
            continue
        # If such a space marked a paragraph, that would start anew below a short line.
        if line.text[0].islower() or run[at - 1].end >= USUAL:
            lines[at] = line._replace(hang="", indent=0, column=0, end=line.width)
    return lines


def with_marks_as_text(run: list[Line], describer: Describer, page: Page, width: int) -> list[Line]:
    """Take back the markers and gutters that are only punctuation, or words of a sentence."""
    lines = run.copy()
    for at, line in enumerate(run):
        if line.gutter.strip() in _MAY_BE_PUNCTUATION:
            near = run[max(at - _REACH, 0) : at + _REACH]
            if at and _is_in_mid_sentence(lines, at):
                lines[at] = describer.as_text(line, "")._replace(opening=LOWER)
            elif _is_a_dash(line, near, page) or _was_set_as_text(run[at : at + 2], width):
                opens = not at or lines[at - 1].ending > PAUSE
                lines[at] = describer.as_text(line, "")._replace(is_first=opens)
        elif line.marker and at and _is_in_mid_sentence(lines, at):
            gutter = line.prefix[: len(line.gutter)]
            lines[at] = describer.as_text(line, gutter)._replace(opening=LOWER)
        elif at and line.text[0] == run[at - 1].text[-1] == "-" and run[at - 1].ending is CUT:
            lines[at] = line._replace(opening=LOWER, record=None, is_code=False)  # "disse- / -lhe"
    return lines


def _is_in_mid_sentence(run: Sequence[Line], at: int) -> bool:
    """As in "under section / 7. This", where no other line nearby has such a mark."""
    above, line = run[at - 1], run[at]
    if above.gaps and above.end == line.end and line.marker.rstrip(" ")[-1:].isdigit():
        return True  # justifying widened the gap after a number
    indent = line.indent if line.marker else line.gutter.count(" ")
    if above.ending > WORD or above.is_code or indent != above.column or "\t" in line.marker:
        return False
    near = run[max(at - _REACH, 0) : at + _REACH + 1]
    level = (each for each in near if each.gutter == line.gutter and each.indent == line.indent)
    if sum(bool(each.marker) == bool(line.marker) for each in level) > 1:
        return False
    is_late = _LATE_NUMBER.match(line.marker) and above.words >= _CLAUSE
    if is_late or (not line.marker and is_prose(above)):
        return True
    is_full = above.gaps or above.end >= max(USUAL, line.end - _NEARLY)
    goes_on_flush = any(below.column == indent for below in run[at + 1 : at + 2])
    return bool(is_full) and (above.ending is CUT or goes_on_flush or line.marker[:1].isupper())


def _is_a_dash(line: Line, near: Sequence[Line], page: Page) -> bool:
    """Among prose, `--` opens a speech, an item or a changelog's signature, and no comment."""
    if line.gutter.strip() != "--":
        return False
    if ">  " in line.text or any(map(_is_prose_or_speech, near)):
        return True
    for above, below in pairwise(near):
        if above.gutter and not below.gutter and below.column == above.column:
            return True  # it hangs under the text
        runs_on = above.ending < WORD or (above.ending <= PAUSE and below.opening is LOWER)
        if (runs_on and above.gutter and below.gutter) or (below.is_code and not below.gutter):
            return False
    return any(map(_is_prose_or_speech, page.lines()))


def _was_set_as_text(pair: Sequence[Line], width: int) -> bool:
    """A line of a comment that has been justified has another below it."""
    return pair[0].end == width and not pair[-1].gutter and pair[0].gutter.strip() == "--"


def _is_prose_or_speech(line: Line) -> bool:
    if line.gutter:
        is_typed = line.width > WIDE and line.ending is STOP
        return is_typed or bool(_NARRATOR.search(line.text))
    return is_prose(line) or bool(_END_OF_A_SENTENCE.search(line.text))
