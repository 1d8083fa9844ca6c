"""Imports many hours, on every core."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager, suppress

import django
from django.db import connections

from replayer.formats.errors import FormatError
from replayer.formats.layouts import FoundHour
from replayer.formats.masking import session_tokens
from replayer.formats.workspace import read_snapshot
from replayer.ingest.importing import Outcome, import_hour, slug
from replayer.library.models import Run

_MOST_PROCESSES = 8


def import_hours(hours: Sequence[FoundHour]) -> Iterator[Outcome]:
    """Yields each hour's outcome as it comes in."""
    # An agent may copy its token into a file that outlives the hour, so all are learned first.
    tokens: dict[str, set[str]] = defaultdict(set)
    for run in Run.objects.filter(name__in={slug(hour.run, "run") for hour in hours}):
        tokens[run.name].update(run.token_digests)
    if len(hours) == 1:
        yield import_hour(hours[0], tokens[slug(hours[0].run, "run")] | _tokens_in(hours[0]))
        return
    with _processes(len(hours)) as pool:
        for hour, found in zip(hours, pool.map(_tokens_in, hours), strict=True):
            tokens[slug(hour.run, "run")] |= found
        jobs = [pool.submit(import_hour, hour, tokens[slug(hour.run, "run")]) for hour in hours]
        for job in as_completed(jobs):
            yield job.result()


@contextmanager
def _processes(jobs: int) -> Iterator[Executor]:
    connections.close_all()  # A forked process must not share them.
    count = min(jobs, os.cpu_count() or 1, _MOST_PROCESSES)
    pool = ProcessPoolExecutor(count, initializer=django.setup)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _tokens_in(hour: FoundHour) -> set[str]:
    tokens: set[str] = set()
    with suppress(OSError, FormatError):  # The hour's own import will report it.
        if hour.transcript:
            tokens |= session_tokens(hour.transcript.read_bytes())
        if hour.workspace:
            tokens = tokens.union(
                *map(session_tokens, read_snapshot(hour.workspace).files.values())
            )
    return tokens
