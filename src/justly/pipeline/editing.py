"""Turning each block of a document into the edit that replaces it.

A step is given the edit above it, from which it takes any colour that is still open, and changes
nothing. So a paragraph can be set on trial, and the result thrown away.
"""

from collections.abc import Iterable
from contextlib import suppress

from justly.characters.escapes import ESC, trimmed, visible
from justly.characters.scripts import is_unspaced
from justly.characters.styles import UNSTYLED, StyleTracker
from justly.document import prose
from justly.document.blocks import Batch, Block, Doubtful, Edit, Paragraph, Replaced, Verbatim
from justly.document.lines import split_lines
from justly.document.parts import prose_parts
from justly.document.stretches import Stretch, stretches
from justly.errors import WordTooLongError
from justly.languages import LANGUAGES
from justly.options import Options, Shortcut, can_take, widest
from justly.paragraph.engine import Engine, Rooms
from justly.paragraph.words import release
from justly.pipeline.engines import Engines
from justly.pipeline.links_and_sentences import Breaker
from justly.pipeline.rereading import as_set, lines_of, reads_back, result_of, settled

_FEW_LINES = 8  # that are left as they are, rather than lose a line end to a second reading
_TAIL = " \u2060"  # makes the last line wider, and cannot start one: it is a word joiner

_NO_ROOM = "its indentation leaves no room; raise the width"
_WOULD_CHANGE = "wrapped, it would be read as something else; reword it, or break it by hand"
_WOULD_MERGE = "wrapped, it would run into the next line; end it with a stop or a blank line"


class Editor:
    """Edits the blocks of one document, in order."""

    def __init__(self, options: Options, engine: Engine) -> None:
        self.engine, self.engines = engine, Engines(options, engine)
        self._options = options
        self.width = widest(options)
        self._last = Edit(Verbatim(""), "")
        self._is_strict = LANGUAGES[options["syntax"]].strict
        self._flush_left = {options["align"], options["last_line"]} <= {"justify", "left"}
        self._shows_ends = options["align"] == "justify" and not options["max_gap"]
        self._shows_ends &= options["last_line"] == "left"
        self.keeps_short_lines = self._flush_left and can_take(Shortcut.SHORT_LINES, options)

    @property
    def is_styled(self) -> bool:
        """Whether the blocks so far have left a colour or a link open."""
        return self._last.style is not UNSTYLED

    def edits(self, block: Block) -> list[Edit]:
        """Return the edits of the next block: one for each of its parts."""
        if isinstance(block, Batch):
            edits = [Edit(block, block.result)]
        elif isinstance(block, Doubtful):
            edits = self._settled(block)
        else:
            edits = self._edit_each([block])
        if edits:
            self._last = edits[-1]
        return edits

    def is_set(self, paragraph: Paragraph) -> bool:
        """Say whether a paragraph of plain text, without colours, is as it would be set."""
        rooms = self.rooms(paragraph.lines[0].lead, paragraph.rest_prefix)
        if min(rooms) < 1:
            return False
        try:
            lines = self._break(stretches(paragraph, keep_all=False)[0], rooms, StyleTracker())
        except WordTooLongError:
            return False
        return lines == [line.raw for line in paragraph.lines]

    def rooms(self, first_prefix: str, rest_prefix: str) -> Rooms:
        """Return the columns that are left after each prefix."""
        width, advance = self.width, self.engine.ruler.advance
        return width - advance(0, first_prefix), width - advance(0, rest_prefix)

    def _edit_each(self, blocks: Iterable[Block]) -> list[Edit]:
        edits = [self._last]
        for block in blocks:
            if isinstance(block, Paragraph):
                edits += self._set_paragraph(block, edits[-1])
            elif isinstance(block, Replaced):
                edits.append(Edit(block, block.result, "", edits[-1].style))
            elif isinstance(block, Verbatim) and block.source:
                edits.append(_left_alone(block, edits[-1]))
        return edits[1:]

    def _settled(self, doubtful: Doubtful) -> list[Edit]:
        """Edit some blocks so that a second run would change nothing."""
        edits = self._edit_each(doubtful.blocks)
        if self._options["lines"] or not any(map(_moves_text, edits)):
            return edits

        def set_again(text: str) -> str:
            first, *rest = doubtful.lines
            lines = lines_of(text, first, rest[-1].lead if rest else first.hang, self.engine.ruler)
            return result_of(self._edit_each(doubtful.read_again(lines)))

        once = result_of(edits)
        if (result := settled(once, set_again)) == once:
            return edits
        whole = Paragraph(doubtful.lines)
        changed = sum(len(edit.before.splitlines()) for edit in edits if _moves_text(edit))
        is_too_wide = self._is_too_wide(whole)
        is_small = changed <= _FEW_LINES and not is_too_wide
        loses_an_end = result and len(result.splitlines()) < len(once.splitlines())
        # In a source file, only prose that runs on and is too wide is worth a second reading.
        runs_on = any(line.text.lstrip()[:1].islower() for line in doubtful.lines[1:])
        is_a_risk = self._is_strict and not (runs_on and is_too_wide)
        if result is None or is_a_risk or (is_small and loses_an_end):
            return [_left_alone(whole, self._last, _WOULD_MERGE)]
        reason = next((edit.reason for edit in edits if edit.reason), "")  # for what stays too wide
        return [Edit(whole, result, reason, edits[-1].style)]

    def _set_paragraph(self, paragraph: Paragraph, above: Edit) -> list[Edit]:
        """Find the parts of a paragraph, set them, and make sure that a second run would agree."""
        if self.keeps_short_lines and self._is_one_short_line(paragraph, above):
            return [_left_alone(paragraph, above)]
        if paragraph.reason or not paragraph.markup.rendered:
            return self._set_parts([paragraph], above)
        parts, edits = self._set_prose(paragraph, above)
        if len(parts) > 1 and any(edit.changed for edit in edits):
            _, again = self._set_prose(as_set(paragraph, edits, self.engine.ruler), above)
            if any(map(_moves_text, again)):
                return [_left_alone(paragraph, above, _WOULD_MERGE)]
        return edits

    def _set_prose(self, paragraph: Paragraph, above: Edit) -> tuple[list[Paragraph], list[Edit]]:
        """Part a paragraph by the prose tests, and set what is prose. Return the parts too."""
        whole = None
        with suppress(WordTooLongError):  # the word may be in a part that stays
            whole = self._set_parts([paragraph], above)
            if not any(edit.reason or edit.changed for edit in whole):
                return [paragraph], whole  # what was set as one paragraph stays as it is
        parts = prose_parts(paragraph, self.engine.ruler, self.width, self._options["join_all"])
        if whole and parts == [paragraph]:
            return parts, whole
        return parts, self._set_parts(parts, above)

    def _set_parts(self, parts: list[Paragraph], above: Edit) -> list[Edit]:
        edits = []
        for part in parts:
            if part.reason:
                above = _left_alone(part, above, part.reason)
                edits.append(above)
                continue
            for stretch in stretches(part, self._options["split_only"]):
                above = self._set_stretch(stretch, above)
                edits.append(above)
        return edits

    def _set_stretch(self, stretch: Stretch, above: Edit) -> Edit:
        """Break the text into lines, check them, and put the prefixes back on."""
        paragraph = stretch.paragraph
        first, rest_prefix = paragraph.lines[0], _rest_prefix(paragraph)
        lead = first.lead if paragraph.indent is None else paragraph.indent
        rooms = self.rooms(first.hang if paragraph.closer else lead, rest_prefix)
        if min(rooms) < 1:
            return _left_alone(paragraph, above, _NO_ROOM)
        if not self.is_wanted(paragraph):
            return _left_alone(paragraph, above)
        styles = StyleTracker(above.style)
        lines = self._lines(stretch, rooms, styles)
        line_end = first.end.removeprefix(paragraph.closer) or _last_line_end(above.after)
        body = (line_end + rest_prefix).join(lines)
        after = lead + body + stretch.ending
        if paragraph.closer and self._opens_out(after, lines, rooms):
            after = _opened_out(paragraph, body, line_end)
        if ESC in rest_prefix and _differs_only_in_its_prefixes(paragraph, lines, after):
            after = paragraph.source
        is_checked = paragraph.checks and self._flush_left and after != paragraph.source
        if not lines or (is_checked and not reads_back(paragraph, lines)):
            return _left_alone(paragraph, above, _WOULD_CHANGE)
        return Edit(paragraph, after, "", styles.style)

    def _lines(self, stretch: Stretch, rooms: Rooms, styles: StyleTracker) -> list[str]:
        """Return the new lines without their prefixes, or none if the text cannot be set."""
        try:
            return self._with_an_end_that_shows(stretch, rooms, styles)
        except WordTooLongError as error:
            raise _with_its_line(error, stretch) from None

    def _with_an_end_that_shows(
        self, stretch: Stretch, rooms: Rooms, styles: StyleTracker
    ) -> list[str]:
        """Send the last word down, if a full last line would run into the next paragraph."""
        open_above, lines = styles.style, self._break(stretch, rooms, styles)
        if not (self._shows_ends and stretch.paragraph.abuts and lines):
            return lines
        last = visible(lines[-1]).rstrip(" ")
        is_full = self.engine.ruler.width(last) == rooms[len(lines) > 1]
        if not (is_full and (" " in last or is_unspaced(last[-1]))):
            return lines
        styles.style = open_above
        *lines, last = self._break(stretch._replace(text=stretch.text + _TAIL), rooms, styles)
        before, _, after = last.rpartition(_TAIL[-1])  # an escape may part it from its space
        padding = " " * self.engine.ruler.width(_TAIL) if self._options["pad"] else ""
        return [*lines, trimmed(before) + after + padding]

    def _break(self, stretch: Stretch, rooms: Rooms, styles: StyleTracker) -> list[str]:
        """Use only the surest hyphens, if the result would not show that it is hyphenated."""
        open_above, engines = styles.style, self.engines
        lines = self._break_with(engines.of(stretch.paragraph), stretch, rooms, styles)
        if not (engines.undoes_hyphens and engines.may_not_be_undone(lines)):
            return lines
        styles.style = open_above
        return self._break_with(engines.of(stretch.paragraph, "any"), stretch, rooms, styles)

    def _break_with(
        self, engine: Engine, stretch: Stretch, rooms: Rooms, styles: StyleTracker
    ) -> list[str]:
        paragraph, options = stretch.paragraph, self._options
        markup, first = paragraph.markup, paragraph.lines[0]
        breaking = markup.breaking if markup.any_words else prose.guarded(markup.breaking)
        is_styled = not self._is_strict and (
            styles.style is not UNSTYLED or ESC in paragraph.source
        )
        open_above = styles.style

        def set_text(text: str, rooms: Rooms, is_first: bool) -> list[str]:
            if not is_styled:
                return engine.set_text(text, rooms, breaking)
            if is_first:  # the breaker may be starting again
                styles.style = open_above
            prefix = first.lead if is_first else ""
            return engine.set_styled(text, rooms, breaking, styles, prefix)

        breaker = Breaker(stretch, self.engine.ruler, options["keep_links"], set_text)
        if not options["sentences"] or paragraph.is_verse:
            return breaker.lines(rooms, gaps=[])
        starts = prose.guarded(markup.breaking, signs_only=True) if markup.rendered else breaking
        gaps = breaker.sentence_gaps(starts.no_line_start)
        if options["split_only"] and not gaps and self._needs_no_split(paragraph):
            return [first.raw.rstrip(" \t") if markup.rendered else first.raw]
        return breaker.lines(rooms, gaps)

    def _is_one_short_line(self, paragraph: Paragraph, above: Edit) -> bool:
        """Say whether a paragraph plainly needs nothing, as many items and labels do."""
        if len(paragraph.lines) > 1 or above.style is not UNSTYLED:
            return False
        line = paragraph.lines[0]
        whole = line.lead + line.raw + paragraph.closer
        fits = (
            whole.isprintable() and self.engine.ruler.width(whole) + paragraph.abuts <= self.width
        )
        return fits and line.raw == " ".join(line.raw.split())

    def is_wanted(self, paragraph: Paragraph) -> bool:
        """Say whether the options ask for this paragraph to be set."""
        options, lines = self._options, paragraph.lines
        chosen = options["lines"]
        if chosen and (lines[-1].number < chosen[0] or lines[0].number > chosen[1]):
            return False
        if options["long_only"] or (paragraph.long_only and not options["join_all"]):
            return self._is_too_wide(paragraph)
        if options["split_only"] and not options["sentences"]:
            return not self._needs_no_split(paragraph)
        return True

    def _is_too_wide(self, paragraph: Paragraph) -> bool:
        lines = (line.lead + line.text + paragraph.closer for line in paragraph.lines)
        return any(self.engine.ruler.advance(0, line) > self.width for line in lines)

    def _needs_no_split(self, paragraph: Paragraph) -> bool:
        """Say whether a line is already set. Setting it again would undo its justification."""
        used = self.engine.ruler.advance(0, paragraph.source.rstrip("\r\n"))
        if used == self.width:
            return True
        return used < self.width and self._flush_left and not self._options["pad"]

    def _opens_out(self, comment: str, lines: list[str], rooms: Rooms) -> bool:
        """Say whether `/** text */` needs its marks on lines of their own, and gains by that."""
        if len(lines) > 1:
            return True
        advance = self.engine.ruler.advance
        return advance(0, comment.rstrip()) > self.width and advance(0, "".join(lines)) <= rooms[0]


def _moves_text(edit: Edit) -> bool:
    """Say whether an edit does more than close and reopen colours."""
    return edit.changed and visible(edit.before) != visible(edit.after)


def _left_alone(block: Paragraph | Verbatim, above: Edit, reason: str = "") -> Edit:
    """Return a block as it is, but for reopening a colour that was closed at the end of a line."""
    if above.style is UNSTYLED:
        return Edit(block, block.source, reason)
    styles, lines = StyleTracker(above.style), []
    for line in split_lines(block.source, 1):
        if styles.style is UNSTYLED:
            lines.append(line.source)
        elif line.text:
            lines.append(styles.seal(line.raw) + line.end)
        else:
            styles.style = styles.style.after(line.raw)
            lines.append(line.source)
    return Edit(block, "".join(lines), reason, styles.style)


def _rest_prefix(paragraph: Paragraph) -> str:
    """A colour that the prefix leaves open is the text's, and is reopened with the text."""
    prefix = paragraph.rest_prefix
    if ESC in prefix and UNSTYLED.after(prefix) != UNSTYLED:
        return visible(prefix)
    return prefix


def _differs_only_in_its_prefixes(paragraph: Paragraph, lines: list[str], after: str) -> bool:
    """Say whether setting would only give every line the colours of one line's prefix."""
    is_same_text = lines == [line.raw for line in paragraph.lines]
    return is_same_text and visible(after) == visible(paragraph.source)


def _opened_out(comment: Paragraph, body: str, line_end: str) -> str:
    """Return a comment of one line with its `/**` above the text, and its `*/` below."""
    line = comment.lines[0]
    opener, closer = line.lead.rstrip(), line.hang.rstrip() + "/"
    return line_end.join([opener, line.hang + body, closer]) + line.end.removeprefix(comment.closer)


def _last_line_end(text: str) -> str:
    """Return the kind of line end with which `text` ends, for a last line that has none."""
    if text.endswith("\r\n"):
        return "\r\n"
    return "\r" if text.endswith("\r") else "\n"


def _with_its_line(error: WordTooLongError, stretch: Stretch) -> WordTooLongError:
    word, text = release(error.word), visible(stretch.text)
    start = text.find(word)
    if start < 0:  # it is a span of several words, with a line end among them
        start = max(text.find(word.partition(" ")[0]), 0)
    located = WordTooLongError(word, error.position, error.width)
    located.line = stretch.paragraph.lines[0].number + text.count("\n", 0, start)
    return located
