"""Imports many hours, on every core."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool

from django.db import connections

from replayer.ingest.importing import Outcome, import_hour
from replayer.ingest.planning import PlannedHour
from replayer.ingest.processes import prepare_process

_MOST_PROCESSES = 8


def import_hours(hours: Sequence[PlannedHour]) -> Iterator[Outcome]:
    """Yields each hour's outcome as it comes in."""
    processes = min(len(hours), os.cpu_count() or 1, _MOST_PROCESSES)
    if processes < 2:
        yield from map(import_hour, hours)
        return
    connections.close_all()  # A forked process must not share them.
    pool = ProcessPoolExecutor(processes, initializer=prepare_process)
    try:
        jobs = {pool.submit(import_hour, hour): hour.label for hour in hours}
        for job in as_completed(jobs):
            try:
                yield job.result()
            except BrokenProcessPool:
                cause = f"{jobs[job]}: an import process was killed, perhaps for want of memory"
                yield Outcome(jobs[job], "failed", error=cause, retryable=True)
    finally:
        pool.shutdown(cancel_futures=True)
