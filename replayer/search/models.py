"""The search index. Rows are replaced and never changed, so an id always means the same content."""

from django.db import models

from replayer.library.models import Hour


class Index(models.Model):
    class Part(models.TextChoices):
        CONVERSATION = "conversation"
        # First versions are indexed apart, since what is new in them depends on earlier hours.
        FIRST_VERSIONS = "first_versions"
        LATER_VERSIONS = "later_versions"

    hour = models.ForeignKey(Hour, models.CASCADE, related_name="search_indexes", db_index=False)
    part = models.CharField(max_length=20, choices=Part)
    tools = models.JSONField(help_text="The names of the tools that were called.")
    signature = models.BinaryField(help_text="Of its blocks, in the order of their ids.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["hour", "part"], name="one_index"),)


class Block(models.Model):
    """Passages of one kind, in time order."""

    index = models.ForeignKey(Index, models.CASCADE, related_name="blocks")
    kind = models.CharField(max_length=10)
    start = models.BigIntegerField(help_text="The moment of its first passage.")
    packed_places = models.BinaryField()
    folded = models.BinaryField(help_text="The texts without case, each ended by NUL, compressed.")
    original = models.BinaryField(help_text="The same, as they were written.")
