"""What readers other than justly's make of a document."""

import re

import cmarkgfm
import markdown
from docutils.core import publish_doctree

_EXTENSIONS = [
    *["abbr", "admonition", "attr_list", "def_list", "footnotes", "md_in_html", "tables"],
    *[f"pymdownx.{name}" for name in ("details", "keys", "superfences", "tabbed", "tasklist")],
    *["pymdownx.blocks.details", "pymdownx.critic", "pymdownx.mark"],
]


def as_shown(html):
    """Close up the whitespace that a browser would."""
    parts = re.split(r"(<pre.*?</pre>|<code.*?</code>|<[^<>]*>)", html, flags=re.S)
    return [
        re.sub(r"\s+", " ", part)
        if index % 2 == 0
        else part
        if "<pre" in part
        else part.replace("\n", " ")
        for index, part in enumerate(parts)
    ]


def by_github(text):
    return as_shown(cmarkgfm.github_flavored_markdown_to_html(text, options=1 << 17))


def by_python_markdown(text):
    return as_shown(markdown.markdown(text, extensions=_EXTENSIONS))


def by_docutils(text):
    settings = {"report_level": 5, "halt_level": 5, "file_insertion_enabled": False}
    tree = publish_doctree(text, settings_overrides=settings)
    for message in list(tree.findall(lambda node: node.tagname == "system_message")):
        message.children.clear()
        message.attributes.pop("line", None)
    return " ".join(tree.pformat().split())
