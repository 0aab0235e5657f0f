"""What the benchmarks share: their text, and timing rivals in turn."""

import re
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from pydoc_data.topics import topics

JUSTLY = shutil.which("justly", path=Path(sys.executable).parent) or "justly"


def load(name: str | None) -> str:
    """Return a file's text, or else the prose of the language reference that comes with Python."""
    if name:
        return Path(name).read_text("utf-8-sig")
    blocks = dict.fromkeys(block for text in topics.values() for block in text.split("\n\n"))
    prose = [block for block in blocks if re.fullmatch(r"[A-Z](?:(?!\n |  \W)[^|=])+\.", block)]
    return "\n\n".join(prose) + "\n"


def paragraphs(text: str) -> list[str]:
    """Return each paragraph on one line."""
    return [" ".join(block.split()) for block in re.split(r"\n\s*\n", text) if block.strip()]


def race(rivals: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Return each rival's best time. They take turns, so that a busy spell slows all alike."""
    best = dict.fromkeys(rivals, float("inf"))
    for _ in range(rounds):
        for name, work in rivals.items():
            start = time.perf_counter()
            work()
            best[name] = min(best[name], time.perf_counter() - start)
    return best


def table(head: list[str], rows: Iterable[Iterable[object]]) -> None:
    """Print a table in Markdown."""
    print("\n| " + " | ".join(head) + " |\n" + "|---" * len(head) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
