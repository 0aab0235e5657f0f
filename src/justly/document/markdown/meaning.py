"""Whether two Markdown documents render alike."""

from collections.abc import Iterator

from justly.document.markdown.commonmark import Parsed, parse, parse_inline, words_of


def render_alike(before: str, after: str) -> bool:
    """Compare the blocks, the link definitions, and the text of the paragraphs that differ."""
    old, new = parse(before), parse(after)
    if len(old.tokens) != len(new.tokens) or _definitions(old) != _definitions(new):
        return False
    for one, other in zip(old.tokens, new.tokens, strict=True):
        if (one.type, one.info, one.hidden, one.attrs) != (
            other.type,
            other.info,
            other.hidden,
            other.attrs,
        ):
            return False
        if one.content != other.content and (
            one.type != "inline"
            or list(_inline(one.content, old)) != list(_inline(other.content, new))
        ):
            return False
    return True


def _definitions(parsed: Parsed) -> dict[str, object]:
    references = parsed.environment.get("references", {})
    return {label: (link["href"], link["title"]) for label, link in references.items()}


def _inline(content: str, parsed: Parsed) -> Iterator[object]:
    text = ""
    for token in parse_inline(content, parsed):
        if token.type in ("text", "text_special", "softbreak"):
            text += " " if token.type == "softbreak" else token.content
        else:
            own = words_of(token.content) if token.type == "image" else token.content
            yield words_of(text), token.type, own, token.attrs
            text = ""
    yield words_of(text)
