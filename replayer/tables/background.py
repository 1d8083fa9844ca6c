"""Has the worker make the table files once the library is quiet, so that no query waits."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from django.conf import settings
from django.db.models.functions import Now

from replayer.jobs import queue
from replayer.jobs.models import Job
from replayer.library.models import Hour, Run
from replayer.library.updates import OUTDATED
from replayer.tables.folders import discard_those_of_deleted_runs
from replayer.tables.parts import KEPT_TABLES, discard_outdated, make, parts_of

MAKE_TABLES = "make_tables"
QUIET_SECONDS = 15
_AFTER_ALL_ELSE = -3


class QuietWatch:
    """Queues a job when the hours have changed, and then stayed the same for a while."""

    def __init__(self) -> None:
        self._next_look = 0.0
        self._seen = self._queued = hash(frozenset())

    def __call__(self) -> None:
        if not settings.REPLAYER_TABLES_AHEAD or time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + QUIET_SECONDS
        # A live hour never stays the same, and must not hold up every other run's files.
        finished = Hour.objects.exclude(live_until__gt=Now()).values_list("revision")
        before, self._seen = self._seen, hash(frozenset(finished))
        is_busy = Job.objects.filter(status__in=queue.ACTIVE).exists()
        if before == self._seen != self._queued and not is_busy:
            Job.objects.filter(task=MAKE_TABLES).delete()
            Job.objects.create(task=MAKE_TABLES, priority=_AFTER_ALL_ELSE)
            self._queued = self._seen


queue_when_quiet = QuietWatch()


def make_tables(job: Job) -> None:
    """Gives way to any other job, and carries on after it."""
    discard_those_of_deleted_runs()
    for step in _steps():
        step()
        if Job.objects.filter(status=Job.Status.QUEUED).exclude(task=MAKE_TABLES).exists():
            Job.objects.create(task=MAKE_TABLES, priority=_AFTER_ALL_ELSE)
            break
    queue.remove(job)


def _steps() -> Iterator[Callable[[], None]]:
    """Each takes a second or two at most."""
    outdated = Hour.objects.filter(OUTDATED).values("agent__run")
    runs = list(Run.objects.exclude(pk__in=outdated).order_by("-pk"))
    for table in KEPT_TABLES:
        missing = (part for part in parts_of(table, runs) if not part.path.exists())
        yield from (partial(make, [part]) for part in missing)
    yield from (partial(discard_outdated, run) for run in runs)
