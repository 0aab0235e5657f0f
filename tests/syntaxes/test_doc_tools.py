"""Comments in Go and Ruby, and Jekyll's pages, each judged by its own tool."""

import re

import pytest

from justly import reflow
from tests.support import run, tool

LONG = "the boats come in soon after seven and the auction begins in the long shed at eight"

GO = f"""\
// Package quay sails at dawn. Read [the harbour rules] first, since {LONG}.
//
// See the harbour master before you sail
// on any day of the week
//
// It returns at dusk.
//
// A Heading That Is Far Too Long To Fit On One Line Of A Comment At This Width
//
// (1) An item, in which {LONG}.
//
// [the harbour rules]: https://example.org/rules
package quay
"""
GO_TO_HTML = """\
package main

import ("go/doc/comment"; "go/parser"; "go/token"; "os")

func main() {
	file, _ := parser.ParseFile(token.NewFileSet(), "", os.Stdin, parser.ParseComments)
	os.Stdout.Write(new(comment.Printer).HTML(new(comment.Parser).Parse(file.Doc.Text())))
}
"""

RUBY = f"""\
# Opens the quay, where {LONG}.
#
# [<tt>:shed</tt>] The name of the shed where {LONG}.
# [<tt>:tide</tt>] Either of these, since {LONG}:
#                  [high] when {LONG}
# berth:: A number, since {LONG}.
# * An item in which {LONG}:
#     quay.open at: 7
#
# Mount it like this:
#
#   Harbour.configure do
#     mount the quay server at the path where {LONG}
#   end
"""
RUBY_TO_HTML = 'print RDoc::Markup::ToHtml.new(RDoc::Options.new).convert($<.read.gsub(/^# ?/, ""))'


def shown(html):
    """Return what a browser shows, which keeps the spaces of examples alone."""
    return html.split(), re.findall(rb"(?s)<pre.*?</pre>", html)


@pytest.mark.parametrize("align", ["justify", "left"])
def test_go_renders_the_same_links_and_headings(tmp_path, align):
    (tmp_path / "main.go").write_text(GO_TO_HTML)
    tool("go", "build", "-o", "render", "main.go", cwd=tmp_path)
    results = [reflow(GO, width, syntax="go", align=align) for width in (GO.index("rules]"), 72)]
    before, *after = (
        shown(tool(tmp_path / "render", cwd=tmp_path, given=text.encode()))
        for text in (GO, *results)
    )
    assert GO not in results
    assert after == [before, before]


@pytest.mark.parametrize("align", ["justify", "left"])
def test_rdoc_renders_the_same_lists_and_examples(tmp_path, align):
    result = reflow(RUBY, 60, syntax="ruby", align=align)
    before, after = (
        shown(tool("ruby", "-rrdoc", "-e", RUBY_TO_HTML, cwd=tmp_path, given=text.encode()))
        for text in (RUBY, result)
    )
    assert after == before
    assert sum(len(line) > 60 for line in result.splitlines()) == 1  # the example


def test_rdoc_finds_the_same_section(tmp_path):
    source = f"class Quay\n  # :section: How {LONG}\n\n  # Sails.\n  def sail; end\nend\n"
    (tmp_path / "quay.rb").write_text(reflow(source, 60, syntax="ruby"))
    tool("rdoc", "--quiet", "quay.rb", cwd=tmp_path)
    assert f"How {LONG}" in (tmp_path / "doc/Quay.html").read_text()


def test_ruby_still_reads_a_magic_comment(tmp_path):
    source = f"# Written while {LONG} and\n# frozen_string_literal: true\nprint 'a'.frozen?\n"
    result = reflow(source, 60, syntax="ruby")
    assert result != source
    assert tool("ruby", cwd=tmp_path, given=result.encode()) == b"true"


@pytest.mark.parametrize(("name", "codec"), [("Windows-31J", "cp932"), ("ascii-8bit", "latin-1")])
def test_rubys_names_for_encodings_are_read(tmp_path, name, codec):
    word = "港" if codec == "cp932" else "é"
    source = f"# encoding: {name}\n\n# {word} {LONG}\nprint '{word}'\n".encode(codec)
    (tmp_path / "a.rb").write_bytes(source)
    assert run("-i", "a.rb", cwd=tmp_path).returncode == 0
    assert (tmp_path / "a.rb").read_bytes() != source
    assert tool("ruby", "a.rb", cwd=tmp_path) == word.encode(codec)


def test_a_failpoint_and_its_code_stay():
    source = f"package a\n\nfunc f() {{\n\t// gofail: var late bool\n\t// wait until {LONG}\n}}\n"
    assert reflow(source, 60, syntax="go") == source


@pytest.mark.parametrize("word", [":8080", "\\n", ":class:`Tide`"])
def test_a_mark_that_opens_a_line_of_go_is_no_field(word):
    source = f"package a\n\n// The harbour listens on\n// {word} and on nothing else all day.\n"
    once = reflow(source, 27, syntax="go")
    assert max(map(len, once.splitlines())) == 27
    assert reflow(once, 27, syntax="go") == once


@pytest.mark.parametrize("field", ["\\param id", ":param id:"])
def test_a_field_in_go_stays_since_its_hang_would_be_code(field):
    source = f"package a\n\n// {field} {LONG}\n"
    assert reflow(source, 30, syntax="go") == source


def test_jekyll_finds_no_table(tmp_path):
    text = "The tides come from\n[Tides | The Harbour](https://example.org/tides).\n"
    to_html = "print Kramdown::Document.new($<.read).to_html"
    given = reflow(text, 80, syntax="markdown").encode()
    assert tool("ruby", "-rkramdown", "-e", to_html, cwd=tmp_path, given=given).startswith(b"<p>")
