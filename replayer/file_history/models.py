from django.db import models

from replayer.library.models import Hour


class WrittenLines(models.Model):
    """The calls behind the lines of a file version that no single edit accounts for."""

    hour = models.ForeignKey(Hour, models.CASCADE, related_name="written_lines")
    path = models.TextField()
    blob = models.CharField(max_length=64)
    calls = models.JSONField(help_text="Each line's number, its call's id, and when that ended.")
