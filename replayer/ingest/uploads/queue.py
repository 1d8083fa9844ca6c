"""Jobs are rows, claimed with a conditional update, so any number of workers can share them.

A worker that dies stops renewing its heartbeat, and its job is queued again. That is always safe:
an hour is stored in one transaction with the end of its job.
"""

import secrets
import shutil
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from replayer.ingest.models import Job, Upload, uploads_folder

HEARTBEAT = timedelta(seconds=3)
PRESUMED_DEAD = timedelta(seconds=20)
MOST_ATTEMPTS = 3
EXPIRY = timedelta(hours=24)

ACTIVE = Job.Status.QUEUED, Job.Status.RUNNING


def waiting() -> int:
    return Job.objects.filter(status=Job.Status.QUEUED).count()


def claim() -> Job | None:
    queued = Job.objects.filter(status=Job.Status.QUEUED)
    for pk in queued.order_by("pk").values_list("pk", flat=True)[:16]:
        ticket = secrets.token_hex(16)
        running = {"status": Job.Status.RUNNING, "claim": ticket, "heartbeat": Now()}
        if queued.filter(pk=pk).update(**running, attempts=F("attempts") + 1):
            return Job.objects.select_related("upload__add_to").filter(pk=pk, claim=ticket).first()
    return None


def renew(job: Job) -> None:
    _still_held(job).update(heartbeat=Now())


def finish(job: Job, outcome: Any, *, stopped: bool = False) -> bool:
    """False if the job was cancelled or given to another worker meanwhile."""
    status = Job.Status.STOPPED if stopped else Job.Status.DONE
    return bool(_still_held(job).update(status=status, outcome=outcome))


def failure(cause: str) -> dict[str, str]:
    return {"status": "failed", "error": cause}


@transaction.atomic
def cancel(upload: Upload) -> None:
    upload.touch()  # Waits for a planning that is just adding its hours.
    upload.jobs.filter(status__in=ACTIVE).update(status=Job.Status.STOPPED, outcome=None)


def retry(upload: Upload) -> None:
    upload.touch()
    stopped = upload.jobs.filter(status=Job.Status.STOPPED)
    stopped.update(status=Job.Status.QUEUED, attempts=0, outcome=None)


def discard(upload: Upload) -> None:
    """Forgets the upload. Hours that it has already brought stay in the library."""
    folder = upload.folder
    upload.delete()
    shutil.rmtree(folder, ignore_errors=True)


def tidy(living_processes: int = 0) -> None:
    """Rescues dead workers' jobs, expires old uploads, and removes bytes that are done with."""
    running = Job.objects.filter(status=Job.Status.RUNNING)
    dead = running.filter(heartbeat__lt=Now() - PRESUMED_DEAD)
    # On SQLite one long write holds up every heartbeat, so silence alone proves little.
    if dead.exists() and running.count() > living_processes:
        cause = "The worker died each time that it tried this, perhaps for want of memory."
        hopeless = dead.filter(attempts__gte=MOST_ATTEMPTS)
        hopeless.update(status=Job.Status.STOPPED, outcome=failure(cause))
        dead.update(status=Job.Status.QUEUED)

    old = Upload.objects.filter(active_at__lt=timezone.now() - EXPIRY)
    for upload in old.exclude(jobs__status__in=ACTIVE):
        upload.delete()

    for folder in list(uploads_folder().glob("*")):
        statuses = set(Upload.objects.filter(pk=folder.name).values_list("jobs__status", flat=True))
        if statuses <= {Job.Status.DONE}:
            shutil.rmtree(folder, ignore_errors=True)


def _still_held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING, claim=job.claim)
