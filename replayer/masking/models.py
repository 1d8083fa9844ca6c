from django.db import models

from replayer.library.models import Hour


class MaskingReview(models.Model):
    """The masks in an hour, and its random-looking strings. It is made when it is first wanted."""

    hour = models.OneToOneField(Hour, models.CASCADE, primary_key=True)
    revision = models.CharField(max_length=40, help_text="The hour's, when this was made.")
    packed_findings = models.BinaryField()
