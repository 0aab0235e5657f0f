import os
import signal
import subprocess
import sys

import pytest

from justly import JustlyError
from justly.cli.rewriting import replacing
from tests.support import FOX, assert_refused, need, run

BEFORE, AFTER = b"one\r\ntwo\r\n", b"one two\r\n"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_bytes(BEFORE)
    return path


def assert_untouched(path):
    assert path.read_bytes() == BEFORE
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("flags", [["-i"], ["-o", "link.txt"]])
def test_rewriting_keeps_mode_owner_and_symlinks(path, flags):
    need(os.name == "posix", "owners and links")
    owner = (1234, 5678) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(path, *owner)
    path.chmod(0o640)
    link = path.with_name("link.txt")
    link.symlink_to(path.name)
    assert run(*flags, link.name, cwd=path.parent).returncode == 0
    status = path.stat()
    assert (path.read_bytes(), link.is_symlink()) == (AFTER, True)
    assert (status.st_mode & 0o777, status.st_uid, status.st_gid) == (0o640, *owner)
    assert len(list(path.parent.iterdir())) == 2


@pytest.mark.parametrize("flags", [["-i"], ["-o", "notes.txt"]])
def test_a_file_that_would_not_change_is_not_touched(path, flags):
    path.write_bytes(AFTER)
    os.utime(path, (1, 1))
    assert run(*flags, path, cwd=path.parent).returncode == 0
    assert path.stat().st_mtime == 1


def test_a_new_file_follows_the_umask(path):
    need(os.name == "posix", "a umask")
    run("-o", path.with_name("new"), path, umask=0o027)
    assert path.with_name("new").stat().st_mode & 0o777 == 0o640


def test_a_pipe_is_simply_written(path):
    need(os.path.exists("/dev/stdout"), "/dev/stdout")
    assert run("-o", "/dev/stdout", path).stdout == AFTER


def test_a_read_only_file_is_respected(path):
    path.chmod(0o444)
    assert_refused(run("-i", path), "read-only")
    assert_untouched(path)


def test_a_failed_input_leaves_the_output_whole(path):
    assert_refused(run("-o", path, path, "missing"), "missing")
    assert_untouched(path)


@pytest.mark.parametrize("flag", ["-i", "-o"])
def test_a_full_disk_leaves_the_file_whole(path, flag):
    need(os.name == "posix", "resource limits")
    import resource

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4, 4))

    environment = {name: value for name, value in os.environ.items() if "COVERAGE" not in name}
    done = run(flag, path, *[path] * (flag == "-o"), preexec_fn=no_room, env=environment)
    assert_refused(done, "notes.txt: File too large")
    assert_untouched(path)


@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM", "SIGINT"])
def test_a_kill_in_the_middle_leaves_the_file_whole(path, name):
    need(os.name == "posix", "signals")
    program = f"""if True:
        import os, signal, sys
        from justly.cli.main import main
        signal.signal(signal.SIGINT, signal.default_int_handler)
        os.fsync = lambda descriptor: signal.raise_signal(signal.{name})
        sys.exit(main())
    """
    done = subprocess.run([sys.executable, "-c", program, "-i", path], capture_output=True)
    number = getattr(signal, name)
    assert (done.returncode, done.stderr) == (-number if name == "SIGKILL" else 128 + number, b"")
    assert path.read_bytes() == BEFORE
    if name != "SIGKILL":
        assert_untouched(path)


def test_someone_elses_change_is_not_overwritten(path):
    with pytest.raises(JustlyError, match="changed while"), replacing(str(path)):
        path.write_bytes(b"theirs")
    assert path.read_bytes() == b"theirs"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("name", ["a.py", "data.JSON", "rows.csv", "Makefile"])
def test_code_and_data_are_rewritten_only_on_request(path, name):
    path = path.rename(path.with_name(name))
    assert_refused(run("-i", path), "not prose", "--prefix", "--syntax")
    assert run("-i", "-p", "#", path).returncode == 0
    assert_untouched(path)
    run("-i", "--syntax", "text", path)
    assert path.read_bytes() == AFTER


def test_check_names_only_the_files_that_would_change(path):
    done = run("--check", "-", path.name, given=AFTER, cwd=path.parent)
    assert (done.returncode, done.stdout) == (1, b"notes.txt\n")
    assert run("--check", given=f"{FOX}\n\n" * 9000).returncode == 0
    assert run("--check", given="a ").returncode == 1
    assert_untouched(path)


def test_diff_shows_the_change(path):
    done = run("--diff", given="a\nb")
    marker = "\\ No newline at end of file\n"
    expected = f"--- <stdin>\n+++ <stdin>\n@@ -1,2 +1 @@\n-a\n-b\n{marker}+a b\n{marker}"
    assert (done.returncode, done.stdout.decode()) == (1, expected)
    assert b"+a b" in run("--diff", given="a\nb".encode("utf-16")).stdout.replace(
        b"\xef\xbb\xbf", b""
    )
    assert (run("--diff", given="a\n").returncode, run("--diff", path).returncode) == (0, 1)
    assert_untouched(path)
