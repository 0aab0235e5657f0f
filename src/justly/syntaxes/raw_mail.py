"""Mail as programs store it, of which only the bodies that are plain text may be set.

Such a document begins with the envelope line of an mbox, or with a header that MIME or a server
wrote. Headers, boundaries, attachments, and what is encoded or signed stay as they are.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, groupby, islice
from operator import itemgetter

from justly.document.blocks import Block, Paragraph, source_of
from justly.document.lines import SourceLine
from justly.document.regions import REMEMBERED, Cut, Region
from justly.document.syntax import ParseContext, Reader
from justly.patterns import lazy
from justly.syntaxes.text import markers

_ENVELOPE = lazy(markers.ENVELOPE)
_FIELD = lazy(r"[!-9;-~]++:")
_ONLY_IN_RAW_MAIL = lazy(r"(?i)(?:Content-(?:Type|Transfer-Encoding)|MIME-Version|Received):")
_MUCH_DATA = lazy(r"(?:\S++\r?\n){1000}(?=\S)")  # as an attachment is encoded
_LONGEST_HEADER = 500  # lines
_AS_TYPED = ("", "7bit", "8bit")  # the transfer encodings that change nothing
_SEALED = ("multipart/signed", "multipart/encrypted")

_STRUCTURE = "it is a mail's header or boundary"
_NOT_TEXT = "it is a part of a mail that is encoded, flowed, signed or attached"


def read(reader: Reader, region: Region, context: ParseContext) -> Iterator[Block]:
    """Give `reader` each body that is plain text, or all of a document that is no such mail."""
    top = dropwhile(str.isspace, islice(region.lines_below(), _LONGEST_HEADER))
    first = next(top, "")
    is_a_mailbox = bool(_ENVELOPE.match(first))
    # Each line of a log may look like a field, and must not wait for the next.
    may_wait = not context.split_only or markers.OPENS_A_HEADER.match(first)
    if not (is_a_mailbox or _has_a_raw_header(chain([first], top if may_wait else ()))):
        yield from reader(region, context)
        return
    mail, within = _Mail(is_a_mailbox), context._replace(is_a_mailbox=is_a_mailbox)
    runs = region.runs(mail.cut)
    parts = ((why, [*lines]) for run in runs for why, lines in groupby(run, mail.reason))
    for reason, alike in groupby(parts, itemgetter(0)):
        if reason:
            yield from (Paragraph(lines, reason=reason) for _, lines in alike)
        else:
            yield from reader(_Body(map(itemgetter(1), alike), region, mail), within)


class _Body(Region):
    """One body, which is read as it arrives."""

    def __init__(self, runs: Iterator[list[SourceLine]], whole: Region, mail: "_Mail") -> None:
        self._runs, self._whole, self._mail, self._above = runs, whole, mail, ""

    def runs(self, cut: Cut | None = None) -> Iterator[list[SourceLine]]:
        self._mail.cut_text = cut
        for lines in self._runs:
            yield lines
            self._above = (self._above + source_of(lines))[-REMEMBERED:]

    def text_above(self) -> str:
        return self._above

    def lines_below(self) -> Iterator[str]:
        return self._whole.lines_below()


class _Mail:
    """Follows the headers, boundaries and bodies of a document from its top."""

    def __init__(self, is_a_mailbox: bool) -> None:
        self._is_a_mailbox = is_a_mailbox  # in which any line that starts with "From " is new mail
        self._has_begun = False  # blank lines may stand above it
        self._header: list[str] | None = []  # the one that is being read
        self._open: dict[str, str] = {}  # each boundary, and the type of what it parts
        self._default = "text/plain"  # the type of a part whose header gives none
        self._is_text = True  # of the body that is being read
        self.cut_text: Cut | None = None  # where the reader of such a body can stop

    def cut(self, passage: str, start: int) -> int | None:
        """Propose where to stop in a body that has no blank lines, so that it is not held whole."""
        if self._is_text and self.cut_text:
            return self.cut_text(passage, start)
        return found.end() if (found := _MUCH_DATA.match(passage, start)) else None

    def reason(self, source: SourceLine) -> str:
        """Return why the next line must stay, or ""."""
        line = source.raw
        self._has_begun = self._has_begun or bool(line.strip())
        if not self._has_begun:
            return ""
        if self._is_a_mailbox and line.startswith("From "):
            self._header, self._open, self._default = [], {}, "text/plain"
            return _STRUCTURE
        boundary = line.rstrip(" \t")
        if boundary in self._open or boundary.removesuffix("--") in self._open:
            self._header, self._is_text = [] if boundary in self._open else None, False
            is_in_a_digest = self._open.get(boundary) == "multipart/digest"
            self._default = "message/rfc822" if is_in_a_digest else "text/plain"
            return _STRUCTURE
        if self._header is not None:
            if _FIELD.match(line) or (self._header and line.startswith((" ", "\t"))):
                self._header.append(line)
                return _STRUCTURE
            self._begin_body("\n".join(self._header))
        if self._is_a_mailbox and line.lstrip(">").startswith("From "):  # escaped, and no quote
            return _STRUCTURE
        return "" if self._is_text else _NOT_TEXT

    def _begin_body(self, header: str) -> None:
        from email import message_from_string

        fields = message_from_string(header)
        fields.set_default_type(self._default)
        kind, encoding = fields.get_content_type(), fields.get("Content-Transfer-Encoding", "")
        if boundary := fields.get_boundary():
            self._open["--" + boundary] = kind
        is_as_typed = str(encoding).strip().lower() in _AS_TYPED
        is_attached = fields.get_filename() or fields.get_content_disposition() == "attachment"
        is_sealed = any(each in _SEALED for each in self._open.values())
        is_flowed = str(fields.get_param("format")).lower() == "flowed"
        is_open = is_as_typed and not (is_attached or is_sealed)
        self._is_text = kind == "text/plain" and is_open and not is_flowed
        self._header = [] if kind == "message/rfc822" and is_open else None
        self._default = "text/plain"


def _has_a_raw_header(lines: Iterable[str]) -> bool:
    for index, line in enumerate(lines):
        if _ONLY_IN_RAW_MAIL.match(line):
            return True
        if not (_FIELD.match(line) or (index and line.startswith((" ", "\t")))):
            break
    return False
