"""The parts of a Markdown paragraph whose whitespace must stay as it is."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from justly.document.blocks import Hold, Span
from justly.patterns import lazy

# Every repetition stops at the character that would begin the next attempt, or has a bound, so
# unclosed constructs cost linear time.
_TITLE = r"""(?:"(?>(?:[^"\\]++|\\.)*)"|'(?>(?:[^'\\]++|\\.)*)'|\((?>(?:[^()\\]++|\\.)*)\))"""
_ADDRESS = r"(?:<(?>(?:[^<>\\]++|\\.)*)>|(?>(?:[^\s()\\`]++|\\.|\([^\s()]*+\))*))"
_ATTRIBUTE = r"""\s++[\w:.-]++(?:\s*+=\s*+(?:[^\s"'=<>`]++|'[^']*+'|"[^"]*+"))?"""
_CONSTRUCT = lazy(
    rf"""(?P<maths>\\\((?:(?!\\\()[^`<]){{1,200}}?\\\))
      | (?P<escape>\\(?!\{{[{{%])[^\s])
      | (?P<ticks>`++)
      | (?P<address><[A-Za-z][A-Za-z0-9+.-]++:[^\s<>]*+>|<[\w.!\#$%&'*+/=?^`{{|}}~-]++@[\w.-]++>)
      | (?P<firm>
            <(?:code|pre|samp|tt)\b[^<>]*+>[^<]*+</\w+>
          | <[A-Za-z][A-Za-z0-9-]*+(?>(?:{_ATTRIBUTE})*)\s*+/?>
          | </[A-Za-z][A-Za-z0-9-]*+\s*+>
          | <!---?> | <!--(?:(?!<!--).)*?--> | <\?(?:(?!<\?).)*?\?> | <![A-Za-z][^<>]*+>
          | <!\[CDATA\[(?:(?!<!\[).)*?\]\]>
          | \[\[(?>(?:[^\[\]`<]++|`[^\[\]`]*+`)*)\]\]              # a wikilink
          | \{{\{{(?:(?!\{{\{{)[^`]|`[^`\n]*+`)*?\}}\}}            # a shortcode
          | \{{(?:[^{{}}`]|`[^`{{}}\n]*+`|\{{[^{{}}`]*+\}})*?\}}     # its tags, attributes and JSX
          | \+\+[^\s+`<][^`<\n+]*+(?:\+[^`<\n+]++){{0,4}}(?<!\s)\+\+    # keys
          | \]\(\s*+{_ADDRESS}(?:\s++{_TITLE})?\s*+\)
        )
      | (?P<loose>
            !\[[^\[\]`<\\]*+(?=\])
          | \$(?=[^\s$])(?>(?:[^\s$`<\\\]]++|\\[^\s`]|\s++(?!\$)){{1,24}})\$(?!\d)
          | \]\s*+\[[^\[\]`<\\$]*+(?=\](?!\())                    # Python-Markdown allows a space
        )
    """,
    re.VERBOSE | re.DOTALL,
)
_OPENER = lazy(r"[\\`<\[{+\]!$]")  # of any of those; it is far quicker to search for
_TICKS = lazy("`+")
_HOLDS = {"ticks": Hold.CODE, "firm": Hold.FIRM}


def has_reopened_html(text: str) -> bool:
    """Say whether a comment or the like opens inside another, where `_CONSTRUCT` gives up."""
    return any(
        closer not in between
        for opener, closer in (("<!--", "-->"), ("<?", "?>"), ("<![", "]]>"))
        for between in text.split(opener)[1:-1]
    )


def has_span_across_lines(text: str) -> bool:
    """Say whether the lines of `text` would be read differently if taken one by one."""
    return any("\n" in text[start:stop] for (start, stop), _ in spans(text))


def spans(text: str) -> Iterator[tuple[Span, Hold]]:
    """Yield code spans, tags, link destinations, images, formulas and the dialects' spans."""
    closers = defaultdict(list)
    if "`" in text:
        for ticks in _TICKS.finditer(text):
            closers[len(ticks[0])].append(ticks.start())
    position = 0
    while opener := _OPENER.search(text, position):
        if not (found := _CONSTRUCT.match(text, opener.start())):
            position = opener.end()
            continue
        start, position = found.span()
        if found.lastgroup == "ticks":
            starts = closers[position - start]
            index = bisect_left(starts, position)
            if index == len(starts):
                continue
            position = starts[index] + len(found[0])
        yield (start, position), _HOLDS.get(found.lastgroup or "", Hold.LOOSE)
