import os

import pytest

from tests.support import FOX, assert_refused, run

TEXT, LEFT, JUSTIFIED = "one two six ten\n", b"one two\nsix ten\n", b"one  two\nsix ten\n"


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("name", ["justly.toml", "pyproject.toml"])
def test_settings_come_from_above_each_file_and_flags_win(tmp_path, name, mark, end):
    head = "[tool.justly]\n" * (name == "pyproject.toml")
    settings = mark + f'{head}width = 8\nalign = "left"\npad = true\n'.replace("\n", end)
    make(tmp_path, {name: settings, "a/b.txt": TEXT, "a/pyproject.toml": "[broken"})
    assert run(tmp_path / "a/b.txt").stdout == LEFT.replace(b"\n", b" \n")
    assert run("--no-pad", "--align=justify", given=TEXT, cwd=tmp_path / "a").stdout == JUSTIFIED
    assert run("--isolated", given=TEXT, cwd=tmp_path).stdout == TEXT.encode()
    assert len(run("--json", given='["a"]', cwd=tmp_path).stdout) > 72


def test_the_nearest_settings_and_the_last_override_win(tmp_path):
    overrides = '[[overrides]]\nfiles = ["*.md"]\nwidth = 8\n[[overrides]]\nfiles = ["/b.*"]\n'
    make(tmp_path, {"justly.toml": "width = 3", "a/justly.toml": overrides + 'align = "left"'})
    outputs = [
        run("--stdin-filename", f"a/{name}", given=TEXT, cwd=tmp_path).stdout
        for name in ("b.md", "c/b.md", "b.txt")
    ]
    assert outputs == [LEFT, JUSTIFIED, TEXT.encode()]


def test_a_table_in_the_wrong_case_is_not_passed_over(tmp_path):
    make(tmp_path, {"pyproject.toml": "[tool.Justly]\nwidth = 8"})
    assert_refused(run(given=TEXT, cwd=tmp_path), "pyproject.toml", "[tool.justly]")


@pytest.mark.parametrize("pattern", ["vendor/", "./vendor"])
def test_an_excluded_file_is_left_even_if_it_is_named(tmp_path, pattern):
    make(tmp_path, {"justly.toml": f'width = 8\nexclude = ["{pattern}"]', "vendor/a.md": TEXT})
    for flag in ("-i", "--check"):
        assert run(flag, "vendor/a.md", cwd=tmp_path).returncode == 0
    assert run("vendor/a.md", cwd=tmp_path).stdout == TEXT.encode()


@pytest.mark.parametrize(
    ("settings", "phrases"),
    [
        ("widht = 8", ["'widht'", "'width'"]),
        ("line-length = 8", ["'width'"]),
        ("colour = 8", ["the valid ones are"]),
        ("[tool.justly]\nwidth = 8", ["top level"]),
        ("long_only = true", ["'long-only'"]),
        ('max-gap = "8"', ["max-gap must be int, not str"]),
        ("width = 0", ["width must be from 1"]),
        ("width = ", ["not valid TOML", "line 1"]),
        ('exclude = "a"', ["exclude must be an array"]),
        ("[overrides]", ["two brackets"]),
        ("[[overrides]]\nwidth = 8", ["needs files"]),
        ('[[overrides]]\nfile = ["a"]', ["'files'"]),
        ('hyphenate = "en"', ["b.md", "overrides"]),
        ("pad = true", ["b.md", "hard breaks", "overrides"]),
    ],
)
def test_bad_settings_stop_everything_before_a_file_is_written(tmp_path, settings, phrases):
    make(tmp_path, {"a.md": FOX, "z/b.md": FOX, "z/justly.toml": settings + "\n"})
    assert_refused(run("-i", "-w", 20, ".", cwd=tmp_path), "justly.toml: ", *phrases)
    assert (tmp_path / "a.md").read_text() == FOX


def test_lines_choose_paragraphs_in_the_context_of_the_whole():
    text = "a b\nc\n\n```\nd e\nf\n```\n\ng h\ni\n\nj k\nl\n"
    assert run("--lines", "5-9", given=text).stdout.decode() == text.replace("h\ni", "h i")
    assert run("--lines", "2", given=text).stdout.decode() == text.replace("b\nc", "b c")


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_each_file_takes_its_width_from_editorconfig(tmp_path, mark):
    sections = "[*]\nmax_line_length = 11\ntab_width = 2\n[b.*]\nmax_line_length = off\n"
    files = {".editorconfig": f"{mark}root = true\n{sections}[c.*]\nmax_line_length = unset\n"}
    make(tmp_path, files | {"justly.toml": 'width = "editorconfig"\nalign = "justify"'})

    def first_line(name, *flags):
        done = run("--stdin-filename", name, *flags, given=f"\t{FOX} {FOX}", cwd=tmp_path)
        return done.stdout.decode().split("\n")[0]

    assert (first_line("a.txt"), first_line("a.txt", "--tabsize=8")) == ("\tred   fox", "\tred")
    assert (
        first_line("b.txt") == first_line("a.txt", "-w", "none", "--align=left") == f"\t{FOX} {FOX}"
    )
    assert len(first_line("c.txt").expandtabs(2)) == 72


@pytest.mark.parametrize("broken", [b"\n[*\n", b"\n[[z-a]]\na = b\n"])
def test_a_broken_editorconfig_is_named_before_anything_is_written(tmp_path, broken):
    make(tmp_path, {"a.md": FOX, "y/z/b.md": FOX, "y/z/.editorconfig": "[*]\nindent_style = tab\n"})
    make(tmp_path, {".editorconfig": "root = true\n[a.md]\nmax_line_length = 20\n"})
    (tmp_path / "y/.editorconfig").write_bytes(broken)
    assert_refused(run("-i", "-w", "editorconfig", ".", cwd=tmp_path), "y/.editorconfig:2: ")
    assert (tmp_path / "a.md").read_text() == FOX


@pytest.mark.parametrize(
    "odd", [b"max_line_length = 0", b"max_line_length = wide", b"indent_size = 0", b"  # caf\xe9"]
)
def test_what_editorconfig_calls_invalid_is_ignored(tmp_path, odd):
    (tmp_path / ".editorconfig").write_bytes(b"root = true\n[*]\n" + odd)
    done = run("-w", "editorconfig", given=f"{FOX} {FOX}", cwd=tmp_path)
    assert (done.returncode, done.stdout.index(b"\n")) == (0, 72)


@pytest.mark.parametrize("name", [".editorconfig", "justly.toml"])
@pytest.mark.parametrize("secret", ["swordfish", "swordfish = 1", "align = 'swordfish'\nnext"])
def test_an_error_shows_nothing_of_a_file_that_is_linked_to(tmp_path, name, secret):
    make(tmp_path, {"secret": f"{secret}\n" * 2 + "swordfish", "tree/a.md": FOX})
    (tmp_path / "tree" / name).symlink_to(tmp_path / "secret")
    done = run("--check", "-w", "editorconfig", ".", cwd=tmp_path / "tree")
    assert_refused(done, name)
    assert b"swordfish" not in done.stderr


@pytest.mark.parametrize("name", [".editorconfig", "justly.toml", ".gitignore"])
def test_what_steers_a_run_is_a_small_regular_file(tmp_path, name):
    make(tmp_path, {"a.md": FOX, name: "\n" * (2**20 + 1)})
    assert_refused(run("--check", "-w", "editorconfig", ".", cwd=tmp_path), name, "1 MiB")
    (tmp_path / name).unlink()
    os.mkfifo(tmp_path / name)
    assert_refused(run("--check", "-w", "editorconfig", ".", cwd=tmp_path), name, "regular file")


@pytest.mark.parametrize(
    ("name", "form"),
    [(".editorconfig", "[{}]"), ("justly.toml", "exclude = ['{}']"), (".gitignore", "{}")],
)
def test_a_pattern_that_would_take_years_is_stopped(tmp_path, name, form):
    make(tmp_path, {"a" * 200 + ".md": FOX, name: form.format("*a" * 20 + "b")})
    assert_refused(run("--check", "-w", "editorconfig", ".", cwd=tmp_path), name, "too long")
