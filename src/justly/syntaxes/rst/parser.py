"""The syntax of reStructuredText: which of its paragraphs to set."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from docutils import nodes

from justly.break_rules import never_starting
from justly.characters.cells import Ruler
from justly.document.blocks import Paragraph
from justly.document.lines import SourceLine
from justly.document.markup import Markup
from justly.document.syntax import ParseContext, Section, Syntax
from justly.patterns import lazy
from justly.syntaxes.rst import doctree, inline

_MARKUP = Markup(never_starting(inline.RESERVED, seams=False, restyle=False), inline.spans)
_HEADER = lazy(r"[\w-]+:(?!\S)")
_OTHER_LINE_END = lazy("[\v\f\x1c-\x1e\x85\u2028\u2029\x1b]")  # docutils sees lines that we don't
# docutils tries every part of such a word as a reference. Its middle is the same before and after.
_LONG_WORD = lazy(r"(?<![\w.+:/@-])(\w[\w.+:/@-]{40})[\w.+:/@-]{40,}([\w.+:/@-]{40})")
_HANG = 3  # as the body of a directive usually is
_TOO_DEEP = "this document nests too deeply to be read, and is left alone"


def read(lines: list[SourceLine], context: ParseContext) -> Iterable[Paragraph | Section]:
    """Return the paragraphs of a document."""
    try:
        return list(_paragraphs(lines, context))
    except RecursionError:
        context.warn(_TOO_DEEP, max(lines, key=_indent).number)
        return []


def meaning(lines: list[SourceLine], _: ParseContext) -> object:
    """Return what a writer would render."""
    texts = [_LONG_WORD.sub(r"\1\2", line.raw) for line in lines]
    return list(doctree.meaning(doctree.parse(texts, inline=True)))


def _paragraphs(lines: list[SourceLine], context: ParseContext) -> Iterator[Paragraph | Section]:
    done = _header_height(lines)
    for node in _prose(doctree.parse([line.raw for line in lines], inline=False)):
        start = (node.line or 0) - 1
        body = _placed(node.rawsource.split("\n"), lines, start, context.ruler)
        if not body or start < done:
            continue
        done = start + len(body)
        if not (body[0].lead or lines[start - 1].text):
            yield Section(start + 1)
        # On one line, it would become the term of the indented text that is hard against it.
        if len(body) > 1 and done < len(lines) and _indent(lines[done]) > body[-1].column:
            yield Paragraph(body, reason="indented text follows it; put a blank line between them")
        else:
            rest_prefix = body[1].lead if len(body) > 1 else _hang(body[0], lines, done)
            yield Paragraph(body, rest_prefix, _MARKUP)


def _prose(node: nodes.Element) -> Iterator[nodes.paragraph]:
    for child in node.children:
        if isinstance(child, nodes.paragraph):
            yield child
        elif isinstance(child, nodes.field) and child[0].astext().lower() == "address":
            continue  # at the top of a document, its lines are rendered as they stand
        elif isinstance(child, nodes.Element) and not isinstance(
            child, nodes.table | nodes.system_message
        ):
            yield from _prose(child)


def _header_height(lines: list[SourceLine]) -> int:
    """Return the lines of the mail-like header with which a PEP begins."""
    top = list(takewhile(lambda line: line.text, lines))
    return len(top) if sum(bool(_HEADER.match(line.text)) for line in top) > 1 else 0


def _placed(
    texts: list[str], lines: list[SourceLine], start: int, ruler: Ruler
) -> list[SourceLine]:
    """Return the lines of a paragraph past their prefixes, or none if they are not as expected."""
    pairs = list(zip(texts, lines[start : start + len(texts)], strict=False))
    if start < 0 or len(pairs) < len(texts):
        return []
    if not all(
        text and line.text.endswith(text) and not _OTHER_LINE_END.search(line.raw)
        for text, line in pairs
    ):
        return []
    body = [line.advance(len(line.text) - len(text), ruler, repeat=False) for text, line in pairs]
    # docutils can take a no-break space for indentation, and joining the lines would lose it.
    return [] if any(line.lead.strip(" \t") for line in body[1:]) else body


def _hang(line: SourceLine, lines: list[SourceLine], below: int) -> str:
    """Return the prefix for the second line of a paragraph that has only one."""
    items = doctree.ITEMS.match(line.lead)
    if not items or items.end() == len(line.lead):
        return line.hang
    # After a field's name, a footnote's or a directive's, the body's least indent is its margin.
    column = len(items[0].expandtabs())
    later = (_indent(lines[index]) for index in range(below, len(lines)) if lines[index].text)
    body = takewhile(lambda indent: indent > column, islice(later, 1000))
    return " " * min(body, default=column + _HANG)


def _indent(line: SourceLine) -> int:
    text = line.text.expandtabs()
    return len(text) - len(text.lstrip(" "))


SYNTAX = Syntax(read, meaning)
