"""What markdown-it-py makes of a document: where its paragraphs are, and what it means."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from justly.document.lines import SourceLine
from justly.document.syntax import ParseContext
from justly.patterns import lazy

_ADMONITION = lazy(r"""(?:!!!|\?\?\?\+?) ?[\w"']|===[+!]{0,2} +["']""")
_UNDERLINE = lazy(r"(?m)(?:=++|-++)[ \t]*+$")
_Rule = Callable[[StateBlock, int, int, bool], bool]
# The characters with which each kind of block starts. The other kinds start with any.
_OPENERS = {
    "admonition": "!?=",
    "fence": "`~",
    "blockquote": ">",
    "hr": "*-_",
    "list": "*-+0123456789",
    "reference": "[",
    "html_block": "<",
    "heading": "#",
}
_BODY_INDENT = 4
_FIRST_LAZY_LINES = 8

_SPACES = lazy(r"[ \t\n]+")
_INLINE_SYNTAX = lazy(r"[\\`<\[&*_]|  \n")  # text that has none is only words


class TextStart(NamedTuple):
    """Where a line of a paragraph's text starts."""

    line: int
    offset: int
    indented: bool  # otherwise than its container requires


class Parsed(NamedTuple):
    """A document's blocks."""

    tokens: list[Token]
    paragraphs: list[list[TextStart]]
    environment: dict[str, Any]  # which holds its link definitions


def parse(text: str) -> Parsed:
    """Find the blocks of `text`, whose lines end in LF."""
    environment: dict[str, Any] = {"found": [], "windows": {}}
    return Parsed(_parser().parse(text, environment), environment["found"], environment)


def parse_inline(text: str, parsed: Parsed) -> list[Token]:
    """Return the tokens of a paragraph's text."""
    parser = _parser()
    return parser.inline.parse(text, parser, parsed.environment, [])


def reads_as_text(result: list[str]) -> bool:
    """Say whether lines start as a paragraph's do. `***` or `<a>` alone makes another block."""
    return all(
        parse("\n".join(lines)).paragraphs
        == [[TextStart(index, 0, False) for index in range(len(lines))]]
        for lines in (result[:2], ["text", *result[:2]])
    )


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table").disable("text_join")
    parser.core.ruler.disable("inline")
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.normalizeLink = parser.normalizeLinkText = str  # type: ignore[method-assign, assignment]
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.block.ruler.at("lheading", _underlined)
    parser.block.ruler.at("paragraph", _paragraph)
    parser.block.ruler.at("blockquote", _blockquote, {"alt": interrupts})
    parser.block.ruler.before("table", "admonition", _admonition, {"alt": interrupts})
    _dispatch(parser.block.ruler)
    return parser


def _dispatch(ruler: Any) -> None:
    """Try only the rules that a line's first character allows. Trying all is half of parsing."""

    def by_character(rules: list[_Rule]) -> list[_Rule]:
        openers = [_OPENERS.get(names[rule]) for rule in rules]
        allowed = {
            char: [
                rule for rule, own in zip(rules, openers, strict=True) if own is None or char in own
            ]
            for char in {*"".join(_OPENERS.values()), "a"}
        }
        usual = allowed["a"]

        def any_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
            at = state.bMarks[start] + state.tShift[start]
            for rule in allowed.get(state.src[at : at + 1], usual):
                if rule(state, start, end, silent):
                    return True
            return False

        return [any_rule]

    names = dict(zip(ruler.getRules(""), ruler.get_active_rules(), strict=True))
    chains = ("", "paragraph", "reference", "blockquote", "list")
    ruler.getRules = {name: by_character(ruler.getRules(name)) for name in chains}.__getitem__


def _underlined(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Apply the usual rule for a heading only if a line below could be its underline."""
    src, starts, shifts, ends = state.src, state.bMarks, state.tShift, state.eMarks
    for below in range(start + 1, end):
        if (at := starts[below] + shifts[below]) >= ends[below]:
            break
        if src[at] in "=-" and _UNDERLINE.match(src, at):
            return rules_block.lheading(state, start, end, silent)
        if below > start + _FIRST_LAZY_LINES:  # or a long list would be searched from each item
            return rules_block.lheading(state, start, end, silent)
    return False


def _paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Apply the usual rule, and note where the text starts: tokens keep only line numbers."""
    rules_block.paragraph(state, start, end, silent)
    starts = []
    for index in range(start, state.line):
        line_start = state.eMarks[index - 1] + 1 if index else 0
        indented = state.sCount[index] != state.blkIndent
        starts.append(TextStart(index, _text_start(state, index) - line_start, indented))
    state.env["found"].append(starts)
    return True


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Make one token of a table. The usual rule makes three for each cell."""
    if state.src.find("|", state.bMarks[start], state.eMarks[start]) < 0:
        return False
    is_one = rules_block.table(state, start, end, True)
    if silent or not is_one:
        return is_one
    interrupters, stop = state.md.block.ruler.getRules("blockquote"), start + 2
    outside, state.parentType = state.parentType, "table"
    while stop < end and not (
        state.sCount[stop] < state.blkIndent
        or state.isEmpty(stop)
        or state.is_code_block(stop)
        or any(rule(state, stop, end, True) for rule in interrupters)
    ):
        stop += 1
    token = state.push("table", "table", 0)
    token.content, token.map = state.getLines(start, stop, state.blkIndent, False), [start, stop]
    state.parentType, state.line = outside, stop
    return True


def _admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read the body of Python-Markdown's `!!! note`, `??? note` or `=== "Tab"` as blocks."""
    title = _text_start(state, start), state.eMarks[start]
    if not _ADMONITION.match(state.src, *title) or state.is_code_block(start):
        return False
    if silent:
        return True
    indent, stop = state.sCount[start] + _BODY_INDENT, start + 1
    while stop < end and (state.isEmpty(stop) or state.sCount[stop] >= indent):
        stop += 1
    opening = state.push("admonition_open", "", 1)
    opening.info, opening.map = state.src[slice(*title)], [start, stop]
    outside = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, stop
    state.md.block.tokenize(state, start + 1, stop)
    (state.blkIndent, state.lineMax), state.line = outside, stop
    state.push("admonition_close", "", -1)
    return True


def _blockquote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Apply the usual rule to a window that doubles until the quote ends inside it.

    Given the whole document, the rule would walk every line that could continue the quote lazily,
    only to find that the first does not; and then do so again for the next quote.
    """
    is_one = rules_block.blockquote(state, start, end, True)
    if silent or not is_one:
        return is_one
    windows, key = state.env["windows"], (start, state.level)
    tokens, found, last = len(state.tokens), len(state.env["found"]), state.lineMax
    while True:
        stop, allowed = start, windows.setdefault(key, _FIRST_LAZY_LINES)
        while stop < end and allowed and not state.isEmpty(stop):
            if not state.src.startswith(">", _text_start(state, stop)):
                allowed -= 1
            stop += 1
        if allowed:
            return rules_block.blockquote(state, start, end, False)
        state.lineMax = stop
        rules_block.blockquote(state, start, stop, False)
        state.lineMax = last
        if state.line < stop:
            return True
        del state.tokens[tokens:], state.env["found"][found:]
        windows[key] *= 2


def _text_start(state: StateBlock, index: int) -> int:
    return state.bMarks[index] + state.tShift[index]


def meaning(lines: list[SourceLine], _: ParseContext) -> object:
    """Return the blocks, their text and the link definitions, as a browser would show them."""
    parsed = parse("\n".join([line.raw for line in lines]))
    links = parsed.environment.get("references", {}).items()
    blocks = [
        list(_shown(token.content, parsed))
        if token.type == "inline"
        else (token.type, token.info, token.hidden, token.attrs, token.content)
        for token in parsed.tokens
    ]
    return blocks, {label: (link["href"], link["title"]) for label, link in links}


def _shown(content: str, parsed: Parsed) -> Iterator[object]:
    tokens = parse_inline(content, parsed) if _INLINE_SYNTAX.search(content) else []
    text = [] if tokens else [content]
    for token in tokens:
        if token.type in ("text", "text_special", "softbreak"):
            text.append(" " if token.type == "softbreak" else token.content)
        else:
            own = _SPACES.sub(" ", token.content) if token.type == "image" else token.content
            yield _SPACES.sub(" ", "".join(text)), token.type, own, token.attrs
            text = []
    yield _SPACES.sub(" ", "".join(text))
