"""Running tree-sitter in a process of its own, since a grammar is C code that can crash or hang.

The process runs this file as a script, so it imports nothing from justly.
"""

import atexit
import faulthandler
import marshal
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

Rows = tuple[int, int]  # the first and the last

_KINDS = ("heredoc_start", "heredoc_end", "php_end_tag")  # which are wanted as well as comments

# A grammar that takes longer than this has hung: they read a megabyte in about a second.
_SECONDS, _SECONDS_A_BYTE = 30, 30e-6

_lock = threading.Lock()
_running: dict[int, "subprocess.Popen[bytes]"] = {}  # by owner, since a fork needs its own


class Node(NamedTuple):
    """Where a node of the syntax tree is. All counts are in bytes, and from 0."""

    kind: str
    start: int
    stop: int
    first_row: int
    first_column: int
    last_row: int
    last_column: int


class CrashError(Exception):
    """The grammar crashed or hung."""


def parse(function: str, source: bytes) -> tuple[list[Rows], list[Node]]:
    """Return the rows of each error, and the comments and the other nodes that are wanted."""
    with _lock:
        if os.getpid() not in _running:
            _running[os.getpid()] = _start()
        process = _running[os.getpid()]
        assert process.stdin
        assert process.stdout
        try:
            marshal.dump((function, source), process.stdin)
            process.stdin.flush()
            answer = marshal.loads(marshal.load(process.stdout))
        except BaseException as error:
            _stop()
            raise CrashError if isinstance(error, EOFError | OSError) else error from None
    if answer is None:
        raise ImportError(function)
    errors, nodes = answer
    return errors, list(map(Node._make, nodes))


def _start() -> "subprocess.Popen[bytes]":
    command, pipe = [sys.executable, "-I", "-S", __file__, *map(str, sys.path)], subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


@atexit.register
def _stop() -> None:
    if process := _running.pop(os.getpid(), None):
        with suppress(OSError), process:
            process.kill()


def _serve() -> None:
    sys.path[:] = sys.argv[1:]
    while True:  # until its input ends
        function, source = marshal.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(_SECONDS + _SECONDS_A_BYTE * len(source), exit=True)
        try:
            answer = _find(function, source)
        except ImportError:
            answer = None
        faulthandler.cancel_dump_traceback_later()
        marshal.dump(marshal.dumps(answer), sys.stdout.buffer)  # one object is read in one go
        sys.stdout.buffer.flush()


def _find(function: str, source: bytes) -> tuple[list[Rows], list[Any]]:
    from tree_sitter import Parser, QueryCursor

    grammar, query = _load(function)
    root = Parser(grammar).parse(source).root_node
    nodes = [  # as plain tuples, since marshal takes no others
        (kind, node.start_byte, node.end_byte, *node.start_point, *node.end_point)
        for kind, found in QueryCursor(query).captures(root).items()
        for node in found
    ]
    nodes.sort(key=lambda node: (node[1], -node[2]))
    return sorted(_errors(root)), nodes


def _errors(root: Any) -> Iterator[Rows]:
    """Yield the rows of what the grammar skipped, and of what it found missing."""
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        faulty = [child for child in node.children if child.has_error]
        pending += faulty
        if node.is_error or not faulty:
            yield node.start_point[0], node.end_point[0]


@cache
def _load(function: str) -> tuple[Any, Any]:
    from tree_sitter import Language, Query

    module, _, name = function.partition(".")
    grammar = Language(getattr(import_module(f"tree_sitter_{module}"), name or "language")())
    kinds = {
        grammar.node_kind_for_id(number) or ""
        for number in range(grammar.node_kind_count)
        if grammar.node_kind_is_named(number) and grammar.node_kind_is_visible(number)
    }
    wanted = [kind for kind in kinds if kind.endswith("comment") or kind in _KINDS]
    return grammar, Query(grammar, " ".join(f"({kind}) @{kind}" for kind in wanted))


if __name__ == "__main__":
    _serve()
