"""The rules for the inside of a paragraph: where it may break, and what is kept whole."""

from collections.abc import Sequence

from justly.break_rules import never_starting
from justly.characters.escapes import ESC, blanked, visible
from justly.document.blocks import Hold, Markup, Spans, loosely_held
from justly.document.lines import SourceLine
from justly.document.syntax import ParseContext
from justly.syntaxes.text import directives, markers
from justly.syntaxes.text.lines import Line

_NO_LINE_START = f"{markers.NO_LINE_START}|{markers.RESERVED.pattern}"


def _code_spans(text: str) -> Spans:
    if "`" not in text:
        return []
    # They are found without the colours, which must neither make one nor hide one.
    shown = blanked(text, ESC)
    offsets: Sequence[int] = range(len(text))
    if ESC in shown:
        offsets = [at for at, char in enumerate(shown) if char != ESC]
    found = markers.CODE_SPAN.finditer(shown.replace(ESC, ""))
    return [((offsets[span.start()], offsets[span.end() - 1] + 1), Hold.LOOSE) for span in found]


def _spans_in_comments(text: str) -> Spans:
    spans = _code_spans(text)
    if "{@" not in text and "<" not in text:
        return spans
    tags = (tag.span() for tag in directives.INLINE_TAG.finditer(text))
    return loosely_held([*(span for span, _ in spans), *tags])


PLAIN = Markup(
    never_starting(_NO_LINE_START)._replace(lower_case=True),
    _code_spans,
    rendered=False,
    any_words=True,
)
# There, a line that started with "From " would begin a message.
IN_A_MAILBOX = PLAIN._replace(breaking=never_starting(rf"From(?!\S)|{_NO_LINE_START}"))
# In C, a backslash at the end of a line would swallow the next.
COMMENT = PLAIN._replace(
    breaking=never_starting(
        rf"{_NO_LINE_START}|(?<=\\\s)|{directives.DIRECTIVE}|{directives.TAG}"
    )._replace(phrases=True),
    spans=_spans_in_comments,
    any_words=False,
)


def markup_of(line: Line, context: ParseContext) -> Markup:
    """Return the rules for the paragraph that a line opens."""
    if context.comment or line.is_in_a_comment:
        return COMMENT
    return IN_A_MAILBOX if context.is_a_mailbox else PLAIN


def stays_prose(_: Sequence[SourceLine], result: list[str]) -> bool:
    """Say whether no line of a comment, once set, has come to look like code or a directive."""
    texts = (visible(line).strip(" ") for line in result)
    return not any(map(directives.is_fixed, filter(None, texts)))
