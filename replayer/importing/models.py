"""What later imports must know of earlier ones."""

from django.db import models

from replayer.library.models import Hour


class Deletion(models.Model):
    """A run, an agent or an hour that was deleted or moved. Ids follow time."""

    digest = models.CharField(max_length=64, help_text="Of `RUN`, `RUN/AGENT` or `RUN/AGENT/HOUR`.")


class FormerAddress(models.Model):
    """Where an hour was before it was moved, or an agent or a run that the move emptied."""

    digest = models.CharField(primary_key=True, max_length=64, help_text="As in Deletion.")
    hour = models.ForeignKey(Hour, models.CASCADE, related_name="former_addresses")


class UnmaskedUuid(models.Model):
    """A UUID that is readable in an hour. A later import may show that it is a session token."""

    hour = models.ForeignKey(Hour, models.CASCADE, related_name="unmasked_uuids", db_index=False)
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["hour", "digest"], name="one_unmasked_uuid"),
        )
        indexes = (models.Index(fields=["digest"], name="unmasked_uuids_by_digest"),)
