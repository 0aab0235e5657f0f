"""Telling files of prose from those of code and data, which are never rewritten by default."""

import os
from collections.abc import Iterable, Iterator

from justly.characters.scripts import CJK, DICTIONARY
from justly.errors import JustlyError
from justly.patterns import lazy

_SUFFIXES = """
    asm awk bash bat c cc cfg clj cmake cmd conf cpp cs css csv cxx dart diff el env erl ex exs f90
    fish go gradle h hpp hs htm html ics ini ipynb java jl js json json5 jsonc jsonl jsx kt kts less
    lisp lock lua m mjs mk ml ndjson nim nix patch pem php pl pm po properties proto ps1 py pyi pyx
    r rb rs s sass scala scm scss service sh sql svelte svg swift tcl tf toml ts tsv tsx vb vcf vim
    vue xml yaml yml zig zsh
"""
_NAMES = """
    .bashrc .editorconfig .env .gitattributes .gitignore .profile .vimrc .zshrc containerfile
    dockerfile gemfile gnumakefile go.mod go.sum jenkinsfile justfile makefile makefile.am
    makefile.in manifest.in rakefile
"""

# The pre-commit hook excludes the same names, and a test compares the two.
DATA_AS_TEXT = lazy(
    r"""(?ix)(^|/)(
        [^/]*(requirements|constraints)[^/]*
      | (requirements|constraints|[^/]*\.(egg|dist)-info)/[^/]*
      | CMakeLists | CMakeCache | conanfile | meson_options | compile_flags
      | robots | ads | runtime | apt | packages
    )\.(txt|in)$"""
)

_RUNNING_TEXT = lazy(r"\S[ \t]+\S")
_UNSPACED = lazy(f"[{CJK}{DICTIONARY}]{{8}}|[。，、]")


class NotProseError(JustlyError):
    """A file is code or data."""


def is_unknown_markup(name: str) -> bool:
    """Say whether `name` is that of a document in which whitespace has meanings that we lack."""
    return name.lower().endswith((".adoc", ".asciidoc", ".org", ".pod", ".texi", ".texinfo"))


def refuse_by_name(name: str) -> None:
    """Raise `NotProseError` if `name` is that of code or data."""
    base = os.path.basename(name).lower()
    if (
        os.path.splitext(base)[1][1:] in _SUFFIXES.split()
        or base in _NAMES.split()
        or DATA_AS_TEXT.search(os.path.abspath(name).replace(os.sep, "/"))
    ):
        raise NotProseError(
            "the name says that this is not prose; give --prefix to set only its comments, "
            "or --syntax to set it all the same"
        )


def refusing_word_lists(chunks: Iterable[str]) -> Iterator[str]:
    """Pass the text on. At its end, raise `NotProseError` if it was all one word a line."""
    rest, tail, words = iter(chunks), "", 0
    for chunk in rest:
        yield chunk
        text = tail + chunk
        if _RUNNING_TEXT.search(text) or (not text.isascii() and _UNSPACED.search(text)):
            yield from rest
            return
        words += len(text.split()) - len(tail.split())
        tail = text[-80:]
    if words > 1:
        raise NotProseError(
            "this is a list of one word a line, not prose; give --syntax text to fill it"
        )
