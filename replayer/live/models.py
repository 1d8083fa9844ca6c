"""Runs that `replayer watch --to` is sending from another machine."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import models

from replayer.uploads.models import new_upload_id


def feeds_folder() -> Path:
    return Path(settings.REPLAYER_HOME, "feeds")


class Feed(models.Model):
    FOLLOWED_FOR = timedelta(minutes=1)
    """How long the server goes on following after it last heard from the sender."""

    id = models.CharField(primary_key=True, max_length=24, default=new_upload_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    title = models.CharField(max_length=200, help_text="The same title resumes the feed.")
    run_name = models.CharField(max_length=100, help_text="The run exists once it has an hour.")
    size = models.BigIntegerField(default=0, help_text="Bytes received.")
    errors = models.JSONField(default=list, help_text="The latest, for the sender to show.")
    heard_at = models.DateTimeField(auto_now_add=True)
    followed_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.title

    @property
    def folder(self) -> Path:
        """Its files are not masked, so it is removed when the feed has been silent for a day."""
        return feeds_folder() / self.id

    @property
    def mirror(self) -> Path:
        """The copy of the sender's folder."""
        return self.folder / "run"

    @property
    def lock_file(self) -> Path:
        """Held while the mirror is written or read. Each write renews its time."""
        return self.folder / "mirror.lock"
