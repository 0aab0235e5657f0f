"""The markup of Markdown's dialects that spans paragraphs, and whose inside can pass for prose."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from justly.document.blocks import Span
from justly.patterns import lazy
from justly.syntaxes.directives import ADMONITIONS, TITLED
from justly.syntaxes.markdown.commonmark import Parsed

_TAG = lazy(
    r"""(?sx)
      \{\{ (?:(?!\{\{).)*? \}\}  |  \{% (?:(?!\{%).)*? %\}  |  \{\# (?:(?!\{\#|\}).)*? \#\}
    | <[A-Z][\w.]*+\s (?>(?:=>|[^<>=]++|=)*) >        # JSX
    """
)
_PAIRED = lazy(
    r"\{\{(?P<raw>[<%]) *+(?P<close>/)? *+(?P<name>[\w./-]++)|\{%-? *+(?P<end>end)?(?P<tag>\w++)"
)
_NOT_PROSE = lazy(
    "highlight|raw|comment|capture|code|macro|mermaid|math|tex|uml|graph|verbatim|script|style"
)
_IGNORE = lazy(r"<!--\s*prettier-ignore(-start|-end)?\s*-->")
_SCRIPT = lazy(
    r"""(?x) [ \t]*+ (?:
      (?P<module> import\s (?:[^\n]*\sfrom\s*["']|["'{*]|\w++,)
                | export\s (?:const|default|function|let|var|async|class|\{|\*) )
    | (?P<jsx> <[A-Za-z][\w.]*+\s ) | (?=\{)
    )"""
)
# Round and square ones count only if they are laid out as code is.
_BRACKETS = lazy(r"[{}]|[(\[](?=\n)|\n[ \t]*+[)\]]")
_OPENER_OF = {"}": "{", ")": "(", "]": "["}
_IN_JSX = lazy(r"[{<>]")
_COLON_FENCE = lazy(r"[ \t>]*+(?P<marks>:{3,}+)[ \t]*+(?:\{(?P<name>\w[\w:-]*+)\}|(?P<other>\S))?")
_DASHES = lazy(r"[ \t]*+-{2,}+(?P<columns>(?: ++-++)+)? *+$")
_FIELD = lazy(r"[\w-]++:(?!\S)|    ")
_YAML = lazy(r"[\w-]++:(?!\S)|[ #]|- |$")
_LIQUID = r"(?>(?:\{%[^{}]*+\}[ \t]*+)*)"
_FENCE = lazy(
    rf"[ \t>]*+(?P<liquid>{_LIQUID})(?P<marks>`{{3,}}+|~{{3,}}+){_LIQUID}(?P<info>[^`]*+)$"
)

_SPANS_PARAGRAPHS = "it is inside a tag, a script, a table or a directive that holds no prose"


def enclosed_lines(texts: Sequence[str], parsed: Parsed) -> dict[int, str]:
    """Return the lines that are inside such markup, counted from 0, and why each stays."""
    text = "\n".join(texts)
    starts = list(accumulate([len(line) + 1 for line in texts], initial=0))
    rows = [place.line for places in parsed.paragraphs for place in places]
    blocks = (each.map[0] for each in parsed.tokens if each.type == "html_block" and each.map)
    later = {starts[place.line] for places in parsed.paragraphs for place in places[1:]}
    spans = list(_scripts(text, [starts[row] for row in sorted([*rows, *blocks])], later))
    if "{" in text or "<" in text:
        # A stray opener, as in a code span, could otherwise reach a closer pages away.
        tags = (tag for tag in _TAG.finditer(text) if "\n" in tag[0])
        spans += (tag.span() for tag in tags if "\n\n" not in tag[0])
        spans += _raw_bodies(text)
    ranges = [(bisect_right(starts, a) - 1, bisect_right(starts, b - 1)) for a, b in spans]
    if ":::" in text:  # a title's underline makes a heading of the fence above it
        ranges += _colon_fences(texts, sorted([*rows, *_rows_of("heading_open", parsed)]))
    if "- -" in text or "-  " in text:
        ranges += _tables(texts, parsed)
    ranges += _fences_in_doubt(texts, parsed)
    ranges += _later_metadata(texts, parsed)
    ranges += _fields_at_the_top(texts)
    reasons = _each(ranges, _SPANS_PARAGRAPHS)
    if "prettier-" in text:
        reasons |= _each(list(_ignored(parsed, len(texts))), "prettier-ignore protects it")
    return reasons


def has_tag_across_lines(text: str) -> bool:
    """Say whether `enclosed_lines` would find a tag in `text`."""
    return any("\n" in tag[0] for tag in _TAG.finditer(text))


def _each(ranges: list[Span], reason: str) -> dict[int, str]:
    rows, done = dict[int, str](), 0
    for start, stop in sorted(ranges):
        rows |= dict.fromkeys(range(max(start, done), stop), reason)
        done = max(done, stop)
    return rows


def _rows_of(kind: str, parsed: Parsed) -> Iterator[int]:
    """Yield the lines of every block of one kind."""
    for token in parsed.tokens:
        if token.type == kind and token.map:
            yield from range(*token.map)


def _fences_in_doubt(texts: Sequence[str], parsed: Parsed) -> Iterator[Span]:
    """Yield the blocks of code that kramdown finds, once it has seen a fence that CommonMark hides.

    That is one right below a tag of HTML, or behind one of Liquid's. From there on the two would
    pair the fences differently.
    """
    in_html = set(_rows_of("html_block", parsed))
    start, marks, in_doubt = 0, "", False
    for row, text in enumerate(texts):
        fence = _FENCE.match(text) if "```" in text or "~~~" in text else None
        if not fence:
            continue
        if row in in_html or fence["liquid"]:
            in_doubt = True
        if not marks:
            start, marks = row, fence["marks"]
        elif fence["marks"].startswith(marks) and not fence["info"].strip():
            marks = ""
            if in_doubt:
                yield start, row + 1


def _later_metadata(texts: Sequence[str], parsed: Parsed) -> Iterator[Span]:
    """Yield the YAML between `---` and `---` or `...`, which Pandoc reads anywhere in a file."""
    for start in _rows_of("hr", parsed):
        stop = start + 1
        if texts[start].rstrip() != "---" or stop == len(texts) or not _FIELD.match(texts[stop]):
            continue
        while stop < len(texts) and _YAML.match(texts[stop]):
            stop += 1
        if stop < len(texts) and texts[stop].rstrip() in ("---", "..."):
            yield start, stop + 1


def _scripts(text: str, line_starts: Sequence[int], later: set[int]) -> Iterator[Span]:
    """Yield MDX's modules, and the tags that begin a line and go on until their braces close.

    A module cannot begin on one of the `later` lines of a paragraph.
    """
    closers, done = None, 0
    for start in line_starts:
        if start < done or not (found := _SCRIPT.match(text, start)):
            continue
        if found["module"] and start in later:
            continue
        closers = _closers(text) if closers is None else closers
        at = found.end()
        if found["module"]:  # which ends at a blank line that no bracket holds
            at = _end_of_module(text, start, closers)
        elif found["jsx"]:
            while (mark := _IN_JSX.search(text, at)) and mark.start() in closers:
                at = closers[mark.start()]
            at = mark.end() if mark and mark[0] == ">" else at
        else:
            at = closers.get(at, at)
        if found["module"] or text.find("\n", start, at) >= 0:
            yield start, at
        done = at


def _end_of_module(text: str, start: int, closers: dict[int, int]) -> int:
    while True:
        stop = blank if (blank := text.find("\n\n", start)) >= 0 else len(text)
        opened = (found.start() for found in _BRACKETS.finditer(text, start, stop + 1))
        start = max((closers.get(at, 0) for at in opened), default=0)
        if start <= stop:
            return stop


def _closers(text: str) -> dict[int, int]:
    """Return, for the offset of each bracket that is closed, the offset after its closer."""
    closers, opened = {}, dict[str, list[int]]()
    for found in _BRACKETS.finditer(text):
        mark = found[0][-1]
        if mark in "{([":
            opened.setdefault(mark, []).append(found.start())
        elif pending := opened.get(_OPENER_OF[mark]):
            closers[pending.pop()] = found.end()
    return closers


def _raw_bodies(text: str) -> Iterator[Span]:
    """Hugo does not read the body of `{{< name >}}` as Markdown, nor Liquid that of some tags."""
    opened: dict[str, int] = {}
    for tag in _PAIRED.finditer(text):
        name = tag["name"] or tag["tag"]
        if tag["close"] or tag["end"]:
            if name in opened:
                yield opened.pop(name), tag.end()
        elif tag["raw"] == "<" or _NOT_PROSE.search(name):
            opened[name] = tag.start()


def _colon_fences(texts: Sequence[str], rows: Sequence[int]) -> Iterator[Span]:
    """Yield those of MyST's directives that are not known to hold prose."""
    start, marks = 0, 0
    for row in rows:
        if not (fence := _COLON_FENCE.match(texts[row])):
            continue
        name = fence["name"]
        if not marks and name and not (ADMONITIONS.fullmatch(name) or TITLED.fullmatch(name)):
            start, marks = row, len(fence["marks"])
        elif marks and not (name or fence["other"]) and len(fence["marks"]) >= marks:
            yield start, row + 1
            marks = 0
    if marks:
        yield start, len(texts)


def _tables(texts: Sequence[str], parsed: Parsed) -> Iterator[Span]:
    """Yield Pandoc's tables, where dashes mark the columns and rows may be paragraphs."""
    stop = 0
    for row in _rows_of("hr", parsed):
        if row < stop or not ((dashes := _DASHES.match(texts[row])) and dashes["columns"]):
            continue
        start, stop = row, row + 1
        while start and texts[start - 1].strip():
            start -= 1
        while stop < len(texts) and (texts[stop].strip() or _parts_two_rows(texts, stop)):
            stop += 1
        yield start, stop


def _parts_two_rows(texts: Sequence[str], blank: int) -> bool:
    """Say whether a table goes on past a blank line: no dashes closed it, and columns follow."""
    below = texts[blank + 1] if blank + 1 < len(texts) else ""
    return not _DASHES.match(texts[blank - 1]) and "  " in below


def _fields_at_the_top(texts: Sequence[str]) -> Iterator[Span]:
    """Yield the `Key: value` lines with which MkDocs and MultiMarkdown let a document begin."""
    count = next((row for row, text in enumerate(texts) if not _FIELD.match(text)), len(texts))
    if count > 1 and not "".join(texts[count : count + 1]).strip():
        yield 0, count


def _ignored(parsed: Parsed, count: int) -> Iterator[Span]:
    start = 0
    for token, following in pairwise([*parsed.tokens, None]):
        comment = token and token.type == "html_block" and _IGNORE.match(token.content.strip())
        if not (comment and token and token.map):
            continue
        if comment[1] == "-start":
            start = start or token.map[0] + 1
        elif comment[1] and start:
            yield start - 1, token.map[1]
            start = 0
        elif not comment[1] and following and following.map:
            yield following.map[0], following.map[1]
    if start:
        yield start - 1, count
