"""The syntax of plain text: mail, comments, licences and help."""

import re
from collections.abc import Iterator

from justly.characters.cells import Ruler
from justly.document import code, containers, markers, regions, tables
from justly.document.blocks import Block, Verbatim, paragraph, verbatim
from justly.document.extents import Extent, Run
from justly.document.heads import Head, Kind, head_of, is_indented, is_option, past_term
from justly.document.lines import Line, runs
from justly.errors import at_line
from justly.limits import MAX_DEPTH

_LONGEST_HEADING = 20  # words; more text than this above a rule is a paragraph

# An unindented, singly spaced paragraph is prose unless this matches at one of the places that
# the kernel asks about (see `set_prose` in its stub).
HAZARD = "|".join(
    [
        rf"(?<![^ \r\n])(?:{markers.NO_LINE_START.pattern}|{regions.DIFF})",
        code.HINT,
        r"(?<![^\r\n])(?:-|[\w-]++:.*+\n[\w-]++:)",  # an option, or a list of fields
        r"(?<!\w[.!?]) | {3}",  # a run of spaces, but for two after a sentence
        r":(?=[\r\n])\s*+(?:\Z|(?<=[ \t]))",  # a colon that may introduce an example
        "@",  # a prompt, a decorator or the first line of a mailbox
    ]
)


class TextParser:
    """Reads plain text. The inside of a quote or a comment goes to a parser of its own."""

    def __init__(self, ruler: Ruler, split_only: bool, comment: bool, depth: int) -> None:
        self._ruler = ruler
        self._split_only = split_only
        self._comment = comment
        self._depth = depth
        self._region: regions.Region | None = None
        self._stars = containers.Stars(at_top=depth == 0)
        self._examples = code.Examples()

    def at_rest(self) -> bool:
        return not (self._region or self._examples.expected or self._stars.opened)

    def skip(self) -> re.Pattern[str]:
        self._stars.at_top = False
        return markers.NO_LINE_START

    def feed(self, lines: list[Line]) -> Iterator[Block]:
        for group in runs([line.unindented(self._ruler) for line in lines], self._split_only):
            run = Run(group, self._ruler, self._comment)
            self._stars.survey(group)
            while line := run.ahead(0):
                if self._region or not line.text:
                    yield self._rest_of_region(run)
                else:
                    yield from self._blocks(run, line)
                    self._stars.at_top = False

    def _rest_of_region(self, run: Run) -> Verbatim:
        for index in range(run.start, len(run.lines)):
            if self._region and self._region.ends_at(run.lines[index]):
                count, self._region = index - run.start + self._region.inclusive, None
                return verbatim(run.take(count))
        return verbatim(run.take(len(run.lines) - run.start))

    def _blocks(self, run: Run, line: Line) -> Iterator[Block]:
        """Yield the blocks that `line`, the next of the run, begins."""
        starred = self._stars.continues_comment(line)
        self._stars.opened = starred or (line.text.startswith("/*") and "*/" not in line.text)
        head = head_of(line, self._ruler)
        if self._examples.is_literal(line):
            yield verbatim(run.take(1))
        elif region := self._region_opened(run, head):
            self._region = region
            yield verbatim(run.take(1))
        elif height := regions.box_height(run.lines, run.start):
            self._stars.opened = starred
            yield verbatim(run.take(height))
        elif starred:
            yield from self._container(run, line, containers.star_marker)
        elif opener := containers.past_slash(line, run.ahead(1), self._ruler):
            yield from self._container(run, opener, containers.star_marker)
        elif containers.standard_marker(head.line.text):
            yield from self._container(run, head.line, containers.standard_marker)
        elif self._is_fixed(run, head):
            if is_option(line):
                self._examples.follow_list()
            self._examples.follow_fixed(line)
            yield verbatim(run.take(1))
        else:
            yield self._prose(run, run.extent(head))

    def _region_opened(self, run: Run, head: Head) -> regions.Region | None:
        if head.kind is not Kind.PLAIN and not head.line.text.startswith(("```", "~~~")):
            return None
        return regions.opened_by(head.line, run.ahead(1), under_text=run.previous is not None)

    def _is_fixed(self, run: Run, head: Head) -> bool:
        line = head.line
        if run.is_pinned(line) or markers.FIXED.match(line.text):
            return True
        if head.kind is not Kind.PLAIN:
            return False
        lone_marker = markers.BULLET.fullmatch(line.text) or markers.ENUMERATOR.fullmatch(line.text)
        bare_option = is_option(line) and is_indented(line) and not past_term(line, self._ruler)
        return bool(lone_marker) or bare_option

    def _container(self, run: Run, opener: Line, marker_of: containers.MarkerOf) -> Iterator[Block]:
        if self._depth >= MAX_DEPTH:
            raise at_line(
                opener.number,
                f"quotes and comments nest more than {MAX_DEPTH} deep; "
                "put 'justly: off' and 'justly: on' around them",
            )
        marker = marker_of(opener.text)
        lines = containers.inside(run.lines, run.start, opener, marker_of, self._ruler)
        whole = run.take(len(lines))
        if marker == ">>>" and opener.text[3:4] == " " and code.is_python(lines):
            after = run.ahead(0)
            self._region = None if after and after.text[0] == ">" else regions.UNTIL_BLANK
            yield verbatim(whole)
        else:
            comment = self._comment or marker[0] != ">"
            inner = TextParser(self._ruler, self._split_only, comment, self._depth + 1)
            yield from inner.feed(lines)

    def _prose(self, run: Run, extent: Extent) -> Block:
        head, lines, rest_prefix = extent
        plain = head.kind is Kind.PLAIN
        if head.kind is not Kind.ENTRY and code.is_code(lines):
            # A piece of a split line may look like code, and must not change how others are read.
            leads = plain and not self._split_only
            count = self._examples.follow_code(run.lines, run.start) if leads else 0
            return verbatim(run.take(max(count, len(lines))))
        example = plain and self._examples.is_example(lines, adjoins=run.previous is not None)
        if not plain:
            self._examples.follow_list()
        if head.kind is not Kind.ENTRY:
            self._examples.follow_prose(lines)
        if rows := self._rows(run, extent):
            return verbatim(run.take(rows, head))
        unsure = head.kind is Kind.UNSURE or code.is_script(lines)
        if example or unsure or _is_heading(lines, run.ahead(len(lines))):
            return verbatim(run.take(len(lines), head))
        reads_back = run.proofreader(extent)
        if self._stars.doubtful and len(lines) > 1:
            reads_back = _still_hangs
        run.take(len(lines), head)
        avoid = markers.NO_LINE_START_IN_COMMENTS if self._comment else markers.NO_LINE_START
        return paragraph(lines, rest_prefix)._replace(avoid=avoid, reads_back=reads_back)

    def _rows(self, run: Run, extent: Extent) -> int:
        """Return the lines in the table or list of fields here, or 0 if there is none."""
        head, lines, _ = extent
        ruler, count = self._ruler, len(lines)
        if head.kind is Kind.ENTRY and count == 1:
            return int(tables.has_cells(head.line, ruler) or head.line.text.startswith(("|", "#")))
        known = tables.is_table(lines, ruler) or (count > 1 and all(map(regions.is_field, lines)))
        if not known and count > 1:
            return 0
        # A column that is set flush right gives each row its own indentation.
        above = lines[-1]
        while (below := run.ahead(count)) and tables.is_row_beside(above, below, ruler):
            above, count, known = below, count + 1, True
        return count if known else 0


def _is_heading(lines: list[Line], below: Line | None) -> bool:
    if not below or not regions.is_underline(below):
        return False
    return sum(len(line.text.split()) for line in lines) <= _LONGEST_HEADING


def _still_hangs(result: list[str]) -> bool:
    return len(result) > 1
