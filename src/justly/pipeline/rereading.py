"""The sixth promise: a result is read again, and what would mean something else is left alone."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from justly.document.blocks import Edit, Paragraph, source_of
from justly.document.lines import SourceLine, split_lines
from justly.document.syntax import ParseContext

Meaning = Callable[[list[SourceLine], ParseContext], object]
_Change = tuple[range, str]  # the numbers of some lines, and the text that takes their place

# Of one section, which keeps the cost linear in its size. A section that needs more is left whole,
# so that a second run finds what the first did.
_MOST_PARSES = 48

_WOULD_CHANGE = "setting this paragraph would change its meaning, so it is left alone"
_TOO_MANY = "too many paragraphs here would change their meaning, so all are left alone"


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
    result, bounds = list(edits), [1, *starts, len(lines) + 1]
    changes = {
        index: (edit.block.numbers, edit.after)
        for index, edit in enumerate(result)
        if isinstance(edit.block, Paragraph) and edit.changed
    }
    for at, group in groupby(changes, lambda index: bisect_right(bounds, changes[index][0].start)):
        section, own = lines[bounds[at - 1] - 1 : bounds[at] - 1], {i: changes[i] for i in group}
        refused = _refused(section, own, meaning, context)
        for index in own if refused is None else refused:
            edit = result[index]
            result[index] = Edit(edit.block, edit.before, _WOULD_CHANGE if refused else _TOO_MANY)
            if refused:
                context.warn(_WOULD_CHANGE, own[index][0].start)
        if refused is None:
            context.warn(_TOO_MANY, section[0].number)
        elif any_will_do and len(refused) < len(own):
            break
    return result


def _refused(
    lines: list[SourceLine], changes: dict[int, _Change], meaning: Meaning, context: ParseContext
) -> list[int] | None:
    """Return the keys of the changes that a section cannot take, or None if they are too many."""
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
