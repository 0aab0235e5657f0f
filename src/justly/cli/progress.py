"""One line on the terminal that shows how a long run is going."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from justly.cli.terminal import to_terminal

_PATIENCE = 2.0  # seconds
_INTERVAL = 0.25
_SPARE = 20  # columns, in case the characters of a name were wide


@contextmanager
def showing(describe: Callable[[], str], began: float) -> Iterator[None]:
    """Show what `describe` says, once the run that `began` then has grown long."""
    finished = threading.Event()

    def show() -> None:
        shown = ""
        while not finished.wait(_INTERVAL):
            elapsed = time.monotonic() - began
            if elapsed >= _PATIENCE:
                shown = f"justly: {describe()}, {elapsed:.0f} s".ljust(len(shown))
                to_terminal("\r" + shown)
        if shown:
            to_terminal("\r" + " " * (len(shown) + _SPARE) + "\r")

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
