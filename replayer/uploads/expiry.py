"""Uploaded files are not masked, so they are kept no longer than they are needed."""

import shutil
from datetime import timedelta

from django.utils import timezone

from replayer.jobs.models import Job
from replayer.jobs.queue import ACTIVE
from replayer.uploads.models import Upload, uploads_folder

EXPIRY = timedelta(hours=24)


def remove_expired() -> None:
    old = Upload.objects.filter(active_at__lt=timezone.now() - EXPIRY)
    for upload in old.exclude(jobs__status__in=ACTIVE):
        upload.delete()

    for folder in list(uploads_folder().glob("*")):
        statuses = set(Upload.objects.filter(pk=folder.name).values_list("jobs__status", flat=True))
        if statuses <= {Job.Status.DONE}:
            shutil.rmtree(folder, ignore_errors=True)
