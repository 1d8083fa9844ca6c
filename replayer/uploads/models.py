"""Uploads on their way into the library."""

import secrets
import shutil
from pathlib import Path

from django.conf import settings
from django.db import models
from django.db.models import QuerySet
from django.utils import timezone

from replayer.jobs.models import Job
from replayer.library.access import Visitor
from replayer.library.models import Run

PLAN_UPLOAD = "plan_upload"


def new_upload_id() -> str:
    return secrets.token_hex(12)


def uploads_folder() -> Path:
    return Path(settings.REPLAYER_HOME, "uploads")


class Upload(models.Model):
    id = models.CharField(primary_key=True, max_length=24, default=new_upload_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    title = models.CharField(max_length=200)
    name = models.CharField(max_length=200, blank=True, help_text="The user's name for the run.")
    add_to = models.ForeignKey(Run, models.CASCADE, null=True, related_name="uploads")
    new_run = models.BooleanField(default=False, help_text="It never joins a stored run.")
    agent = models.CharField(max_length=100, blank=True)
    fingerprint = models.CharField(max_length=64, blank=True, help_text="Of the list of files.")
    summary = models.JSONField(default=dict)
    errors = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)
    active_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.title

    @property
    def folder(self) -> Path:
        """The folder of the upload's files. They are not masked, so it is removed early."""
        return uploads_folder() / self.id

    @property
    def sender(self) -> Visitor:
        return Visitor(self.owner)

    def lockable_jobs(self) -> QuerySet[Job]:
        """The upload's jobs without a join, since an update through a join would not be atomic."""
        return Job.objects.filter(pk__in=self.jobs.values("pk"))

    def discard(self) -> None:
        """Deletes the upload and its files. Hours that it has imported stay in the library."""
        folder = self.folder
        self.delete()
        shutil.rmtree(folder, ignore_errors=True)

    def touch(self) -> bool:
        """Postpones expiry, and locks the row in a transaction. False if it has been discarded."""
        return bool(Upload.objects.filter(pk=self.pk).update(active_at=timezone.now()))


class UploadFile(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files", db_index=False)
    number = models.IntegerField(help_text="Its place in the list that the client sent.")
    path = models.TextField(help_text="Under the upload's folder.")
    size = models.BigIntegerField()
    received = models.BigIntegerField(default=0)
    wanted = models.BooleanField(help_text="False for a blob, until a history shows it is safe.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["upload", "number"], name="one_upload_file"),
        )

    def bytes_on_disk(self, folder: Path) -> int:
        """The file's size on disk. It is less than `received` if only the database was restored."""
        path = folder / self.path
        return path.stat().st_size if path.is_file() else 0


class UploadJob(Job):
    """A job of an upload: first its planning, and then the import of each hour."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="jobs")


class ReservedName(models.Model):
    """The name of a run that an upload is about to make, so that no other upload takes it."""

    name = models.CharField(primary_key=True, max_length=100)
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="reserved_names")
