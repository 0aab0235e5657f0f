"""Sharing tasks among the processor's cores, with the results in their order."""

import os
import signal
import sys
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from io import BytesIO
from multiprocessing import active_children, get_context, parent_process

from justly import extras
from justly.cli.jobs import Job, Outcome, run_task
from justly.cli.planning import Task
from justly.errors import JustlyError

_MOST_AT_ONCE = 16  # tasks that a worker is handed together


def share(
    job: Job, tasks: Sequence[Task], count: int
) -> Generator[tuple[Outcome, bytes], None, None]:
    """Yield the outcome and the output of each task. No worker outlives the iterator."""
    context = get_context("fork" if sys.platform == "linux" else "spawn")
    size = max(min(len(tasks) // (8 * count), _MOST_AT_ONCE), 1)
    pool = ProcessPoolExecutor(count, context, _begin)
    # So that the workers have cleared up by the time this process is seen to end.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        # pool.map() cancels what is left, and ending the workers would then raise in a thread.
        shares = [tasks[start : start + size] for start in range(0, len(tasks), size)]
        for future in [pool.submit(_work, job, each) for each in shares]:
            results, missed = future.result()
            extras.missed.update(missed)
            yield from results
    except BaseException as error:
        for worker in active_children():
            worker.terminate()  # which lets it remove its temporary file
        if isinstance(error, BrokenExecutor):
            raise JustlyError(
                "a worker was killed; every file is whole, so run justly again"
            ) from None
        raise
    finally:
        pool.shutdown()
        signal.signal(signal.SIGTERM, before)


def _begin() -> None:
    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()


def _work(job: Job, tasks: Sequence[Task]) -> tuple[list[tuple[Outcome, bytes]], set[str]]:
    outputs = [BytesIO() for _ in tasks]
    try:
        results = [
            (run_task(job, task, out), out.getvalue())
            for task, out in zip(tasks, outputs, strict=True)
        ]
        return results, extras.missed
    except SystemExit:  # it was told to terminate, and the pool would only hand it more work
        os._exit(1)
