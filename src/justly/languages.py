"""The one table of syntaxes: what each is called, which files have it, and what reads it."""

import os
from typing import NamedTuple


class CommentStyle(NamedTuple):
    """How a language writes its comments. A pattern is tried past a comment's marker."""

    line: tuple[str, ...] = ()  # the markers of comments that end with their line
    block: tuple[str, ...] = ()  # the openers of comments that end with `*/`
    markdown: tuple[str, ...] = ()  # those of either kind that hold Markdown
    kept: str = ""  # matches a line that the language's own tools read
    kept_outside_lists: str = ""
    kept_to_the_end: str = ""  # and one from which they read all the rest
    label: str = ""  # begins an item, whose text hangs below itself
    held: str = ""  # matches what is neither broken nor stretched
    heading: str = ""  # matches a line that is one if it has a blank line above and below
    once: str = ""  # a second marker, which stands on a paragraph's first line only
    compiled_above: str = ""  # matches a line of code that makes code of the comments above it
    attribute: tuple[str, ...] = ()  # opens code that can add lines to the documentation around it
    declares_encoding: bool = False  # in one of the first two lines
    hard_breaks: tuple[str, ...] = ()  # in these, two spaces at the end of a line are a break
    read_as_written: str = ""  # found in a file whose documentation a program reads, line by line


class Grammar(NamedTuple):
    """Which of tree-sitter's grammars finds a language's comments, and where it goes wrong."""

    functions: tuple[str, ...]  # `module` or `module.function`, each tried in turn
    tolerant: bool = False  # errors in parsing are normal, and say nothing of the comments
    opaque: str = ""  # matches text in which it may take something else for a comment
    loose_heredocs: bool = False  # it ends a here-document at a word that the language does not
    most_lines: int | None = None


class Language(NamedTuple):
    """A row of the table."""

    title: str
    module: str  # under `justly.syntaxes`; it has a `SYNTAX`
    files: tuple[str, ...] = ()  # suffixes and whole names, in lower case
    shebangs: tuple[str, ...] = ()
    comments: CommentStyle | None = None  # if only those are set
    grammar: Grammar | None = None
    strict: bool = True  # it has a grammar, so options that could change its meaning are refused


def _code(
    title: str,
    files: tuple[str, ...],
    grammar: Grammar,
    comments: CommentStyle,
    shebangs: tuple[str, ...] = (),
) -> Language:
    markers = {*comments.line, *comments.block}
    if not markers or not markers.issuperset(comments.markdown):
        raise ValueError(f"the row for {title} needs the markers of all its comments")
    return Language(title, "comments.grammars", files, shebangs, comments, grammar)


_HASHES = CommentStyle(line=("#", "##", "###"))
_SLASHES = CommentStyle(line=("//", "///", "//!"), block=("/*", "/**", "/*!"), hard_breaks=("/**",))
# C's grammar has none, and that of C++ does not look inside a macro.
_RAW_STRING = r"""(?s)(?<![\w"])(?:u8|[uUL])?R"([^\s()\\]{0,16})\(.*?(?:\)\1"|\Z)"""
_SETTINGS = _HASHES._replace(
    kept=r"""\s*(?:@|(?:- +)?(?!note:|e\.g)["a-z][\w./"-]*(?::| =)(?: |$)|- +\S+$)"""
)
_RDOC_LABEL = (
    r"(?:[*-]|(?:[0-9]+|[a-zA-Z])\.|\[.*?\]|\S.*?::)"  # `* text`, `[name] text`, `name:: text`
)
_RARE_MARKDOWN = (".markdn", ".mdown", ".mdtext", ".mdtxt", ".mdwn", ".mkd", ".mkdn", ".mkdown")

LANGUAGES = {
    "text": Language("plain text", "text.parser", strict=False),
    "paragraphs": Language("bare paragraphs", "paragraphs", strict=False),
    "markdown": Language(
        "Markdown",
        "markdown.parser",
        (".md", ".markdown", ".mdx", ".qmd", ".rmd", *_RARE_MARKDOWN),
    ),
    "rst": Language("reStructuredText", "rst", (".rst", ".rest")),
    "latex": Language("LaTeX", "latex", (".tex", ".ltx")),
    "commit": Language("commit message", "commit", ("commit_editmsg", "merge_msg"), strict=False),
    "python": Language(
        "Python",
        "comments.python",
        (".py", ".pyi", ".pyw"),
        ("python", "pypy"),
        _HASHES._replace(
            line=(*_HASHES.line, "#:"),  # with which Sphinx documents an attribute
            declares_encoding=True,
            read_as_written=r"^\s*(?:from|import) [\w., ]*\b(?:docopt|ply|yacc)\b",
        ),
    ),
    "c": _code("C", (".c",), Grammar(("c",), tolerant=True, opaque=_RAW_STRING), _SLASHES),
    "cpp": _code(
        "C++",
        (".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx"),
        Grammar(("cpp",), tolerant=True, opaque=_RAW_STRING),
        _SLASHES,
    ),
    "go": _code(
        "Go",
        (".go",),
        Grammar(("go",)),
        _SLASHES._replace(
            kept=r"""(?x)
                  \t | [ ][#>] | [ ]*@\w                # code, a heading or an annotation
                | [ ]*(?:\\[a-z]{2}|:[a-z][^:`]*:[ ])  # a field, whose text would hang
                | [ ](?:[-*+•]|[0-9]+[.)])[ ]          # an item that gofmt would indent if it hung
                | [ ]*(?:\(\w{1,3}\)|[a-zA-Z][.)])[ ]  # one that would then be code
                | [ ]\[.*\]:\s+\S+$                    # the address of a link
            """,
            held=r"\[[^\[\]]{1,200}\]",  # the text of a link
            heading=r"""[A-Z](?:[^;:!?+*/=\[\]{}_^°&§~%#@<">\\.]|\.(?! ))*(?<=[^\W_])$""",
            kept_outside_lists="  ",
            kept_to_the_end=r" ?(?:(?i:(?:unordered )?output)|gofail):",
            compiled_above=r'\s*(?:import\s+)?"C"',
        ),
    ),
    "java": _code(
        "Java", (".java",), Grammar(("java",)), _SLASHES._replace(markdown=("///",), hard_breaks=())
    ),
    "javascript": _code(
        "JavaScript", (".js", ".jsx", ".mjs", ".cjs"), Grammar(("javascript",)), _SLASHES, ("node",)
    ),
    "typescript": _code(
        "TypeScript",
        (".ts", ".tsx", ".mts", ".cts"),
        Grammar(("typescript.language_typescript", "typescript.language_tsx")),
        _SLASHES,
    ),
    "rust": _code(
        "Rust",
        (".rs",),
        Grammar(("rust",)),
        _SLASHES._replace(
            markdown=("///", "//!", "/**", "/*!"),
            attribute=("#[", "#!["),
            read_as_written=r"\b(?:verbatim_doc_comment|displaydoc)\b",
        ),
    ),
    "csharp": _code("C#", (".cs", ".csx"), Grammar(("c_sharp",)), _SLASHES),
    "php": _code(
        "PHP",
        (".php",),
        Grammar(("php.language_php",)),
        _SLASHES._replace(line=("//", "#"), kept=r".*\?>"),  # which ends the code, even here
        ("php",),
    ),
    "kotlin": _code("Kotlin", (".kt", ".kts"), Grammar(("kotlin",)), _SLASHES),
    "swift": _code(
        "Swift", (".swift",), Grammar(("swift",)), _SLASHES._replace(markdown=("///", "/**"))
    ),
    "css": _code(
        "CSS",
        (".css",),
        Grammar(("css",), tolerant=True),  # no string spans lines without a backslash
        CommentStyle(block=("/*", "/**", "/*!")),
    ),
    "ruby": _code(
        "Ruby",
        (".rb", ".rake", ".gemspec", "gemfile", "rakefile"),
        Grammar(("ruby",)),
        _HASHES._replace(
            declares_encoding=True,
            # To RDoc, a line that is further in than the text above it is an example.
            label=rf" ?{_RDOC_LABEL} ++(?=\S)",
            kept=rf"  ++{_RDOC_LABEL} | *+(?:{_RDOC_LABEL}$|:[a-z_-]++:(?!\S))",
            kept_outside_lists="  ",
        ),
        ("ruby",),
    ),
    "shell": _code(
        "shell",
        (".sh", ".bash", ".bashrc", ".profile"),
        Grammar(("bash",), loose_heredocs=True),
        _HASHES,
        ("sh", "bash", "dash"),
    ),
    "lua": _code(
        "Lua", (".lua",), Grammar(("lua",)), CommentStyle(line=("--", "---")), ("lua", "luajit")
    ),
    "yaml": _code(
        "YAML",
        (".yaml", ".yml"),
        Grammar(("yaml",), most_lines=32_767),  # it counts them in 16 bits
        _SETTINGS._replace(once=" -- "),  # helm-docs
    ),
    "toml": _code("TOML", (".toml",), Grammar(("toml",)), _SETTINGS),
}
_BY_FILE = {key: name for name, row in LANGUAGES.items() for key in row.files}


def syntax_for_name(path: str) -> str | None:
    """Return the syntax that the name of a file stands for, if any."""
    base = os.path.basename(path).lower()
    return _BY_FILE.get(base) or _BY_FILE.get(os.path.splitext(base)[1])


def syntax_for_shebang(text: str) -> str | None:
    """Return the syntax of the program that the first line of a script names, if any."""
    words = text[:200].partition("\n")[0].split() if text.startswith("#!") else []
    programs = {os.path.basename(word).rstrip("0123456789.") for word in words}
    return next((name for name, row in LANGUAGES.items() if programs & {*row.shebangs}), None)
