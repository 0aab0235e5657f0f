"""Oracles and helpers that owe nothing to the code under test."""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, contextmanager, redirect_stderr
from pathlib import Path
from textwrap import dedent

import pytest
import wcwidth

from justly import extras, reflow
from justly.cli.main import main

FOX = "red fox ran over the old stone wall and hid there until dark"
COMMAND = [sys.executable, "-m", "justly"]
PIPE_HOLDS = 4096  # bytes, on any system
ROOT = Path(__file__).parent.parent
ON_PATH = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

ESCAPES = re.compile(r"\x1b\[[0-9;:]*m|\x1b\]8;[^\x07\x1b]*(?:\x07|\x1b\\)")


def shown(text):
    return ESCAPES.sub("", text)


def cells(line):
    words = shown(line).expandtabs().split(" ")
    return sum(map(wcwidth.wcswidth, words)) + len(words) - 1


def ink(text):
    return re.sub(r"[ \t\r\n]", "", shown(text))


def block(text):
    """Let a test show text as it looks."""
    return dedent(text).removeprefix("\n")


def assert_sets(source, width, expected, **options):
    """Check the result, and that setting it again changes nothing."""
    assert reflow(source, width, **options) == expected
    assert reflow(expected, width, **options) == expected


def run(*arguments, given=b"", cwd=os.curdir):
    """Run the command in this process, on real descriptors. Return what `subprocess.run` would."""
    given = given.encode() if isinstance(given, str) else given
    if len(given) > PIPE_HOLDS:
        return spawn(*arguments, given=given, cwd=cwd)
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe:
        pipe.write(given)
    forget_earlier_runs()
    with (
        open(reading, "rb") as source,
        tempfile.TemporaryFile() as out,
        redirected(0, source),
        redirected(1, out),
        redirect_stderr(io.StringIO()) as messages,
        chdir(cwd),
    ):
        status = main(list(map(str, arguments)))
        out.seek(0)
        said = messages.getvalue().encode()
        return subprocess.CompletedProcess(arguments, status, out.read(), said)


def forget_earlier_runs():
    """The command remembers what it finds in each folder, for it expects to run only once."""
    extras.missed.clear()
    for name, module in list(sys.modules.items()):
        if name.startswith("justly.cli."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


@contextmanager
def redirected(descriptor, file):
    saved = os.dup(descriptor)
    os.dup2(file.fileno(), descriptor)
    try:
        yield
    finally:
        os.dup2(saved, descriptor)
        os.close(saved)


def spawn(*arguments, given=b"", before=(), **keywords):
    """Run the command in a process of its own, for a test of what surrounds one."""
    given = given.encode() if isinstance(given, str) else given
    command = [*before, *COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, timeout=120, **keywords)
    assert b"Traceback" not in done.stderr
    return done


def assert_refused(done, *phrases):
    message = done.stderr.decode()
    assert (done.returncode, done.stdout) == (2, b"")
    assert message.startswith("justly: ")
    assert message.count("\n") == 1
    for phrase in phrases:
        assert phrase in message


def need(present, what):
    """Skip a test that cannot run here, except in CI, where everything must."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def without(module, *arguments, given):
    """Run the command as if `module` were not installed."""
    program = f"import sys; sys.modules[{module!r}] = None; import justly.cli.main as m; "
    command = [sys.executable, "-c", program + "sys.exit(m.main())", *arguments]
    return subprocess.run(command, input=given.encode(), capture_output=True, timeout=120)


def tool(*words, cwd, given=b""):
    """Run another program, which must succeed, with justly on its path. Return its output."""
    need(shutil.which(words[0], path=ON_PATH["PATH"]), words[0])
    alone = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull, "HOME": str(cwd)}
    command, environment = list(map(str, words)), ON_PATH | alone | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        command, input=given, cwd=cwd, env=environment, capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stderr + done.stdout
    return done.stdout
