"""Deletes a run, an agent or an hour, and leaves the rest as if it had never been imported."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from replayer.importing.deletion_log import deleted_meanwhile, note_deletion
from replayer.importing.derived_data import save_with_files, stored_transcript
from replayer.importing.former_addresses import forget
from replayer.importing.store import drop_unused_blobs
from replayer.jobs.models import Job
from replayer.library.models import Hour, Run
from replayer.library.updates import hours_leaving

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


@transaction.atomic
def delete_run(run: Run) -> None:
    for locked in lock_runs([run]):
        record_removal(Scope(locked))
        locked.delete()


@transaction.atomic
def delete_hours(scope: Scope) -> None:
    for run in lock_runs([scope.run]):
        places = list(scope.hours().values_list("agent", "number"))
        record_removal(scope)
        scope.hours().delete()
        for hour in hours_after(places):
            save_with_files(hour, stored_transcript(hour), None)
        drop_unused(run)


def lock_runs(runs: Iterable[Run]) -> list[Run]:
    """Locks the runs and their hours, in the same order as an import does."""
    ids = [run.pk for run in runs]
    hours = Hour.objects.filter(agent__run__in=ids).order_by("agent", "number")
    list(hours.select_for_update(of=["self"], no_key=True).values_list("pk"))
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
