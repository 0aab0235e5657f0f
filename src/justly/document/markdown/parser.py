"""The syntax of Markdown: which text of its paragraphs to set."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby

from justly.breaking import never_starting
from justly.characters.cells import Ruler
from justly.characters.escapes import ESC, visible
from justly.characters.spaces import split_words
from justly.document.blocks import Block, Paragraph, around, paragraph
from justly.document.lines import Line
from justly.document.markdown import inline
from justly.document.markdown.commonmark import Found, find_paragraphs, reads_as_text
from justly.document.source import Reading, Region
from justly.document.switch import switched_off
from justly.patterns import lazy

# The words that could begin a block, in CommonMark or in its common extensions.
_RESERVED = lazy(
    r"(?:[-+*=_:|]++|[0-9]{1,9}[.)]|\[\^[^\s\]]*\]:|\[![A-Za-z]+\])(?![^ \t\n])"
    r"|[>|\#]|```|~~~|\$\$|:::|!!!|\{%|<(?![A-Za-z][\w+.-]*[:@])[A-Za-z/!?]"
)
_BREAKING = never_starting(_RESERVED.pattern, seams=False, restyle=False)
_EXTENSION = lazy(r"\[![A-Za-z]+\][+-]?$|:::|!!!|\||\{%.*%\}$")
_DEFINITION = lazy(r"\[(?>(?:[^\[\]\\]|\\.)*)\]:", re.DOTALL)
_TASK_BOX = lazy(r"\[[ xX]\][ \t]+(?=\S)")
_FRONT_MATTER = {"---": ("---", "..."), "+++": ("+++",)}


def read(region: Region, reading: Reading) -> Iterable[Block]:
    """Return the blocks of a document, which is read whole."""
    lines = region.read_all("this Markdown document")
    matter = _front_matter_length(lines)
    found = find_paragraphs([""] * matter + [line.raw for line in lines[matter:]])
    indented = {place.line + 1 for places in found for place in places if place.indented}
    groups = _prose(lines, found, reading.ruler)
    return around(
        (block for group in groups for block in _paragraphs(group, indented, reading.split_only)),
        lines,
    )


def _prose(lines: list[Line], found: Found, ruler: Ruler) -> Iterator[list[Line]]:
    """Yield each stretch of paragraph text, its lines past their prefixes."""
    off = switched_off(lines)
    extensions = _Extensions()
    for places in found:
        body = [_past(lines[place.line], place.offset, ruler) for place in places]
        kept = [
            keep or line.number in off
            for line, keep in zip(body, extensions.keep(body), strict=True)
        ]
        if _could_join_a_definition(body, lines) or any(map(_is_literal, body)):
            continue
        text = "\n".join(line.raw for line in body)
        if inline.has_reopened_html(text) or (any(kept) and inline.has_span_across_lines(text)):
            continue
        if box := _TASK_BOX.match(body[0].text) if body[0].lead.strip(" \t>") else None:
            body[0] = body[0].advance(box.end(), ruler, repeat=False)
        for keep, group in groupby(zip(kept, body, strict=True), lambda pair: pair[0]):
            if not keep:
                yield [line for _, line in group]


class _Extensions:
    """Finds the lines that are text to CommonMark and structure to its common extensions."""

    def __init__(self) -> None:
        self._in_maths = False

    def keep(self, body: list[Line]) -> Iterator[bool]:
        """Say of each line of a paragraph whether to leave it alone."""
        in_footnote = False
        for line in body:
            maths = self._in_maths or line.text.startswith("$$")
            self._in_maths ^= maths and line.text.count("$$") % 2 == 1
            in_footnote |= line.text.startswith("[^") and bool(_DEFINITION.match(line.text))
            yield maths or in_footnote or bool(_EXTENSION.match(line.text))


def _front_matter_length(lines: list[Line]) -> int:
    closers = _FRONT_MATTER.get(lines[0].text, ()) if lines else ()
    return next((line.number for line in lines[1:] if line.text in closers), 0) if closers else 0


def _past(line: Line, offset: int, ruler: Ruler) -> Line:
    """Move a line's markers to its prefix. Of those, only a quote's repeats."""
    lead, raw = line.raw[:offset], line.raw[offset:]
    # A quote's marker swallows one space, which must not be one that stands under a bullet.
    hang = re.sub(r"[^>\t]", " ", re.sub(r">(?=[^> \t])", "> ", lead))
    column = ruler.advance(0, lead)
    return line._replace(lead=lead, hang=hang, raw=raw, text=raw.rstrip(" \t"), column=column)


def _is_literal(line: Line) -> bool:
    """Say whether `line` closes a `<pre>` that a blank line cut, or has an awkward escape.

    Such an escape is a word by itself, or does not end within its word.
    """
    words = map(visible, split_words(line.text)) if ESC in line.text else ()
    if any(not word or ESC in word for word in words):
        return True
    return bool(re.search("</(?:pre|script|style|textarea)>", line.text))


def _could_join_a_definition(body: list[Line], lines: list[Line]) -> bool:
    """Say whether other breaks could make a link definition, or its title, of this text."""
    first = body[0]
    if first.text.startswith("["):
        return bool(_DEFINITION.match("\n".join(line.text for line in body)))
    above = lines[first.number - 2].text.strip(" \t>") if first.number > 1 else ""
    opens_item = first.lead.strip(" \t>")
    return first.text.startswith(("'", '"', "(")) and bool(above) and not opens_item


def _paragraphs(lines: list[Line], indented: set[int], split_only: bool) -> Iterator[Paragraph]:
    """Yield a paragraph for the text between line ends that stay."""
    rest_prefix = lines[0].hang
    text = "\n".join([line.raw for line in lines]).rstrip(" \t")
    ends = [end - 1 for end in accumulate(len(line.raw) + 1 for line in lines)]
    before_indent = {
        end for end, line in zip(ends, lines, strict=True) if line.number + 1 in indented
    }
    start = 0
    for protected, end in inline.parse(text, before_indent, split_only):
        stop = bisect_left(ends, end) + 1
        part = lines[start:stop]
        last = part[-1]
        origin = ends[start - 1] + 1 if start else 0
        yield paragraph(part, rest_prefix, _BREAKING)._replace(
            ending=last.raw[len(last.text) :] + last.end,
            protected=[(begin - origin, stop - origin) for begin, stop in protected],
            reads_back=reads_as_text if _RESERVED.match(part[0].text) else None,
        )
        start = stop
