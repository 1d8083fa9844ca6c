"""Imports many hours, on every core."""

from collections.abc import Iterator, Sequence
from concurrent.futures import as_completed
from concurrent.futures.process import BrokenProcessPool

from replayer.ingest.importing import Outcome, import_hour
from replayer.ingest.planning import PlannedHour
from replayer.ingest.processes import pool_for


def import_hours(hours: Sequence[PlannedHour]) -> Iterator[Outcome]:
    """Yields each hour's outcome as it comes in."""
    if (pool := pool_for(len(hours))) is None:
        yield from map(import_hour, hours)
        return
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
