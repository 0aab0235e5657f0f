"""`--diff`, judged by the programs that apply it."""

import pytest

from tests.support import FOX, run, tool

TEXT = f"Один\nдва три\n\n{FOX}\n\n- a\n- b\n- c\n- d\n- e\n- f\n- g\n\n{FOX} {FOX}\n\nlast\nof all"
APPLY = [["git", "apply"], ["patch", "-p0", "--binary"]]


def assert_applies(folder, name, data, apply, *flags):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    expected, diff = run(*flags, path).stdout, run("--diff", *flags, name, cwd=folder)
    assert diff.returncode == run("--check", *flags, path).returncode == 1
    tool(*apply, cwd=folder, given=diff.stdout)
    assert path.read_bytes() == expected != data


@pytest.mark.parametrize("apply", APPLY)
@pytest.mark.parametrize("name", ["a b.txt", "日記.txt", 'a"\\.txt', "a\tb\n.txt", "docs/a.txt"])
def test_it_patches_the_file_that_was_named(tmp_path, name, apply):
    (tmp_path / "a.txt").write_text(TEXT, "utf-8")
    assert_applies(tmp_path, name, TEXT.encode(), apply)
    assert (tmp_path / "a.txt").read_text("utf-8") == TEXT


@pytest.mark.parametrize("apply", APPLY)
@pytest.mark.parametrize("encoding", ["cp1251", "utf-16", "utf-32-be", "iso2022_jp", "utf-8-sig"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_it_applies_in_any_encoding_with_any_line_end(tmp_path, encoding, end, apply):
    data = TEXT.replace("\n", end).encode(encoding)
    assert_applies(tmp_path, "日記.txt", data, apply, "--encoding", encoding)


def test_it_shows_only_the_change():
    done = run("--diff", given="a\n\nb c\nd")
    marker = "\\ No newline at end of file\n"
    head = "--- <stdin>\n+++ <stdin>\n@@ -1,4 +1,3 @@\n"
    assert (done.returncode, done.stdout.decode()) == (
        1,
        f"{head} a\n \n-b c\n-d\n{marker}+b c d\n{marker}",
    )
    assert run("--diff", given="a\n").returncode == 0
