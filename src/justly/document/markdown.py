"""Markdown, by markdown-it-py's reading of its blocks."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import accumulate, groupby

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block import paragraph as paragraph_rule

from justly.characters.cells import Ruler
from justly.document import inline
from justly.document.blocks import Block, Paragraph, paragraph, verbatim
from justly.document.filters import Switch
from justly.document.lines import Line, split_lines
from justly.errors import too_large
from justly.limits import MAX_SIZE

# The words that could begin a block, in CommonMark or in its common extensions.
_RESERVED = re.compile(
    r"(?:[-+*=_:|]++|[0-9]{1,9}[.)]|\#{1,6}|\[\^[^\s\]]*\]:|\[![A-Za-z]+\])(?![^ \t\n])"
    r"|[>|]|```|~~~|\$\$|:::|!!!|\{%|<(?![A-Za-z][\w+.-]*[:@])[A-Za-z/!?]"
)
# Lines that CommonMark takes for text, and extensions for structure.
_EXTENSION = re.compile(r"\[![A-Za-z]+\][+-]?$|:::|!!!|\||\{%.*%\}$")
_DEFINITION = re.compile(r"\[(?:[^\[\]\\]|\\.)*+\]:", re.DOTALL)
_TASK_BOX = re.compile(r"\[[ xX]\][ \t]+(?=\S)")
_FRONT_MATTER = {"---": ("---", "..."), "+++": ("+++",)}

# Each paragraph's lines: their index, and the offset in them at which its text starts.
_Found = list[list[tuple[int, int]]]


def read_markdown(chunks: Iterable[str], ruler: Ruler, split_only: bool) -> Iterator[Block]:
    """Yield the blocks of a document, which is read whole."""
    lines = split_lines(_whole(chunks), 1)
    done = 0
    for group in _prose(lines, ruler):
        for block, count in _paragraphs(group, split_only):
            first = block.line - 1
            yield verbatim(lines[done:first])
            yield block
            done = first + count
    yield verbatim(lines[done:])


def _whole(chunks: Iterable[str]) -> str:
    held, size = [], 0
    for chunk in chunks:
        held.append(chunk)
        size += len(chunk)
        if size > MAX_SIZE:
            raise too_large("this Markdown document", "split it, or choose syntax 'text'")
    return "".join(held)


def _prose(lines: list[Line], ruler: Ruler) -> Iterator[list[Line]]:
    """Yield each stretch of paragraph text, its lines past their prefixes."""
    switch = Switch()
    kept = {line.number for line in lines if switch.protects(line)}
    matter = _front_matter_length(lines)
    maths = False
    for found in _find_paragraphs([""] * matter + [line.raw for line in lines[matter:]]):
        body = [_past(lines[index], offset, ruler) for index, offset in found]
        if _could_join_a_definition(body, lines) or any(map(_ends_raw_html, body)):
            continue
        for line in body:
            if maths or line.text.startswith("$$") or _EXTENSION.match(line.text):
                kept.add(line.number)
                maths ^= line.text.count("$$") % 2 == 1 and (maths or line.text.startswith("$$"))
            elif line.text.startswith("[^") and _DEFINITION.match(line.text):
                kept.update(range(line.number, body[-1].number + 1))
                break
        if box := _TASK_BOX.match(body[0].text) if body[0].lead.strip(" \t>") else None:
            body[0] = body[0].advance(box.end(), ruler, repeat=False)
        for left_alone, group in groupby(body, lambda line: line.number in kept):
            if not left_alone:
                yield list(group)


def _front_matter_length(lines: list[Line]) -> int:
    closers = _FRONT_MATTER.get(lines[0].text, ()) if lines else ()
    return next((line.number for line in lines[1:] if line.text in closers), 0) if closers else 0


def _past(line: Line, offset: int, ruler: Ruler) -> Line:
    """Move a line's markers to its prefix. Of those, only a quote's repeats."""
    lead, raw = line.raw[:offset], line.raw[offset:]
    hang = re.sub(r"[^>\t]", " ", lead)
    column = ruler.advance(0, lead)
    return line._replace(lead=lead, hang=hang, raw=raw, text=raw.rstrip(" \t"), column=column)


def _ends_raw_html(line: Line) -> bool:
    """A blank line ends an HTML block even inside `<pre>`, where whitespace still shows."""
    return "</" in line.text and bool(re.search("</(?:pre|script|style|textarea)>", line.text))


def _could_join_a_definition(body: list[Line], lines: list[Line]) -> bool:
    """Say whether other breaks could make a link definition, or its title, of this text."""
    first = body[0]
    if first.text.startswith("["):
        return bool(_DEFINITION.match("\n".join(line.text for line in body)))
    above = lines[first.number - 2].text.strip(" \t>") if first.number > 1 else ""
    opens_item = first.lead.strip(" \t>")
    return first.text.startswith(("'", '"', "(")) and bool(above) and not opens_item


def _paragraphs(lines: list[Line], split_only: bool) -> Iterator[tuple[Paragraph, int]]:
    """Yield a paragraph, and its count of lines, for the text between line ends that stay."""
    rest_prefix = lines[0].hang
    text = "\n".join([line.raw for line in lines]).rstrip(" \t")
    ends = [end - 1 for end in accumulate(len(line.raw) + 1 for line in lines)]
    indented = {end for end, line in zip(ends, lines[1:], strict=False) if line.lead != rest_prefix}
    start = 0
    for words, end in inline.parse(text, indented, split_only):
        stop = bisect_left(ends, end) + 1
        part = lines[start:stop]
        last = part[-1]
        block = paragraph(part, rest_prefix)._replace(
            ending=last.raw[len(last.text) :] + last.end,
            avoid=_RESERVED,
            atoms=words,
            reads_back=None if words[0][:1].isalpha() else partial(_is_one_paragraph, start > 0),
        )
        yield block, len(part)
        start = stop


def _is_one_paragraph(continues: bool, result: list[str]) -> bool:
    """A first word such as `***` or `<a>` is a block of another kind when it stands alone."""
    lines = ["text"] * continues + result[:2]
    return [len(found) for found in _find_paragraphs(lines)] == [len(lines)]


def _find_paragraphs(lines: list[str]) -> _Found:
    found: _Found = []
    _parser().parse("\n".join(lines), {"found": found})
    return found


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
    parser.block.ruler.at("paragraph", _note_paragraph)
    return parser


def _note_paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Apply the usual rule, and note where the text starts: tokens keep only line numbers."""
    paragraph_rule(state, start, end, silent)
    state.env["found"].append(
        [
            (index, state.bMarks[index] + state.tShift[index] - _line_start(state, index))
            for index in range(start, state.line)
        ]
    )
    return True


def _line_start(state: StateBlock, index: int) -> int:
    return state.eMarks[index - 1] + 1 if index else 0
