"""Setting the paragraphs of one document, each in its place."""

from contextlib import suppress

from justly.characters.escapes import ESC, has_escapes, visible
from justly.characters.styles import UNSTYLED, StyleTracker
from justly.document import prose
from justly.document.blocks import Edit, Paragraph, Verbatim
from justly.document.lines import SourceLine, split_lines
from justly.document.parts import prose_parts
from justly.document.stretches import Stretch, stretches
from justly.errors import WordTooLongError
from justly.languages import LANGUAGES
from justly.options import Options, changed, widest
from justly.paragraph.engine import Engine, Rooms
from justly.paragraph.words import release
from justly.pipeline.links_and_sentences import Breaker

_AUTHORED = "its lines end early, as in verse or an address; to join them, pass --join-all"
_WOULD_CHANGE = "wrapped, it would be read as something else; reword it, or break it by hand"
_WOULD_MERGE = "wrapped, it would run into the next line; end it with a stop or a blank line"


class Editor:
    """Gives the edits of each paragraph in turn, and follows colours from one to the next."""

    def __init__(self, options: Options, engine: Engine) -> None:
        self.engine = engine
        self.above = ""  # the last text written, whose line end a last line may need
        self._options = options
        self._width = widest(options)
        self._styles = StyleTracker()
        harmless = {
            "align",
            "hyphenate",
            "join_all",
            "keep_links",
            "long_only",
            "optimal",
            "syntax",
        }
        self._short_lines_stay = options["align"] in ("justify", "left") and harmless.issuperset(
            changed(options)
        )
        self._restyles = not LANGUAGES[options["syntax"]].strict
        self._flush_left = {options["align"], options["last_line"]} <= {"justify", "left"}

    @property
    def is_styled(self) -> bool:
        """Whether an earlier paragraph has left a colour or a link open."""
        return self._styles.style is not UNSTYLED

    def is_set(self, paragraph: Paragraph) -> bool:
        """Say whether a paragraph of plain text, without colours, is as it would be set."""
        rooms = self.rooms(paragraph.lines[0].lead, paragraph.rest_prefix)
        if min(rooms) < 1:
            return False
        try:
            lines = self._break(stretches(paragraph, keep_all=False)[0], rooms)
        except WordTooLongError:
            return False
        return lines == [line.raw for line in paragraph.lines]

    def rooms(self, first_prefix: str, rest_prefix: str) -> Rooms:
        """Return the columns that are left after each prefix."""
        width, advance = self._width, self.engine.ruler.advance
        return width - advance(0, first_prefix), width - advance(0, rest_prefix)

    def edits(self, paragraph: Paragraph) -> list[Edit]:
        """Return an edit for each part of a paragraph."""
        if self._short_lines_stay and self._is_one_short_line(paragraph):
            return [self.leave(paragraph)]
        if paragraph.reason or paragraph.markup.any_words:
            return self._set_each(paragraph)
        return self._tested(paragraph)

    def leave(self, block: Paragraph | Verbatim, reason: str = "") -> Edit:
        """Return a block as it is, but for a style that an earlier paragraph left open."""
        self.above = text = block.source
        if not self.is_styled:
            return Edit(block, text, reason)
        lines = []
        for line in split_lines(text, 1):
            if line.text and self.is_styled:
                lines.append(self._styles.seal(line.raw) + line.end)
                continue
            if self.is_styled:
                self._styles.style = self._styles.style.after(line.raw)
            lines.append(line.source)
        return Edit(block, "".join(lines), reason)

    def _is_one_short_line(self, paragraph: Paragraph) -> bool:
        """Say whether a paragraph plainly needs nothing, as many items and labels do."""
        line = paragraph.lines[0]
        whole = line.lead + line.raw + paragraph.closer
        is_simple = len(paragraph.lines) == 1 and whole.isascii() and whole.isprintable()
        return (
            is_simple
            and len(whole) <= self._width
            and line.raw == " ".join(line.raw.split())
            and not self.is_styled
        )

    def _tested(self, paragraph: Paragraph, check: bool = True) -> list[Edit]:
        """Set the parts of a paragraph that read as prose."""
        style = self._styles.style
        whole = None
        with suppress(WordTooLongError):  # the word may be in a part that stays
            whole = self._set_each(paragraph)
            if not any(edit.reason or edit.changed for edit in whole):
                return whole  # so whatever was set as one paragraph stays as it is
        parts = prose_parts(paragraph, self.engine.ruler, self._width, self._options["join_all"])
        if whole and parts == [paragraph]:
            return whole
        self._styles.style = style
        edits = [edit for part in parts for edit in self._set_each(part)]
        if check and len(parts) > 1 and any(edit.changed for edit in edits):
            self._styles.style = style
            again = paragraph._replace(lines=self._as_set(edits), reads_back=None)
            if any(edit.changed for edit in self._tested(again, check=False)):
                self._styles.style = style
                return [self.leave(paragraph, _WOULD_MERGE)]
        return edits

    def _as_set(self, edits: list[Edit]) -> list[SourceLine]:
        """Return the lines of the result, each past its prefix."""
        lines: list[SourceLine] = []
        for edit in edits:
            assert isinstance(edit.block, Paragraph)
            first, rest = edit.block.lines[0], edit.block.rest_prefix
            if not edit.changed:
                lines += edit.block.lines
                continue
            as_text = any(has_escapes(line.text) for line in edit.block.lines)  # as in Markdown
            for line in split_lines(edit.after, first.number):
                line = line._replace(text=line.raw.rstrip(" \t")) if as_text else line
                prefix = visible(first.lead if line.number == first.number else rest)
                line = line.advance(len(prefix), self.engine.ruler)
                lines.append(
                    line._replace(hang=first.hang) if line.number == first.number else line
                )
        return lines

    def _set_each(self, paragraph: Paragraph) -> list[Edit]:
        if paragraph.reason:
            return [self.leave(paragraph, paragraph.reason)]
        return list(map(self._set, stretches(paragraph, self._options["split_only"])))

    def _set(self, stretch: Stretch) -> Edit:
        paragraph, closer = stretch.paragraph, stretch.paragraph.closer
        first, rest_prefix = paragraph.lines[0], paragraph.rest_prefix
        if ESC in rest_prefix and UNSTYLED.after(rest_prefix) != UNSTYLED:
            rest_prefix = visible(rest_prefix)  # the style is the text's, and is reopened there
        rooms = self.rooms(first.hang if closer else first.lead, rest_prefix)
        if min(rooms) < 1:
            return self.leave(paragraph, "its indentation leaves no room; raise the width")
        if not self._is_wanted(paragraph):
            return self.leave(paragraph, _AUTHORED * paragraph.authored)
        style, reads_back = self._styles.style, self._flush_left and paragraph.reads_back
        try:
            lines = self._lines(stretch, rooms)
        except WordTooLongError as error:
            word = release(error.word)
            located = WordTooLongError(word, error.position, error.width)
            located.line = first.number + _lines_before(word, stretch.text)
            raise located from None
        line_end = first.end.removeprefix(closer) or _last_line_end(self.above)
        after = first.lead + (line_end + rest_prefix).join(lines) + stretch.ending
        if closer and (len(lines) > 1 or self._opens_out(after, lines, rooms)):
            body, closing = (line_end + rest_prefix).join(lines), first.hang.rstrip() + "/"
            after = line_end.join([first.lead.rstrip(), first.hang + body, closing])
            after += first.end.removeprefix(closer)
        if not lines or (
            reads_back and after != paragraph.source and not reads_back(paragraph.lines, lines)
        ):
            self._styles.style = style
            return self.leave(paragraph, _AUTHORED if paragraph.authored else _WOULD_CHANGE)
        self.above = after
        return Edit(paragraph, after)

    def _opens_out(self, comment: str, lines: list[str], rooms: Rooms) -> bool:
        """Say whether a comment is too wide on one line, and its text alone is not."""
        advance = self.engine.ruler.advance
        return advance(0, comment.rstrip()) > self._width and advance(0, "".join(lines)) <= rooms[0]

    def _lines(self, stretch: Stretch, rooms: Rooms) -> list[str]:
        if not stretch.paragraph.authored:
            return self._break(stretch, rooms)
        texts = [text.rstrip(" \t") for text in stretch.text.split("\n")]  # which are only aligned
        whole = (stretch._replace(text=text, protected=[(0, len(text))]) for text in texts)
        each = [self._break(line, rooms) for line in whole]
        return [lines[0] for lines in each] if all(len(lines) == 1 for lines in each) else []

    def _break(self, stretch: Stretch, rooms: Rooms) -> list[str]:
        paragraph, options = stretch.paragraph, self._options
        markup, prefixes = paragraph.markup, iter([paragraph.lines[0].lead])
        breaking = markup.breaking if markup.any_words else prose.guarded(markup.breaking)
        is_styled = self._restyles and (self.is_styled or ESC in paragraph.source)

        def set_text(text: str, rooms: Rooms) -> list[str]:
            if is_styled:
                return self.engine.set_styled(
                    text, rooms, breaking, self._styles, next(prefixes, "")
                )
            return self.engine.set_text(text, rooms, breaking)

        breaker, gaps = Breaker(stretch, self.engine.ruler, options["keep_links"], set_text), []
        if options["sentences"]:
            starts = (
                prose.guarded(markup.breaking, signs_only=True) if markup.rendered else breaking
            )
            gaps = breaker.sentence_gaps(starts.no_line_start)
        if (
            options["sentences"]
            and options["split_only"]
            and not gaps
            and self._needs_no_split(paragraph)
        ):
            return [
                paragraph.lines[0].raw.rstrip(" \t") if markup.rendered else paragraph.lines[0].raw
            ]
        return breaker.lines(rooms, gaps)

    def _is_wanted(self, paragraph: Paragraph) -> bool:
        options, advance = self._options, self.engine.ruler.advance
        if paragraph.authored and self._flush_left and not options["pad"]:
            return False
        chosen, lines = options["lines"], paragraph.lines
        if chosen and (lines[-1].number < chosen[0] or lines[0].number > chosen[1]):
            return False
        if options["long_only"] or (paragraph.long_only and not options["join_all"]):
            return (
                max(advance(0, line.lead + line.text + paragraph.closer) for line in lines)
                > self._width
            )
        return not (
            options["split_only"] and not options["sentences"] and self._needs_no_split(paragraph)
        )

    def _needs_no_split(self, paragraph: Paragraph) -> bool:
        """Say whether a line is already set. Setting it again would undo its justification."""
        used = self.engine.ruler.advance(0, paragraph.source.rstrip("\r\n"))
        if used == self._width:
            return True
        return used < self._width and self._flush_left and not self._options["pad"]


def _last_line_end(text: str) -> str:
    return "\r\n" if text.endswith("\r\n") else "\r" if text.endswith("\r") else "\n"


def _lines_before(piece: str, text: str) -> int:
    text = visible(text)
    start = text.find(piece)
    return text.count("\n", 0, start if start >= 0 else max(text.find(piece.split(" ")[0]), 0))
