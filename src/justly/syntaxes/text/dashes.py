"""Hyphens that were typed for the dash of a dialogue, as in "-- Out, -- he said."

Otherwise a line that opens with `-` is an item, and one that opens with `--` is a comment.
"""

from collections.abc import Sequence

from justly.document.lines import SourceLine
from justly.patterns import lazy
from justly.syntaxes.text import markers
from justly.syntaxes.text.wording import closes, first_letter, is_wordy

_DASH = lazy(r"--?(?= ++\S)")
_NARRATOR = lazy(r"[,!?….] *+--?\s++(?P<letter>\w)")
_NEARLY_ALL = 0.75  # of speeches are whole sentences; the lines of a comment are not


def doubles_speak(lines: Sequence[SourceLine]) -> bool:
    """Say whether `--` opens speeches: a narrator breaks in, or prose with no marker follows."""
    speeches = _speeches(lines, "-- ")
    whole = list(filter(_is_sentences, speeches))
    if any(map(_is_narrated, whole)):
        return True
    return len(whole) >= _NEARLY_ALL * len(speeches) and any("\n" in speech for speech in whole)


def singles_speak(lines: Sequence[SourceLine]) -> bool:
    """Say whether `-` opens speeches: a narrator breaks in, and not every line is in an item."""
    if not any(_is_narrated(speech) and _is_sentences(speech) for speech in _speeches(lines, "- ")):
        return False
    flush = min(line.column for line in lines if line.text.startswith("- "))
    return any(line.column <= flush and not line.text.startswith("- ") for line in lines)


def with_real_dashes(lines: list[SourceLine], dashes: Sequence[str]) -> list[SourceLine]:
    """Return the lines as the rules should see them. What is set is still what was typed."""
    shown = []
    for line, below in zip(lines, [*lines[1:], lines[-1]], strict=True):
        number = markers.ENUMERATOR.match(line.text)  # as of a footnote
        dash = _DASH.match(line.text, number.end() + 1 if number else 0)
        is_item = line.text.startswith("- ") and below.column == line.column + len("- ")
        if dash and dash[0] in dashes and not is_item:
            line = line._replace(text=line.text.replace(dash[0], "—" * len(dash[0]), 1))
        shown.append(line)
    return shown


def _speeches(lines: Sequence[SourceLine], dash: str) -> list[str]:
    """Return the text from each line that opens with such a dash to the next."""
    speeches, above = list[list[str]](), ""
    for line in lines:
        text = line.text.lstrip(" \t")
        # A wrapper may have put a dash from the middle of a speech at the start of a line.
        if text.startswith(dash) and (not speeches or closes(above) or above.startswith(dash)):
            speeches.append([text.removeprefix(dash).lstrip(" ")])
        elif speeches and text:
            speeches[-1].append(text)
        above = text
    return ["\n".join(speech) for speech in speeches]


def _is_sentences(speech: str) -> bool:
    if first_letter(speech).islower() or not closes(speech):
        return False
    return is_wordy(speech.replace(" -- ", " ").replace(" - ", " "))


def _is_narrated(speech: str) -> bool:
    return any(found["letter"].islower() for found in _NARRATOR.finditer(speech))
