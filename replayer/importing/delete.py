"""Deletes a run, an agent or an hour, and leaves the rest as if it had never been imported."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from django.db.models import Q, QuerySet

from replayer.importing.deletion_log import deleted_meanwhile, note_deletion
from replayer.importing.derived_data import save_with_files, stored_transcript
from replayer.importing.former_addresses import forget
from replayer.jobs.models import Job
from replayer.library.batches import batches
from replayer.library.blobs import drop_unused_blobs
from replayer.library.database import shrink_file
from replayer.library.locks import lock_run, long_transaction
from replayer.library.models import Hour, Recording, Run, Transcript
from replayer.library.updates import hours_deleted, hours_leaving

IMPORT_HOUR = "import_hour"
"""The task of a job that imports one hour. The job's subject is `RUN/AGENT/HOUR`."""


class Scope(NamedTuple):
    run: Run
    agent: str | None = None
    number: int | None = None

    def __str__(self) -> str:
        return "/".join(str(part) for part in self if part is not None)

    def hours(self) -> QuerySet[Hour]:
        hours = Hour.objects.filter(agent__run=self.run).order_by("agent", "number")
        return hours.filter(**_given(agent__name=self.agent, number=self.number))

    def jobs(self) -> QuerySet[Job]:
        within = Q(subject=str(self)) | Q(subject__startswith=f"{self}/")
        return Job.objects.filter(within, task=IMPORT_HOUR)


def delete_run(run: Run) -> None:
    _delete_one_by_one(Scope(run))
    for some in batches(list(run.blobs.values_list("pk", flat=True)), 50):
        with long_transaction():
            run.blobs.filter(pk__in=some).delete()
    with long_transaction():
        for locked in lock_runs([run]):
            _record_deletion(Scope(locked))
            locked.delete()
    shrink_file()


def delete_hours(scope: Scope) -> None:
    if scope.number is None:
        _delete_one_by_one(scope)
    with long_transaction():
        for run in lock_runs([scope.run]):
            places = list(scope.hours().values_list("agent", "number"))
            _record_deletion(scope)
            scope.hours().delete()
            for hour in hours_after(places):
                save_with_files(hour, stored_transcript(hour), None)
            drop_unused(run)
    shrink_file()


def _delete_one_by_one(scope: Scope) -> None:
    """Deletes whole agents' hours, each in a short transaction, so that others can write between.

    The last goes first, since later hours derive from earlier ones. So if this is interrupted,
    the hours that remain are whole.
    """
    with long_transaction():
        if lock_runs([scope.run]):
            _record_deletion(scope)
    for pk in scope.hours().reverse().values_list("pk", flat=True):
        with long_transaction():
            # Another request may have moved it elsewhere since it was listed.
            list(Hour.objects.filter(pk=pk).select_for_update().values_list("pk"))
            for parts in scope.hours().filter(pk=pk).values("transcript", "recording"):
                Hour.objects.filter(pk=pk).delete()
                Transcript.objects.filter(pk=parts["transcript"]).delete()
                Recording.objects.filter(pk=parts["recording"], hours=None).delete()


def lock_runs(runs: Iterable[Run]) -> list[Run]:
    """Locks the runs and their hours, in the same order as an import does."""
    ids = sorted(run.pk for run in runs)
    hours = Hour.objects.filter(agent__run__in=ids).order_by("agent", "number")
    list(hours.select_for_update(of=["self"], no_key=True).values_list("pk"))
    for pk in ids:
        with suppress(Run.DoesNotExist):
            lock_run(pk)
    return list(Run.objects.select_for_update().filter(pk__in=ids).order_by("pk"))


def record_removal(scope: Scope) -> None:
    """Records that the hours are leaving, so that no running import or upload brings them back."""
    note_deletion(str(scope))
    hours_leaving.send(None, run=scope.run)
    places = scope.hours().values_list("agent__name", "number")
    forget(str(Scope(scope.run, *place)) for place in places)
    scope.jobs().filter(status=Job.Status.DONE, outcome__url__startswith="/").update(
        outcome={"status": "removed"}
    )
    for job in scope.jobs().exclude(status=Job.Status.DONE).select_for_update():
        cause = deleted_meanwhile(job.subject, str(scope))
        job.status, job.outcome = Job.Status.DONE, {"status": "failed", "error": cause}
        job.save(update_fields=["status", "outcome"])


def _record_deletion(scope: Scope) -> None:
    record_removal(scope)
    hours_deleted.send(None, run=scope.run, hours=scope.hours())


def hours_after(places: Iterable[tuple[int, int]]) -> QuerySet[Hour]:
    """The next hour after each agent id and number. Its files derive from the hours before it."""
    later = (Hour.objects.filter(agent=agent, number__gt=number) for agent, number in places)
    following = [hours.order_by("number").values_list("pk", flat=True).first() for hours in later]
    return Hour.objects.filter(pk__in=following).order_by("agent", "number")


def drop_unused(locked: Run) -> None:
    """Deletes a run's unused rows, and the run itself if it has no hours and expects none."""
    locked.agents.filter(hours=None).delete()
    locked.recordings.filter(hours=None).delete()
    locked.transcripts.filter(hour=None).delete()
    drop_unused_blobs(locked)
    unplanned = locked.uploads.exclude(jobs__status=Job.Status.DONE)
    planned = Scope(locked).jobs().exclude(status=Job.Status.DONE)
    if not (locked.agents.exists() or unplanned.exists() or planned.exists()):
        locked.delete()


def _given(**conditions: object) -> dict[str, object]:
    return {name: value for name, value in conditions.items() if value is not None}
