"""What no other rule claims: a paragraph to set."""

from justly.document.blocks import paragraph
from justly.document.text import markers
from justly.document.text.context import Context, Match
from justly.document.text.extents import proofreader
from justly.document.text.heads import Kind
from justly.document.text.survey import Survey


def unsure(context: Context) -> Match | None:
    """Leave an entry that has prose hard against it."""
    return context.leave_paragraph() if context.extent.head.kind is Kind.UNSURE else None


def introduces(survey: Survey) -> bool:
    """Say whether a paragraph ends in a colon that could bear on what follows."""
    return chr(survey.last) == ":" and not survey.followed


def prose(context: Context) -> Match:
    """Return the paragraph here."""
    run, (head, lines, rest_prefix) = context.run, context.extent
    comment = run.reading.comment
    reads_back = proofreader(run, context.start, context.memory.previous, context.extent)
    if run.stars_only_hang and len(lines) > 1:
        reads_back = _still_hangs
    breaking = markers.BREAKING_IN_COMMENTS if comment else markers.BREAKING
    # In a comment, under a colon and after Python's prompt, rules without cues look at the words.
    typical = not (comment or context.memory.example or ">>>" in lines[0].lead)
    block = paragraph(lines, rest_prefix, breaking)._replace(
        reads_back=reads_back,
        typical=typical and head.kind is not Kind.ENTRY and rest_prefix == lines[0].hang,
    )
    return context.leave_paragraph()._replace(paragraph=block)


def _still_hangs(result: list[str]) -> bool:
    return len(result) > 1
