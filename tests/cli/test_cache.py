"""The cache changes nothing but the time."""

import os
import subprocess

import pytest

from justly.cli import cache, jobs
from justly.cli.main import main
from tests.cli.test_settings import make
from tests.support import COMMAND, FOX


@pytest.fixture
def store(tmp_path, monkeypatch):
    make(tmp_path, {"tree/a.md": f"{FOX}\n", "tree/b.md": "one two\nsix\n"})
    monkeypatch.chdir(tmp_path / "tree")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/justly/unchanged"


@pytest.fixture
def check(store, monkeypatch, capfd):
    """Return a function that checks the tree, and gives the files that were parsed and named."""
    parsed, run = [], jobs.Job.run
    monkeypatch.setattr(jobs.Job, "run", lambda *a: parsed.append(a[2].name) or run(*a))

    def checked(*flags):
        parsed.clear()
        main(["--check", *flags, "."])
        return " ".join(parsed), " ".join(capfd.readouterr().out.split())

    return checked


def test_a_file_that_needed_no_change_is_not_parsed_again(check):
    assert (check(), check()) == (("a.md b.md", "b.md"), ("b.md", "b.md"))


def test_other_content_options_or_versions_are_not_taken_for_it(check, store, monkeypatch):
    check()
    assert check("-w", "20") == ("a.md b.md", "a.md b.md")
    status = os.stat("a.md")
    make(store.parents[2], {"tree/a.md": f"{FOX}\n".replace("red ", "red\n")})
    os.utime("a.md", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert check()[1] == "a.md b.md"
    make(store.parents[2], {"tree/a.md": f"{FOX}\n", "more/markdown_it_py-99.dist-info/a": ""})
    assert check()[0] == "b.md"
    monkeypatch.syspath_prepend(store.parents[2] / "more")
    assert check()[0] == "a.md b.md"
    monkeypatch.setattr(cache, "VERSION", "99")
    assert check()[0] == "a.md b.md"


def test_no_cache_neither_reads_nor_writes(check, store):
    check("--no-cache")
    assert not store.exists()
    check()
    assert check("--no-cache")[0] == "a.md b.md"


def test_a_warning_shows_every_time(store, capfd):
    (store.parents[2] / "tree/c.py").write_text("x = (\n")
    main(["--check", "-q", ".", "c.py"])
    main(["--check", ".", "c.py"])
    assert "c.py:1: warning" in capfd.readouterr().err


@pytest.mark.parametrize("damage", ["bytes", "folder", "blocked", "read-only", "pipe"])
def test_a_damaged_cache_changes_no_result(check, store, damage):
    store.parent.mkdir(parents=True)
    if damage == "blocked":
        store.parent.rmdir()
        store.parent.touch()
    elif damage in ("folder", "pipe"):
        (os.mkdir if damage == "folder" else os.mkfifo)(store)
    else:
        store.write_bytes(bytes(range(255)))
        store.chmod(0o444 if damage == "read-only" else 0o644)
    assert check()[1] == check()[1] == "b.md"


def test_it_is_bounded_and_forgets_the_oldest(check, store):
    store.parent.mkdir(parents=True)
    store.write_bytes(bytes(3 << 20))
    check()
    assert (store.stat().st_size, check()[0]) == (1 << 20, "b.md")


def test_runs_at_once_agree(store):
    runs = [
        subprocess.Popen([*COMMAND, "--check", "-q", "."], stdout=-1, stderr=-1) for _ in range(4)
    ]
    assert {run.communicate() for run in runs} == {(b"b.md\n", b"")}
    assert os.listdir(store.parent) == ["unchanged"]
