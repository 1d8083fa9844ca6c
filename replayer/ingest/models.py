"""Uploads on their way into the library, and what later imports must know of earlier ones."""

import secrets
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone

from replayer.library.access import Visitor
from replayer.library.models import Hour, Run


def new_upload_id() -> str:
    return secrets.token_hex(12)


def uploads_folder() -> Path:
    return Path(settings.REPLAYER_HOME, "uploads")


class Upload(models.Model):
    id = models.CharField(primary_key=True, max_length=24, default=new_upload_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    title = models.CharField(max_length=200)
    name = models.CharField(max_length=200, blank=True, help_text="The user's name for the run.")
    add_to = models.ForeignKey(Run, models.CASCADE, null=True)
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
        """Holds unmasked files, so it is removed as soon as nothing more can be done with it."""
        return uploads_folder() / self.id

    @property
    def sender(self) -> Visitor:
        return Visitor(self.owner)

    def touch(self) -> bool:
        """Puts off expiry, and in a transaction locks the row. False if it has been discarded."""
        return bool(Upload.objects.filter(pk=self.pk).update(active_at=timezone.now()))


class UploadFile(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files", db_index=False)
    number = models.IntegerField(help_text="Its place in the list that the client sent.")
    path = models.TextField(help_text="Under the upload's folder.")
    size = models.BigIntegerField()
    received = models.BigIntegerField(default=0)
    wanted = models.BooleanField(help_text="False for a blob, until a history shows it is safe.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["upload", "number"], name="one_file"),)

    def __str__(self) -> str:
        return self.path

    def bytes_on_disk(self, folder: Path) -> int:
        """Fewer than were received, if the database was restored without the home folder."""
        path = folder / self.path
        return path.stat().st_size if path.is_file() else 0


class Job(models.Model):
    """Work for any worker: first planning an upload, and then each of its hours."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"  # Cancelled, or failed through no fault of the files.

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="jobs")
    run = models.CharField(max_length=100, blank=True)
    hour = models.JSONField(null=True, help_text="A PlannedHour, or null for the planning.")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    claim = models.CharField(max_length=32, blank=True, help_text="New for each attempt.")
    attempts = models.IntegerField(default=0)
    heartbeat = models.DateTimeField(null=True)
    outcome = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"job {self.pk}"


class ReservedName(models.Model):
    """The name of a run that an upload is about to make, so that no other upload takes it."""

    name = models.CharField(primary_key=True, max_length=100)
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="reserved_names")

    def __str__(self) -> str:
        return self.name


class Deletion(models.Model):
    """A run, an agent or an hour that was deleted or moved. Ids follow time."""

    digest = models.CharField(max_length=64, help_text="Of `RUN`, `RUN/AGENT` or `RUN/AGENT/HOUR`.")

    def __str__(self) -> str:
        return self.digest


class FormerAddress(models.Model):
    """Where an hour was before it was moved, or an agent or a run that the move emptied."""

    digest = models.CharField(primary_key=True, max_length=64, help_text="As a Deletion's.")
    hour = models.ForeignKey(Hour, models.CASCADE, related_name="former_addresses")

    def __str__(self) -> str:
        return self.digest


class Sighting(models.Model):
    """A UUID that is readable in an hour. A later import may show that it is a session token."""

    hour = models.ForeignKey(Hour, models.CASCADE, related_name="sightings", db_index=False)
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["hour", "digest"], name="one_sighting"),)
        indexes = (models.Index(fields=["digest"], name="sightings_by_digest"),)

    def __str__(self) -> str:
        return self.digest
