"""The closed set of words that mean something at the start of a line of plain text.

Whatever is recognised here must also be in `RESERVED`, which keeps such a word from starting a
line of output. That is what lets the output be read again with the same structure. It is tried
at every break, even inside a huge word, so each repetition in it has a bound.
"""

from justly.hyphens import CONJUNCTION, HYPHENS
from justly.patterns import lazy

_END = r"(?![^ \t\r\n])"

BULLETS = "-*+•‣◦▪●"
_BULLET = f"(?:->|[{BULLETS}])"
_LABEL = r"(?:[0-9]{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})"
_ENUMERATOR = rf"(?:{_LABEL}[.)]|\({_LABEL}\)|\[[0-9]{{1,3}}\]|(?:[0-9]{{1,2}}\.){{2,4}})"
COMMENT = r"(?:\#{1,6}[:']?|//[/!]?|--|;{1,4}|%{1,3})" + _END

_DRAWING = r"\-=*_~\#+^:|/\\<>@${}"
_RULE = "-=*_~#+^/%"
HEADER = (
    r"(?:From|To|C[Cc]|Bcc|Subject|Date|Sent|Received|Re(?:ferences|fs|turn-Path|ply-To)"
    r"|In-Reply-To|MIME-Version|Author|AuthorDate|Commit|CommitDate|Merge|Fixes|Closes|Link|Bug"
    r"|[Uu]sage|(?:X|Content|List|SPDX)-[\w-]{1,50}|[A-Z][\w-]{0,50}-(?:[Bb]y|I[Dd]|[Oo]n|[Tt]o)):"
) + _END

NOTICE = r"(?:Copyright:?[ ]++|©[ ]*+)(?:\([cC]\)|©|[0-9]{4}|Copyright)"

FIXED = rf"""(?x:
      [{_DRAWING}]{{1,200}}+ {_END} | \+[-=] | [|\u2500-\u259f]      # tables and boxes
    | [{_RULE}]{{4}} | ;{{5}}                                         # rules
    | (?: ["']{{3,200}}+ | [!&,?]{{4,200}}+ | \.{{4,200}}+ ) {_END}   # underlines and triple quotes
    | \.\.? {_END}                      # Debian's blank line, and reStructuredText's directives
    | :[a-zA-Z][\w-]{{0,30}}+ :? {_END}                               # and its fields
    | ``` | ~~~ | <!-- | /\* | \*/                                    # fences and block comments
    | (?:\#|//) [!a-zA-Z]                                             # shebangs and the like
    | {NOTICE} | \x1a                                                # the end of a DOS file
    | \[[^\s\]]{{1,200}}+\]: {_END}                                   # link definitions
)"""
PROMPT = r"(?:\$|[\w.-]{1,32}+@[\w.-]{1,64}+:\S{0,200}[$\#])" + _END

# What a rule is drawn with. It takes five semicolons, since four still mark a comment.
RULE_MARKS = _RULE + ";"

BULLET = lazy(_BULLET + "[ ]")
LONE_MARKER = f"(?:{_BULLET}|{_ENUMERATOR})$"

# The number of a clause needs no stop before a tab, or a wide gap and a capital: "4.1  The tenant".
_CLAUSE = r"[0-9]{1,3}(?:\.[0-9]{1,2}){0,4}(?:\t|(?<=\.[0-9])[ ]{2})[ \t]*+(?=[^\W\da-zß-ÿа-я])"
_TASK_BOX = r"(?:\[(?:[ \t]+|[xX])\][ \t]++)"
# The markers of an item, and its task box. "J. R. Smith" begins none.
ITEM = lazy(
    rf"(?:(?![A-Z]\.[ \t]+[A-Z]\.)(?:(?:{_BULLET}|{_ENUMERATOR})[ \t]++){{1,3}}"
    rf"{_TASK_BOX}?|{_TASK_BOX}|{_CLAUSE})"
)
QUOTE = rf">+|\|>|[A-Z]{{2,3}}>{_END}"  # the last has the initials of the one who is quoted
# "From ann@example.org Tue Mar 3 9:00", or in a Mailman archive "From ann at example.org  Tue"
ENVELOPE = r"From \S++(?: at \S++)? ++(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? ++\w++ ++\w++ ++[0-9]"
OPENS_A_HEADER = lazy(HEADER)

# Japanese marks a new paragraph with an ideographic space.
_RESERVED = (
    rf"(?:{_BULLET}|{_ENUMERATOR}|\[|\[[xX]\]){_END}"
    rf"|{COMMENT}|{HEADER}|{QUOTE}|{FIXED}|{PROMPT}|\u3000"
)
# Most words are let through by a quick look.
_ORDINARY = (
    rf"(?!Copyright)“?(?:[^\W\d_]{{6,40}}+\.|[^\W\d_]{{2}}[\w’—-]{{0,40}}+)[,;!?”]{{0,3}}+{_END}"
)
RESERVED = lazy(rf"(?!{_ORDINARY})(?:{_RESERVED})")

_AND = rf"(?!en\b|[yo]\b){CONJUNCTION}"  # those are pronouns in French or Portuguese
# No line ends where the next would be joined to it without its space.
_JOINED_UP = rf"(?:(?<=\w[{HYPHENS}\xad¬]\s)(?!{_AND})-?|(?<=[^\s—–][—–]\s)|(?<=[^\s-]--\s))\w"

# git deletes a line that starts with `#`, and Python-Markdown makes a heading of it.
NO_LINE_START = rf"\#|©|[\xa0\f]|Copyright:?{_END}|{_JOINED_UP}"

# Not `quoted like this', and not so long that it is more likely two stray ticks.
CODE_SPAN = lazy(r"(?<![^\W_]|[`\\])(``?)(?:[^\s`]++\s++){0,11}[^\s`]++\1(?!`)")


def star(text: str) -> str:
    """Return the star with which `text` could continue a block comment, or nothing."""
    return "*" if text[:2] in ("*", "* ", "*\t") and "*/" not in text[:-1] else ""
