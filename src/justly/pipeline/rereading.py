"""Reading a result again. What would be read as something else is left as it was.

A result must mean what its source did, and a second run must not change it. Most of that holds by
construction (see "Why the output is stable" in docs/architecture.md). The rest is checked here, at
four sizes, because a larger check costs more and can only refuse more text at once:

1. `reads_back`: the new lines of one paragraph, by the checks that its syntax gave it.
2. `as_set`: a paragraph that the prose tests parted, which the editor then sets a second time.
3. `settled`: a run of plain text whose reading rests on its line ends, which is set until it stays.
4. `verified`: a section of a document, by the parser of its syntax, if it has one.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence

from justly.characters.cells import Ruler
from justly.characters.escapes import has_escapes, visible
from justly.document.blocks import Edit, Paragraph, source_of
from justly.document.lines import SourceLine, split_lines
from justly.document.syntax import ParseContext

Meaning = Callable[[list[SourceLine], ParseContext], object]
_Change = tuple[range, str]  # the numbers of some lines, and the text that takes their place

# Of one section, which keeps the cost linear in its size. A section that needs more is left whole,
# so that a second run finds what the first did.
_MOST_PARSES = 48
_MOST_RUNS = 4

_WOULD_CHANGE = "setting this paragraph would change its meaning, so it is left alone"
_TOO_MANY = "too many paragraphs here would change their meaning, so all are left alone"


def reads_back(paragraph: Paragraph, new_lines: list[str]) -> bool:
    """Say whether a paragraph would be read as it is now, if it had these lines."""
    return all(check(paragraph.lines, new_lines) for check in paragraph.checks)


def as_set(paragraph: Paragraph, edits: Iterable[Edit], ruler: Ruler) -> Paragraph:
    """Return a paragraph of markup as a second run would find it, after the edits of its parts."""
    lines = list[SourceLine]()
    for edit in edits:
        part = edit.block
        assert isinstance(part, Paragraph)
        first, prefix = part.lines[0], part.rest_prefix
        lines += lines_of(edit.after, first, prefix, ruler) if edit.changed else part.lines
    if any(has_escapes(line.text) for line in paragraph.lines):  # which in Markdown are text
        lines = [line._replace(text=line.raw.rstrip(" \t")) for line in lines]
    return paragraph._replace(lines=lines, checks=())


def lines_of(result: str, first: SourceLine, prefix: str, ruler: Ruler) -> list[SourceLine]:
    """Return the lines of a result, past the prefix that its `first` had and that of the others."""
    lines = split_lines(result, first.number)
    if not (first.lead or prefix):
        return lines
    top = lines[0].advance(len(visible(first.lead)), ruler)
    top = top._replace(hang=first.hang, column=first.column)
    return [top, *(line.advance(len(visible(prefix)), ruler) for line in lines[1:])]


def result_of(edits: Iterable[Edit]) -> str:
    """Return the text that some edits leave."""
    return "".join([edit.after for edit in edits])


def settled(text: str, set_again: Callable[[str], str]) -> str | None:
    """Return the text that further runs would come to, or None if they do not soon agree."""
    for _ in range(_MOST_RUNS):
        again = set_again(text)
        if visible(again) == visible(text):
            return text
        text = again
    return None


def verified(
    edits: Iterable[Edit],
    lines: list[SourceLine],
    starts: Sequence[int],
    meaning: Meaning,
    context: ParseContext,
    any_will_do: bool,
) -> list[Edit]:
    """Return the edits, less those that change the meaning of their section.

    With `any_will_do`, the sections after the first that changes are not read again.
    """
    result = list(edits)
    for (start, stop), changes in _by_section(result, [1, *starts, len(lines) + 1]).items():
        refused = _refused(lines[start - 1 : stop - 1], changes, meaning, context)
        if refused is None:
            context.warn(_TOO_MANY, start)
            for index in changes:
                result[index] = _undone(result[index], _TOO_MANY)
            continue
        for index in refused:
            numbers, _ = changes[index]
            context.warn(_WOULD_CHANGE, numbers.start)
            result[index] = _undone(result[index], _WOULD_CHANGE)
        if any_will_do and len(refused) < len(changes):
            break
    return result


def _by_section(edits: list[Edit], bounds: list[int]) -> dict[tuple[int, int], dict[int, _Change]]:
    """Return, for the lines at which a section starts and stops, its changes by their index."""
    sections: dict[tuple[int, int], dict[int, _Change]] = {}
    for index, edit in enumerate(edits):
        if isinstance(edit.block, Paragraph) and edit.changed:
            numbers = edit.block.numbers
            after = bisect_right(bounds, numbers.start)
            sections.setdefault((bounds[after - 1], bounds[after]), {})[index] = numbers, edit.after
    return sections


def _undone(edit: Edit, reason: str) -> Edit:
    return edit._replace(after=edit.before, reason=reason)


def _refused(
    lines: list[SourceLine], changes: dict[int, _Change], meaning: Meaning, context: ParseContext
) -> list[int] | None:
    """Return the keys of the changes that a section cannot take, or None if they are too many.

    All are tried at once, and a group that fails is tried in halves.
    """
    meant, taken, refused = meaning(lines, context), list[int](), list[int]()
    pending = [list(changes)]
    for _ in range(_MOST_PARSES):
        group = pending.pop()
        if meaning(_applied(lines, [changes[key] for key in taken + group]), context) == meant:
            taken += group
        elif len(group) > 1:
            pending += group[len(group) // 2 :], group[: len(group) // 2]
        else:
            refused += group
        if not pending:
            return refused
    return None


def _applied(lines: list[SourceLine], changes: Iterable[_Change]) -> list[SourceLine]:
    first, done, parts = lines[0].number, 0, list[str]()
    for numbers, text in changes:
        parts += source_of(lines[done : numbers.start - first]), text
        done = numbers.stop - first
    return split_lines("".join([*parts, source_of(lines[done:])]), first)
