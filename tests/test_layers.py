"""Imports run one way."""

import ast
from pathlib import Path

import justly

LAYERS = [
    {"version", "patterns", "extras", "kernel", "languages", "word_lists"},
    {"errors", "break_rules", "hyphens"},
    {"options", "characters"},
    {"checking"},
    {"document", "paragraph"},
    {"syntaxes"},
    {"pipeline", "wrapping"},
    {"justifier"},
    {"functions"},
    {"cli", "adapters"},
    {"__init__", "__main__"},
]


def imported(source, package):
    """Return the parts of a package that some code imports, in any way."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "an import must be absolute"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    inside = [name.removeprefix(f"{package}.") for name in names if name.startswith(f"{package}.")]
    return {name.partition(".")[0] for name in inside}


def assert_imports_run_down(package, layers):
    rank = {name: index for index, layer in enumerate(layers) for name in layer}
    root = Path(justly.__file__).parent.parent.joinpath(*package.split("."))
    for path in root.rglob("*.py"):
        own = path.relative_to(root).parts[0].removesuffix(".py")
        for other in imported(path.read_text("utf-8"), package) - {own}:
            assert rank[other] < rank[own], f"{path} imports {other}"


def test_every_form_of_import_is_seen():
    source = "import justly.a.x, os\nfrom justly import b, c\ndef f():\n    from justly.d import y"
    assert imported(source, "justly") == {"a", "b", "c", "d"}


def test_each_part_imports_only_from_those_below():
    assert_imports_run_down("justly", LAYERS)


# A syntax may be built from those before it.
SYNTAXES = [
    {"directives", "paragraphs", "latex", "text"},
    {"markdown", "rst", "commit", "prefixed", "raw_mail"},
    {"comments"},
]


def test_each_syntax_imports_only_from_those_before_it():
    assert_imports_run_down("justly.syntaxes", SYNTAXES)
