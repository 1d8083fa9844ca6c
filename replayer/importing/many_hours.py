"""Imports many hours, on every core."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import as_completed
from concurrent.futures.process import BrokenProcessPool

from replayer.importing.one_hour import Outcome, import_hour
from replayer.importing.planning import PlannedHour
from replayer.jobs.processes import collect_cycles_rarely, process_pool, processes_for


def import_hours(hours: Sequence[PlannedHour]) -> Iterator[Outcome]:
    if processes_for(len(hours)) < 2:
        collect_cycles_rarely()
        yield from map(import_hour, hours)
        return
    unfinished = yield from _until_killed(hours)
    # One killed process ends its whole pool, so these go one by one, to find the hour at fault.
    for hour in unfinished:
        if (yield from _until_killed([hour])):
            cause = f"{hour.label}: its import process was killed, perhaps for want of memory"
            yield Outcome(hour.label, "failed", error=cause, retryable=True)


def _until_killed(hours: Sequence[PlannedHour]) -> Generator[Outcome, None, list[PlannedHour]]:
    """Imports hours until a process is killed. Returns the hours that have no outcome."""
    pool = process_pool(len(hours))
    try:
        jobs = {pool.submit(import_hour, hour): hour for hour in hours}
        for job in as_completed(jobs):
            if not isinstance(job.exception(), BrokenProcessPool):
                del jobs[job]
                yield job.result()
        return list(jobs.values())
    finally:
        pool.shutdown(cancel_futures=True)
