"""The syntax of plain text: mail, comments, licences and help."""

from collections.abc import Iterator

from justly.characters.cells import Ruler
from justly.document import code, containers, markers, regions, tables
from justly.document.blocks import Block, Verbatim, paragraph, verbatim
from justly.document.extents import Extent, Head, Kind, Run, is_indented, is_option
from justly.document.lines import Line, runs
from justly.errors import at_line
from justly.limits import MAX_DEPTH

_LONGEST_HEADING = 20  # words; more text than this above a rule is a paragraph

# An unindented, singly spaced paragraph is prose unless this matches at one of the places that
# the kernel asks about (see `set_prose` in its stub).
HAZARD = (
    rf"(?<![^ \n])(?:{markers.RESERVED.pattern}|{regions.DIFF})|{code.HINT}"
    r"|(?<![^\n])(?:-|[\w-]++:.*+\n[\w-]++:)|(?<!\w[.!?]) | {3}|@|:(?=[\r\n])\s*+(?:\Z|(?<=[ \t]))"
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

    def skip(self) -> None:
        self._stars.at_top = False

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
        head = run.head(line)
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
        elif containers.standard_marker(head.line.text):
            yield from self._container(run, head.line, containers.standard_marker)
        elif self._is_fixed(run, head):
            self._examples.follow_directive(line)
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
        bare_option = is_option(line) and is_indented(line) and not tables.has_wide_gap(line)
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
            count = self._examples.follow_code(run.lines, run.start) if plain else 0
            return verbatim(run.take(max(count, len(lines))))
        example = plain and self._examples.is_example(lines, adjoins=run.previous is not None)
        if example or self._is_laid_out(run, extent):
            return verbatim(run.take(len(lines), head))
        if head.kind is not Kind.ENTRY:
            self._examples.follow_prose(lines)
        reads_back = run.proofreader(extent)
        if self._stars.doubtful and len(lines) > 1:
            reads_back = _still_hangs
        run.take(len(lines), head)
        return paragraph(lines, rest_prefix)._replace(avoid=run.reserved, reads_back=reads_back)

    def _is_laid_out(self, run: Run, extent: Extent) -> bool:
        """Say whether what has a paragraph's shape is a heading, a table or a list of fields."""
        head, lines, _ = extent
        below = run.ahead(len(lines))
        if below and regions.is_underline(below) and _word_count(lines) <= _LONGEST_HEADING:
            return True
        if len(lines) > 1:
            return all(map(regions.is_field, lines)) or tables.is_table(lines, self._ruler)
        if head.kind is Kind.ENTRY:
            return tables.has_cells(head.line, self._ruler) or head.line.text.startswith(("|", "#"))
        return tables.is_table(lines, self._ruler) or any(
            neighbour and tables.is_row_beside(head.line, neighbour, self._ruler)
            for neighbour in (None if run.previous is None else run.ahead(-1), below)
        )


def _word_count(lines: list[Line]) -> int:
    return sum(len(line.text.split()) for line in lines)


def _still_hangs(result: list[str]) -> bool:
    return len(result) > 1
