"""Oracles and helpers that owe nothing to the code under test."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
import wcwidth

from justly import reflow

FOX = "red fox ran over the old stone wall and hid there until dark"
COMMAND = [sys.executable, "-m", "justly"]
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


def run(*arguments, given=b"", before=(), **keywords):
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
    need(shutil.which(words[0]), words[0])
    alone = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull, "HOME": str(cwd)}
    command, environment = list(map(str, words)), ON_PATH | alone | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        command, input=given, cwd=cwd, env=environment, capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stderr + done.stdout
    return done.stdout
