"""Knowing paragraphs that have already been set, where their look does not show it.

`optimal` and its kin end some lines early, so a stop before the margin may or may not end a
paragraph. The lines are therefore tried in parts, and stay if setting each would change nothing.
"""

from collections.abc import Mapping, Sequence

from justly.document.blocks import Paragraph
from justly.document.lines import SourceLine
from justly.document.syntax import ParseContext
from justly.syntaxes.text.line_ends.votes import End
from justly.syntaxes.text.lines import Line
from justly.syntaxes.text.markup import markup_of

# These bound the cost, which would grow with the cube of the lines.
_STARTS = 3  # the last places at which a paragraph could have begun, which are all that are tried
_MISSES = 16  # places in a row at which one seemed to end, and was not set


def is_already_set(
    block: Sequence[Line], wrapped: Mapping[int, End], context: ParseContext
) -> bool:
    """Say whether a block is one or more paragraphs, each as it would be set."""
    target = context.target
    if target.greedy or context.join_all:
        return False
    if not (wrapped or any("  " in line.text for line in block)):
        return False
    if any(line.end > target.width and line.words > 1 for line in block):
        return False
    if 2 * max(line.end for line in block) < target.width:
        return False
    plain = [
        SourceLine(at, line.prefix, line.hang, line.text, line.text, line.column, "\n")
        for at, line in enumerate(block)
    ]
    rules = markup_of(block[0], context)

    def is_set(start: int, stop: int) -> bool:
        return context.is_set(Paragraph(plain[start:stop], plain[stop - 1].hang, rules))

    reached, misses = [0], 0  # the indexes at which a paragraph that is set can end
    for stop in range(1, len(block) + 1):
        end = wrapped.get(stop - 1)
        if end and (end.vote > 0 or end.line.is_stretched):
            continue
        if any(is_set(start, stop) for start in reversed(reached[-_STARTS:])):
            reached, misses = [*reached[-_STARTS:], stop], 0
        elif (misses := misses + 1) > _MISSES:
            return False
    return reached[-1] == len(block)
