"""The passages that show what they are by how their first line opens: `GUARDS` lists them."""

from collections.abc import Callable
from typing import NamedTuple

from justly.patterns import lazy
from justly.syntaxes.text import markers
from justly.syntaxes.text.guards.passages import Passage, Place
from justly.syntaxes.text.lines import WIDE, Line
from justly.syntaxes.text.words import PAUSE, UPPER, WORD

CODE = "it looks like code"
MARKUP = "it is markup, or a program reads it"
PATCH = "it is part of a patch"
TABLE = "it looks like a table"

_PROSE = 9  # words, which on a line with nothing odd about it are running text
_INDENT_IN_PRINT = 4  # columns, of a paragraph's first line
_LONGEST_OPERATOR = 3  # characters; more make a rule

_IN_A_PATCH = lazy(r"[-+ @\\]|$|diff |index |(?:new|old|deleted|rename|copy|similarity|Binary) ")
_SAYS_ENCODED = lazy(
    r"Content-(?i:Transfer-Encoding: *(?:quoted-printable|base64)|Type:.*format=.?flowed)"
)
_NEXT_MESSAGE = lazy(rf"-{{20,}}+$|{markers.ENVELOPE}")
_BAR = lazy("[|│┃║]")  # as between the cells of a table, or at the side of a box
_ANY_HEADER = lazy(r"[!-9;-~]++:(?!\S)")


def is_prose(line: Line) -> bool:
    """Say whether a line is many words, and has nothing odd about it."""
    return line.words >= _PROSE and not (line.is_code or line.gaps or line.record)


def _is_sentences(line: Line) -> bool:
    is_punctuated = line.has_an_inner_stop or line.ending is not WORD
    return is_prose(line) and (is_punctuated or line.opening is UPPER)


def _is_running_text(place: Place) -> bool:
    """Say whether sentences start here: "Copyright 2031 Ann Lee. You may copy these pages"."""
    line, below = place.line, place.below
    if line.words < _PROSE or line.is_code or _BAR.search(line.text):
        return False
    runs_on = below and line.ending <= PAUSE and below.opening is not UPPER and not below.record
    return bool(runs_on) or line.has_an_inner_stop or line.width > WIDE


def _fence(place: Place) -> Passage:
    line, marks = place.line, place.opener
    if place.above and len(marks) > len("~~~") and not line.text.strip("~"):
        return place.alone(MARKUP)  # they underline a heading

    def closes(below: Line) -> bool:
        is_bare = below.gutter == line.gutter and not below.text.strip(marks)
        return is_bare and below.text.startswith(marks)

    return place.through("it is in a fence", closes)


def _signed_text(place: Place) -> Passage:
    return place.through("it is signed", lambda line: "-----END PGP SIGNATURE" in line.text)


def _patch(place: Place) -> Passage | None:
    """A line of context may have lost its space, so an empty line does not end one."""
    start = len(place.line.prefix)

    def ends(line: Line) -> bool:
        return not _IN_A_PATCH.match((line.prefix + line.text)[start:])

    return None if place.line.marker else place.until(PATCH, ends)


def _headers(place: Place) -> Passage | None:
    """Leave a known header, the fields after it, and their folded lines."""
    line, below = place.line, place.below
    has_fields = below and _ANY_HEADER.match(below.text)
    is_a_header = place.opener.endswith(":") and not _is_running_text(place)
    if line.marker or not (has_fields or is_a_header):
        return None

    def ends(later: Line) -> bool:
        goes_on = later.indent > line.indent or _ANY_HEADER.match(later.text)
        return not (later.text and goes_on) or bool(_SAYS_ENCODED.match(later.text))

    return place.until("it is a header or a trailer", ends)


def _encoded(place: Place) -> Passage | None:
    """Leave a message in a digest, if its line ends are part of its encoding."""
    if place.line.is_inset or not (place.above and place.above.reason):  # it may be an example
        return _headers(place._replace(opener=":"))
    return place.until("it is encoded or flowed", lambda line: _NEXT_MESSAGE.match(line.text))


def _output(place: Place) -> Passage | None:
    """A page from a PDF has no blank lines, so prose too ends what a program printed."""
    deepest = place.line.indent + _INDENT_IN_PRINT

    def ends(line: Line) -> bool:
        return not line.text or (_is_sentences(line) and line.indent <= deepest)

    is_text = place.line.marker or _is_running_text(place)
    return None if is_text else place.until("it is a prompt, or what a program printed", ends)


def _notice(place: Place) -> Passage | None:
    """Leave a notice of copyright, and any more holders that hang below it."""
    indent = place.line.indent
    passage = place.until("it is a notice", lambda line: not line.text or line.indent <= indent)
    return None if _is_running_text(place) else passage


def _code(place: Place) -> Passage | None:
    """Leave "def count(boats):" and what stands below it, unless a sentence runs on into it."""
    line, above = place.line, place.above
    goes_on = above and above.column == line.column and not (above.is_code or above.reason)
    if goes_on or line.marker:
        return None

    def ends(later: Line) -> bool:
        is_outside = later.gutter != line.gutter or later.indent < line.column
        return not later.text or is_outside or is_prose(later)

    return place.until(CODE, ends)


def _markup(place: Place) -> Passage | None:
    """A line may also start with a sign in mid-sentence, as in "the stable one / = bullseye"."""
    line, above = place.line, place.above
    goes_on = above and not above.reason and above.ending <= PAUSE and is_prose(above)
    is_an_operator = len(place.opener) <= _LONGEST_OPERATOR and "|" not in line.text
    is_a_speech = place.opener == "--" and line.words > 1
    is_text = is_a_speech or (goes_on and is_an_operator) or _is_running_text(place)
    return None if is_text else place.alone(MARKUP)


class Guard(NamedTuple):
    """One kind of passage."""

    opens: str  # the pattern for the text of its first line
    passage: Callable[[Place], Passage | None]
    words: str = ""  # the plain ones with which that line may start; any other spares a look


_OPENS_CODE = r"""(?x:
      (?:if|elif|for|while|with|except) (?: [ ].*(?:\w[._(\[]\w|=).* | (?:[ ]\S+){1,3} ) :$
    | (?:for|while|if)[ ] .*;[ ](?:do|then)$
    | (?:def|class)[ ]\w++[(:] | (?:try|else|finally):$
    | from[ ][\w.]++[ ]import[ ] | import[ ][\w.]++(?:$|[ ][ ])
    | (?:[\w.]++[ ]=[ ] | if[ ] | return[ ] | raise[ ]\w++) [\w.]*+[(\[{]
)"""

GUARDS = {
    "fence": Guard(r"`{3,}+(?!.*`)|~{3,}+", _fence),
    "signed": Guard(r"-----BEGIN PGP SIGNED", _signed_text),
    "patch": Guard(r"diff +-|@@ -[0-9]|--- \S+/", _patch, "diff"),
    "encoded": Guard(_SAYS_ENCODED.pattern, _encoded),
    "headers": Guard(
        rf"{markers.HEADER}|commit [0-9a-f]{{7}}|From (?:\S*@|.*\d:\d\d)", _headers, "commit From"
    ),
    "output": Guard(rf"{markers.PROMPT}|Traceback \(.*:$|[0-9:,.]++ --> ", _output, "Traceback"),
    "notice": Guard(markers.NOTICE, _notice, "Copyright"),
    "history": Guard(  # the head or the signature of a changelog's entry, or the end of a diffstat
        r"[0-9-]{10} .*<\S+@\S+>$|-- .*>  |[0-9]+ files? changed, [0-9]",
        lambda place: place.alone(MARKUP),
    ),
    "frame": Guard(  # of a stack trace
        r"at (?:[\w.$<>]++ ?\(.*\)|(?:\S++ ){0,2}\S+:[0-9]++\)?)$",
        lambda place: place.alone(CODE),
        "at",
    ),
    "table": Guard(
        r"[-:| ]*?(?:- ?\||\| ?:?-)[-:| ]*+$",
        lambda place: place.until(TABLE, lambda line: "|" not in line.text),
    ),
    "code": Guard(
        _OPENS_CODE, _code, "if elif for while with except def class from import return raise"
    ),
    "markup": Guard(f"{markers.FIXED}|{markers.LONE_MARKER}", _markup),
}

KEYWORD = "|".join(rf"{word}\b" for guard in GUARDS.values() for word in guard.words.split())
MAY_OPEN = lazy(rf"""(?![“"‘]?(?!{KEYWORD})[^\W\d_][^\W\d_]++[,;!?.”]*+(?: (?!=)|$))""")
OPENS = lazy("|".join(f"(?P<{name}>{guard.opens})" for name, guard in GUARDS.items()))


def opened_at(line: Line, above: Line | None, below: Line | None) -> Passage | None:
    """Return the passage that a line opens, if it does."""
    if not (found := OPENS.match(line.text)):
        return None
    assert found.lastgroup
    return GUARDS[found.lastgroup].passage(Place(line, above, below, found[0]))
