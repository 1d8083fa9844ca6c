"""Has a worker update the hours that an older release stored, or that must be masked again."""

from dataclasses import dataclass

from django.db.models import Count
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from replayer.accounts.visitors import visitor_of
from replayer.jobs import queue
from replayer.jobs.models import Job
from replayer.library.models import Hour
from replayer.library.updates import OUTDATED, UNMASKED

UPDATE_HOUR = "update_hour"


@dataclass(frozen=True)
class UpdateProgress:
    """Counts only the hours that the visitor may see."""

    hours: int
    done: int
    is_masking: bool


def queue_updates() -> None:
    """Queues outdated hours, behind uploads, with unmasked ones first. Retries failed ones."""
    jobs = Job.objects.filter(task=UPDATE_HOUR)
    # Every command comes here, and on SQLite even an empty delete would wait for other writers.
    if failed := jobs.filter(status=Job.Status.STOPPED):
        failed.delete()
    queued = set(jobs.filter(status=Job.Status.QUEUED).values_list("subject", "priority"))
    hours = Hour.objects.filter(OUTDATED).order_by("-agent__run", "agent", "number")
    wanted = [(str(h.pk), -2 if h.is_masked else -1) for h in hours.only("masking_version")]
    new = [job for job in wanted if job not in queued]
    Job.objects.bulk_create([Job(task=UPDATE_HOUR, subject=s, priority=p) for s, p in new])


def update_progress(request: HttpRequest) -> UpdateProgress | None:
    if not Job.objects.filter(task=UPDATE_HOUR, status__in=queue.ACTIVE).exists():
        return None
    counts = Hour.objects.filter(agent__run__in=visitor_of(request).runs()).aggregate(
        hours=Count("pk"),
        outdated=Count("pk", filter=OUTDATED),
        unmasked=Count("pk", filter=UNMASKED),
    )
    hours, outdated = counts["hours"], counts["outdated"]
    return UpdateProgress(hours, hours - outdated, counts["unmasked"] > 0) if outdated else None


def context(request: HttpRequest) -> dict[str, object]:
    return {"updates": SimpleLazyObject(lambda: update_progress(request))}
