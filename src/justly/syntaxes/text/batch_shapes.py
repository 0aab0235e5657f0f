"""Which paragraphs of plain text the kernel may set without the parser.

The parser teaches it by example. If a run was one ordinary paragraph and left the parser's state as
it found it, its prefixes become a shape. The kernel then sets whatever has that shape, until it
meets a precondition of one of the rules.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial

from justly.document.blocks import Block, Paragraph
from justly.document.lines import SourceLine
from justly.document.regions import BatchShape, FallbackChecks
from justly.document.syntax import Target
from justly.kernel import cached_predicate, word_predicate
from justly.patterns import lazy
from justly.syntaxes.text import markers
from justly.syntaxes.text.already_set import could_be_set_in_parts
from justly.syntaxes.text.forms import TWO_SPEAKERS, could_have_a_form
from justly.syntaxes.text.rules import FIRST_WORD, OPENS_ANY, RULES
from justly.syntaxes.text.running_text import introduces
from justly.syntaxes.text.statistics import Statistics, traits

_MOST_SHAPES = 4  # for one state; each costs a try after every run

_BULLET = lazy(rf"{markers.BULLET.pattern} ")
_END = r"(?:\r\n|\n|\r(?!\n))"
_BLANK_LINES = rf"(?:[ \t]*+{_END})+"
_BARE_QUOTE = rf"(?![> ]*>>>)[ \t]*+>[> ]*+{_END}"  # but for Python's prompt
_QUOTE = lazy(rf"(?=[ \t]*+>)(?:[^\r\n]++{_END})*?(?:{_BARE_QUOTE}|(?={_BLANK_LINES})|[^\r\n]*+\Z)")

# An item whose last line has a run of spaces may be a row of a table. One that is followed by a
# line with no indent may be a speech, in a story.
_GAPPED = r"[^\r\n]*?(?:[^\s.!?]  |\S   |\S ?\t)"
_ITEM = lazy(
    rf"(?=({_BULLET.pattern}))(?:[^\r\n]++{_END}(?=[ \t]|\1|[\r\n]|\Z))*?"
    rf"(?:(?!{_GAPPED})[^\r\n]++{_END}(?=\1)|(?={_BLANK_LINES})|[^\r\n]*+\Z)"
)
_BLANK = lazy(_BLANK_LINES)


def early_end(passage: str, start: int) -> int | None:
    """Return the end of the item, or of the paragraph of a quote, that begins at `start`.

    A long list or quote can be parted there without a blank line, and reads the same in parts.
    """
    if passage[start].isalnum() and not _BULLET.match(passage, start):
        return None
    found = _QUOTE.match(passage, start) or _ITEM.match(passage, start)
    return found.end() if found and not _BLANK.match(passage, found.end()) else None


class BatchShapes:
    """The shapes that have been shown to hold, for each state of the parser."""

    def __init__(self) -> None:
        self._known: dict[Hashable, list[BatchShape]] = {}

    def learn(self, state: Hashable, lines: Sequence[SourceLine], first: Block) -> None:
        """Take note of a run that began with `first`, and left `state` unchanged."""
        if not (isinstance(first, Paragraph) and first.batchable and first.lines[0].lead.isascii()):
            return
        prefix, after = first.lines[0].lead, {line.raw for line in lines[len(first.lines) :]}
        adjoining = bool(_BULLET.fullmatch(prefix))
        separator = after.pop() if after else ""
        # Outside a quote, only an empty line or the next item is sure to end a paragraph.
        if after or separator.strip() not in ("", first.rest_prefix.strip()):
            return
        shape = BatchShape(prefix, first.rest_prefix, separator, adjoining, first.markup.breaking)
        known = self._known.setdefault(state, [])
        if shape not in known and (adjoining or len(lines) > len(first.lines)):
            known.insert(0, shape)
            del known[_MOST_SHAPES:]

    def under(self, state: Hashable) -> Sequence[BatchShape]:
        """Return the latest few that hold in `state`."""
        return self._known.get(state, ())


def _needs_the_parser(target: Target, is_wrapped: bool, numbers: tuple[int, ...]) -> bool:
    stats = Statistics(*numbers)
    if stats.ends and not is_wrapped:  # the parser takes note of the first such paragraph
        return True
    if introduces(stats) or could_have_a_form(stats) or could_be_set_in_parts(stats, target):
        return True
    return any(rule.looks(stats) for rule in RULES if rule.looks)


# The kernel remembers its answer for a first word, and so need not try the rules on most.
_OPENS = lazy(f"{markers.TASK_BOX.pattern}|{OPENS_ANY.pattern}|{TWO_SPEAKERS.pattern}")
_ODD_WORD = word_predicate(FIRST_WORD)
_KNOWN_TRAITS = bytearray(0x10000)


@lru_cache(maxsize=8)
def fallback_checks(target: Target, is_wrapped: bool) -> FallbackChecks:
    """Return what sends a paragraph back to the parser."""
    odd_statistics = cached_predicate(partial(_needs_the_parser, target, is_wrapped))
    return FallbackChecks(_OPENS, _ODD_WORD, odd_statistics, _KNOWN_TRAITS, traits)
