"""Jobs are rows, claimed with a conditional update, so any number of workers can share them.

A worker that dies stops renewing its heartbeat, and its job is queued again. So a task must be
safe to repeat, or else store its result in one transaction with `finish`.
"""

import secrets
from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import Now

from replayer.jobs.models import Job

HEARTBEAT = timedelta(seconds=3)
PRESUMED_DEAD = timedelta(seconds=20)
MOST_ATTEMPTS = 3

ACTIVE = Job.Status.QUEUED, Job.Status.RUNNING


def waiting() -> int:
    return Job.objects.filter(status=Job.Status.QUEUED).count()


def claim() -> Job | None:
    queued = Job.objects.filter(status=Job.Status.QUEUED)
    for pk in queued.order_by("-priority", "pk").values_list("pk", flat=True)[:16]:
        ticket = secrets.token_hex(16)
        running = {"status": Job.Status.RUNNING, "claim": ticket, "heartbeat": Now()}
        if queued.filter(pk=pk).update(**running, attempts=F("attempts") + 1):
            return Job.objects.filter(pk=pk, claim=ticket).first()
    return None


def renew(job: Job) -> None:
    _still_held(job).update(heartbeat=Now())


def finish(job: Job, outcome: Any, *, stopped: bool = False) -> bool:
    """Ends a job. Returns False if it was cancelled or given to another worker meanwhile."""
    status = Job.Status.STOPPED if stopped else Job.Status.DONE
    return bool(_still_held(job).update(status=status, outcome=outcome))


def failure(cause: str) -> dict[str, str]:
    return {"status": "failed", "error": cause}


def remove(job: Job) -> None:
    """Ends a job whose outcome nobody will ask for."""
    _still_held(job).delete()


def cancel(jobs: QuerySet[Job]) -> None:
    jobs.filter(status__in=ACTIVE).update(status=Job.Status.STOPPED, outcome=None)


def retry(jobs: QuerySet[Job]) -> None:
    stopped = jobs.filter(status=Job.Status.STOPPED)
    stopped.update(status=Job.Status.QUEUED, attempts=0, outcome=None)


def requeue_abandoned(living_processes: int = 0) -> None:
    running = Job.objects.filter(status=Job.Status.RUNNING)
    dead = running.filter(heartbeat__lt=Now() - PRESUMED_DEAD)
    # On SQLite one long write delays every heartbeat, so the processes are counted too.
    if dead.exists() and running.count() > living_processes:
        cause = "The worker died each time that it tried this, perhaps for want of memory."
        hopeless = dead.filter(attempts__gte=MOST_ATTEMPTS)
        hopeless.update(status=Job.Status.STOPPED, outcome=failure(cause))
        dead.update(status=Job.Status.QUEUED)


def _still_held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING, claim=job.claim)
