"""One line on the terminal that shows how a long run is going."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from justly.cli.input import Source
from justly.cli.terminal import label, to_terminal

_PATIENCE = 2.0  # seconds
_INTERVAL = 0.25
_LONGEST_NAME = 20  # the line must not wrap, or it could not be erased


@contextmanager
def showing(source: Source, began: float) -> Iterator[None]:
    """Show the progress through `source` once the run that `began` then has grown long."""
    finished = threading.Event()

    def show() -> None:
        shown = ""
        while not finished.wait(_INTERVAL):
            elapsed = time.monotonic() - began
            if elapsed >= _PATIENCE:
                shown = _line(source, elapsed).ljust(len(shown))
                to_terminal("\r" + shown)
        if shown:
            to_terminal("\r" + " " * (len(shown) + _LONGEST_NAME) + "\r")

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def _line(source: Source, elapsed: float) -> str:
    size = source.status.st_size
    read = f"{source.done / size:.0%}" if source.regular and size else f"{source.done >> 20} MiB"
    return f"justly: {label(source.name)[-_LONGEST_NAME:]}: {read} read, {elapsed:.0f} s"
