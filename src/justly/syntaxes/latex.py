"""The syntax of LaTeX. Any macro can give whitespace a meaning, so only running text is set."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from justly.break_rules import never_starting
from justly.document.blocks import Hold, Markup, Paragraph, Span
from justly.document.lines import SourceLine
from justly.document.syntax import ParseContext, Syntax
from justly.patterns import lazy

_PROSE_ENVIRONMENT = lazy(
    r"(?:document|abstract|itemize|enumerate|description|quote|quotation|proof|theorem|lemma"
    r"|corollary|proposition|definition|remark|example|frame|block)\*?"
)
_TEXT_COMMAND = r"(?:emph|text(?:bf|it|sc|sf|sl|rm)|footnote|underline|enquote)(?![a-zA-Z])"
_VERBATIM_COMMAND = r"(?:[vV]erb|spverb|lstinline|mintinline|path|nolinkurl)(?![a-zA-Z])"
_INLINE_COMMAND = rf"""(?x:
      {_TEXT_COMMAND} | {_VERBATIM_COMMAND}
    | (?:texttt|[cC]ite[a-z]*|(?:eq|auto|page|[cC])?ref|url|(?:La)?TeX)\b
)"""

# Its text stands in braces or between two of any other character, after any options or language.
_VERBATIM = rf"""(?x:
    \\{_VERBATIM_COMMAND} \*? (?:(?<!\\verb)\[[^\[\]\n]*+\])?
    (?:(?<=mintinline)\{{\w++\}})?
    (?: (?<!\\verb)\{{(?>(?:[^{{}}\n]|\{{[^{{}}\n]*+\}})*)\}}
      | (?P<fence>[^\sa-zA-Z])(?:(?!(?P=fence))[^\n])*(?P=fence) )
)"""
# A package or a class can define more, such as `\sh|a b|` or `\mint{c}/a b/`.
_BEFORE_A_DELIMITER = r"[a-zA-Z]++\*?(?:\[[^\[\]\n]*+\])?(?:\{\w++\})?"
_DELIMITER = r"""(?:\||[/!+=@"\#](?!\s))"""
_DELIMITED = rf"\\{_BEFORE_A_DELIMITER}(?P<delimiter>{_DELIMITER}).{{0,200}}?(?P=delimiter)"
_IN_A_LINE = rf"(?:{_INLINE_COMMAND}|[a-zA-Z]++\|)"  # a command that is part of a sentence

_TOKEN = rf"""(?x:
      {_VERBATIM} | \\(?:url|href)\{{[^{{}}]*\}} | \\(?:begin|end)[ ]*\{{[^{{}}]*\}}
    | \\[a-zA-Z]+ | \\. | \$\$ | [%{{}}&$]
)"""
_SPAN = rf"""(?sx:
      {_VERBATIM} | {_DELIMITED} | \\\((?:(?!\\\().)*?\\\) | \$(?>(?:\\.|[^$\\]++)*)\$
    | \\{_TEXT_COMMAND}\{{?
    | \\[a-zA-Z]++ \*? (?: \[[^\[\]]*+\] | \{{(?>(?:[^{{}}]|\{{[^{{}}]*+\}})*)\}} )*
    | \\\S | [{{}}] | ``
)"""
_LAYOUT = lazy(
    rf"""(?x)\\(?:
      \\ | par | newline | (?:sub)*section | chapter | part | (?:sub)?paragraph | caption | bibitem
    | input | include\w* | (?:re)?new\w+ | [gex]?def | let | if[a-z]* | else | fi | [vh]space
    | {_VERBATIM_COMMAND}
    )$|[%&]"""
)
_NEW_RULES = lazy(r"\\(?:catcode|endlinechar|ExplSyntaxOn|endinput|end\{document\})")
_PREAMBLE_TOKEN = lazy(
    r"""(?x)
      \\ (?: [gex]?def | (?:new|renew|provide)(?:command|environment) | [A-Z]\w+Command
           | [A-Z]\w+Environment ) \*? \s*+ (?: \{(?P<braced>\\?[\w@]++)\} | (?P<bare>\\[\w@]++) )
    | \\[a-zA-Z@]++ | \\. | %.* | [{}]
    """
)
_SHORT_VERBATIM = lazy(
    r"\\(?:MakeShortVerb\*?|DefineShortVerb|lstMakeShortInline)(?:\[[^\[\]]*+\])?\{?\\?([^\w\s])"
)
_OWN_VERBATIM = lazy(
    r"\\(?:lstnewenvironment|(?:Define|Custom|Recustom)VerbatimEnvironment|newtcblisting)\{(\w++)"
    r"|\\newminted\[(\w++)|\\(?:re)?newenvironment\{(\w++)\}[^\n]*?(?i:verbatim|obeylines|alltt)"
)
_ITEM = lazy(r"\\item(?![a-zA-Z])")
_MARKUP_ONLY = lazy(r"\\[a-zA-Z]+\*?|\{[^{}]*+\}|\[[^\[\]]*+\]")
_NESTING = {"{": 1, "}": -1}
_FEWEST_WORDS = 3  # after an unknown command, for its line to be text
_BREAKING = never_starting(rf"\#|\\(?!{_IN_A_LINE})|[{{}}]", seams=False, restyle=False)

_NOT_TEXT = "it has a comment, a break, a cell or a command that lays text out"
_IN_BRACES = "it is inside the argument of a command"
_STOPPED = "an earlier line changes how TeX reads spaces, or ends the document"


def read(lines: list[SourceLine], context: ParseContext) -> Iterator[Paragraph]:
    """Yield the paragraphs and items of running text."""
    text = "\n".join([line.raw for line in lines])
    token, span = _patterns("".join(sorted({*_SHORT_VERBATIM.findall(text)})))
    scanner = _Scanner(text, token)
    markup = Markup(_BREAKING, partial(_spans, span), own_indents=True)
    body: list[SourceLine] = []
    for line in (line.unindented(context.ruler) for line in lines):
        # TeX reads what a terminal's escapes and backspaces would hide.
        reason = scanner.reason(line.raw.rstrip(" \t"))
        if body and (reason != "" or _ITEM.match(line.text)):
            yield _paragraph(body, markup)
            body = []
        if reason == "":
            body.append(line)
        elif reason:
            yield Paragraph([line], reason=reason)
    if body:
        yield _paragraph(body, markup)


def _paragraph(body: list[SourceLine], markup: Markup) -> Paragraph:
    hang = "  " if _ITEM.match(body[0].text) else ""
    return Paragraph(body, body[0].hang + hang, markup)


@lru_cache(maxsize=8)
def _patterns(short_verbatim: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return what finds tokens and spans, where these characters have been made to quote."""
    own = "".join(rf"{mark}[^{mark}\n]*+{mark}|" for mark in map(re.escape, short_verbatim))
    return re.compile(own + _TOKEN), re.compile(own + _SPAN)


def _spans(pattern: re.Pattern[str], text: str) -> Iterator[tuple[Span, Hold]]:
    """Yield formulas, and commands with any arguments that are not known to be text."""
    return ((found.span(), Hold.FIRM) for found in pattern.finditer(text))


def _obeying(preamble: str) -> set[str] | None:
    """Return the commands and environments under which TeX keeps line ends or spaces.

    Return None if the preamble turns that on for the whole document.
    """
    names, defined, depth = {r"\obeylines", r"\obeyspaces"}, None, 0
    for token in _PREAMBLE_TOKEN.finditer(preamble):
        depth = max(depth + _NESTING.get(token[0], 0), 0)
        if depth == 0 and token[0].startswith("\\"):
            defined = token["braced"] or token["bare"]
        if token[0] in names:
            if not defined:
                return None
            names.add(defined)
    return names


class _Scanner:
    """Follows environments, displays and braces from line to line."""

    def __init__(self, text: str, token: re.Pattern[str]) -> None:
        in_preamble = re.search(r"(?m)^\s*+\\(?:document(?:class|style)|begin\{document\})", text)
        self._token = token
        obeying = _obeying(text.partition(r"\begin{document}")[0] if in_preamble else "")
        self._obeying = obeying or set()
        self._verbatim = {"".join(names) for names in _OWN_VERBATIM.findall(text)} | self._obeying
        self._closer = r"\begin{document}" if in_preamble else ""  # of what is being passed over
        self._opener, self._nesting = "", 1
        self._braces = 0  # that a line of markup has left open
        self._in_formula = False  # that a line of text has left open
        self._stopped = obeying is None

    def reason(self, line: str) -> str | None:
        """Say why the next line stays: nothing if it is running text, and None if it has none."""
        if self._closer or not line:
            self._in_formula = False
            self._pass_over(line)
            return None
        reason = ""
        if self._braces:
            reason = _IN_BRACES
        elif not (self._in_formula or _starts_as_text(line)):
            reason = _NOT_TEXT
        depth = 0
        for token in self._token.finditer(line):
            word = token[0].replace(" ", "")
            depth += _NESTING.get(word, 0)
            if word in ("$", r"\(", r"\)"):
                self._in_formula = not self._in_formula
            if word in self._obeying or _NEW_RULES.fullmatch(word):
                self._stopped = True
            if _LAYOUT.match(word) or word.startswith((r"\begin{", r"\end{", r"\[", "$$")):
                reason = _NOT_TEXT
            if word == "%" or self._opens(word, line[token.end() :]):
                reason = _NOT_TEXT
                break
        if reason:
            self._in_formula = False
            self._braces = max(self._braces + depth, 0)
        if line[0] == "%":
            return None
        return _STOPPED if self._stopped else reason

    def _opens(self, word: str, rest: str) -> bool:
        """Say whether a token opens a display or an environment that goes on past its line."""
        name = word[len(r"\begin{") : -1]
        if word.startswith(r"\begin{") and (
            name in self._verbatim or not _PROSE_ENVIRONMENT.fullmatch(name)
        ):
            self._opener, self._closer = word, rf"\end{{{name}}}"
        elif word in (r"\[", "$$") or (word == r"\(" and not rest):
            self._opener, self._closer = "", word.replace("[", "]").replace("(", ")")
        else:
            return False
        self._nesting = 1
        self._pass_over(rest)
        return bool(self._closer)

    def _pass_over(self, line: str) -> None:
        if self._closer and not line.startswith("%"):
            opened = line.count(self._opener) if self._opener else 0
            self._nesting += opened - line.count(self._closer)
        if self._nesting <= 0:
            self._closer = ""


def _starts_as_text(line: str) -> bool:
    if line[0] not in "\\{}" or re.match(rf"\\{_IN_A_LINE}|{_ITEM.pattern} *\S", line):
        return True
    return len(re.findall(r"(?<!\S)[^\W\d_]{2,}", _MARKUP_ONLY.sub("", line))) >= _FEWEST_WORDS


SYNTAX = Syntax(read)
