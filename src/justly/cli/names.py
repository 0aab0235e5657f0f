"""What a file's name says of its contents."""

import os

_MARKDOWN = (".md", ".markdown")

_NOT_PROSE_SUFFIXES = """
    asm awk bash bat c cc cfg clj cmake cmd conf cpp cs css csv cxx dart diff el env erl ex exs f90
    fish go gradle h hpp hs htm html ics ini ipynb java jl js json json5 jsonc jsonl jsx kt kts less
    lisp lock lua m mjs mk ml ndjson nim nix patch pem php pl pm po properties proto ps1 py pyi pyx
    r rb rs s sass scala scm scss service sh sql svelte svg swift tcl tf toml ts tsv tsx vb vcf vim
    vue xml yaml yml zig zsh
"""
_NOT_PROSE_NAMES = """
    .bashrc .editorconfig .env .gitattributes .gitignore .profile .vimrc .zshrc cmakelists.txt
    containerfile dockerfile gemfile gnumakefile go.mod go.sum jenkinsfile justfile makefile
    makefile.am makefile.in manifest.in rakefile requirements.txt
"""


def is_markdown(name: str) -> bool:
    """Say whether `name` is that of a Markdown file."""
    return name.lower().endswith(_MARKDOWN)


def is_prose(name: str) -> bool:
    """Say whether `name` could be that of a text, rather than of code or data."""
    base = os.path.basename(name).lower()
    suffix = os.path.splitext(base)[1][1:]
    return suffix not in _NOT_PROSE_SUFFIXES.split() and base not in _NOT_PROSE_NAMES.split()
