"""Applying the prose tests to a paragraph, so that only the smallest part in doubt is left."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from justly.characters.cells import Ruler
from justly.document import prose
from justly.document.blocks import Paragraph
from justly.document.vocabulary import (
    QUOTED,
    count_tokens,
    ends_sentence,
    ends_sentence_or_colon,
    masked,
    starts_a_sentence,
)
from justly.patterns import lazy

_NOT_PROSE = "it does not read as prose; if it is, pass --join-all"
_AMONG_CODE = "the lines around it do not read as prose; if they are, pass --join-all"
_MARKUP = "it opens with a sign, as markup does, or is indented below a line that does"

# Margins, in columns. Few people wrap text narrower than the first. A line that reaches the second
# is full to most of them, and one that passes the third has not been wrapped at all.
_NARROW_MARGIN, _USUAL_MARGIN, _WIDEST_MARGIN = 56, 70, 120
_SENTENCE = 200  # characters that are enough to judge the rest of one

_CLOSER = lazy(r"""(?:\*/|"{3}|'{3}|(?<=[\w.])\\)$""")  # of a comment, a docstring or a line


class _MaskedLine(NamedTuple):
    text: str  # masked, with the lines that a span joins to it
    row: int  # in the paragraph
    column: int
    first_word: int  # its width
    end: int  # the column at which it ends


def prose_parts(
    paragraph: Paragraph, ruler: Ruler, width: float, join_all: bool
) -> list[Paragraph]:
    """Part a paragraph at its author's line ends. What is not prose gets a reason to stay."""
    lines = _lines(paragraph, ruler)
    if not lines:
        return [paragraph._replace(reason=_MARKUP)]
    signed = _signed(lines)
    ends = _line_ends(lines, signed, width)
    starts = [
        index
        for index, end in enumerate(ends, 1)
        if signed[index - 1] or signed[index] or not (join_all or prose.ended_by_a_wrapper(end))
    ]
    bounds = list(pairwise([0, *starts, len(lines)]))
    if join_all:
        reasons = [_MARKUP if signed[start] else "" for start, _ in bounds]
    else:
        reasons = _reasons([lines[start:stop] for start, stop in bounds])
    rows = pairwise([*(lines[start].row for start, _ in bounds), len(paragraph.lines)])
    return [paragraph.part(*each, reason) for each, reason in zip(rows, reasons, strict=True)]


def with_doubts(paragraphs: Sequence[Paragraph], ruler: Ruler) -> list[Paragraph]:
    """Give a reason to stay to those of some adjoining paragraphs that are not prose."""
    parts = [_lines(paragraph, ruler) for paragraph in paragraphs]
    reasons = _reasons(parts) if all(parts) else [_MARKUP] * len(parts)
    return [
        paragraph._replace(reason=reason) if reason and not paragraph.reason else paragraph
        for paragraph, reason in zip(paragraphs, reasons, strict=True)
    ]


def _reasons(parts: Sequence[Sequence[_MaskedLine]]) -> list[str]:
    """Return why each of some adjoining parts is not prose, or ""."""
    firsts = [lines[0] for lines in parts]
    texts = [" ".join(line.text for line in lines) for lines in parts]
    reasons = [
        _MARKUP if is_signed else _doubt(text, len(lines))
        for text, lines, is_signed in zip(texts, parts, _signed(firsts), strict=True)
    ]
    return reasons if reasons == [""] else _among_code(firsts, texts, reasons)


def _doubt(text: str, height: int) -> str:
    is_row = height == 1 and prose.has_columns(text) and not ends_sentence(text)
    return "" if prose.is_prose(text) and not is_row else _NOT_PROSE


def _lines(paragraph: Paragraph, ruler: Ruler) -> list[_MaskedLine]:
    """Return the masked lines, or none if a span reaches into what may be markup."""
    text = "\n".join([line.text for line in paragraph.lines])
    spans = list(paragraph.markup.spans(text))
    if label := max(paragraph.label - 1, 0):  # a sentence begins after it, even in lower case
        spans = [((max(start, label), stop), hold) for (start, stop), hold in spans if stop > label]
        text = "A".ljust(label) + text[label:]
    span_ends = {start: stop for (start, stop), _ in spans}
    lines, offset = list[_MaskedLine](), 0
    for index, (line, shown) in enumerate(zip(paragraph.lines, masked(text, spans), strict=True)):
        end = ruler.advance(line.column, line.text)
        if shown is None and prose.opens_with_sign(line.text):
            return []
        if shown is None:
            lines[-1] = lines[-1]._replace(end=end)
        else:
            if label and not index:
                shown = " ".join(shown.split())
            held = span_ends.get(offset, offset) - offset
            word = ruler.width(line.text[:held] + line.text[held:].partition(" ")[0])
            shown = _CLOSER.sub("", shown).strip() or QUOTED
            lines.append(_MaskedLine(shown, index, line.column, word, end))
        offset += len(line.text) + 1
    return lines


def _signed(lines: Sequence[_MaskedLine]) -> list[bool]:
    """Say of each line whether it opens with a sign, or is indented below one that does."""
    signed, column = [], None
    for line in lines:
        if column is None or line.column <= column:
            column = line.column if prose.opens_with_sign(line.text) else None
        signed.append(column is not None)
    return signed


def _line_ends(
    lines: Sequence[_MaskedLine], signed: Sequence[bool], width: float
) -> list[prose.LineEnd]:
    """Describe each line end. They are taken from the last, since each needs the text below it."""
    longest = max(
        (line.end for line in lines if " " in line.text and line.end <= _WIDEST_MARGIN), default=0
    )
    usual = max(width, _USUAL_MARGIN) if width <= _WIDEST_MARGIN else _USUAL_MARGIN
    margin = min(max(longest, min(width, _NARROW_MARGIN)), usual)
    ends, rest = [], ""
    for index in range(len(lines) - 1, 0, -1):
        above, below = lines[index - 1 : index + 1]
        rest = (
            below.text
            if ends_sentence_or_colon(below.text)
            else f"{below.text} {rest[-_SENTENCE:]}"
        )
        rest = "" if signed[index] else rest.rstrip()
        reach = above.end + 1 + below.first_word
        full_at_this_width = above.end <= width < reach
        full = full_at_this_width or (reach > margin and above.end <= _WIDEST_MARGIN)
        ends.append(prose.LineEnd(above.text, below.text, rest, full))
    return ends[::-1]


def _among_code(
    firsts: Sequence[_MaskedLine], texts: Sequence[str], reasons: list[str]
) -> list[str]:
    """Return the reasons, with one more for each part that may belong to the code near it."""
    code = [reason == _NOT_PROSE for reason in reasons]
    labelled = [prose.opens_with_label(text) for text in texts]
    mostly_code = 2 * sum(code) >= len(code)
    is_output = False  # of a command above: "$ justly --version / justly is up to date"
    column = None  # of the code that these lines are indented below: "help = / the width to use"
    result = []
    for index, (line, text, reason) in enumerate(zip(firsts, texts, reasons, strict=True)):
        is_output = is_output or prose.is_prompt(text)
        if column is None or line.column <= column:
            column = line.column if code[index] else None
        near = slice(max(index - 1, 0), index + 2)
        # "title: the old harbour / draft: true"
        is_field = labelled[index] and (any(code[near]) or sum(labelled[near]) > 1)
        # "x = f(y); / return result"
        is_terse = not starts_a_sentence(text) and (
            mostly_code or (any(code[near]) and not count_tokens(text).small)
        )
        is_value = (is_field or is_terse) and not ends_sentence(text)
        if not reason and (is_output or column is not None or is_value):
            result.append(_AMONG_CODE)
        else:
            result.append(reason)
    return result
