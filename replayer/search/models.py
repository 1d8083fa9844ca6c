"""The search index. Rows are replaced and never changed, so an id always means the same content."""

from typing import get_args

from django.db import models

from replayer.library.models import Hour
from replayer.search.passages import HitKind


class Index(models.Model):
    class Part(models.TextChoices):
        CONVERSATION = "conversation"
        # First versions are indexed apart, since what is new in them depends on earlier hours.
        FIRST_VERSIONS = "first_versions"
        LATER_VERSIONS = "later_versions"
        EVENTS = "events"

    hour = models.ForeignKey(Hour, models.CASCADE, related_name="search_indexes", db_index=False)
    part = models.CharField(max_length=20, choices=Part)
    tools = models.JSONField(help_text="The names of the tools that were called.")
    speakers = models.JSONField(default=list, help_text="The names of those who spoke in chat.")
    paths = models.JSONField(default=list, help_text="Of the files that gained lines.")
    unnamed = models.JSONField(default=dict, help_text="Made-up names in its events, by landmark.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["hour", "part"], name="one_index"),)


PARTS_BY_KIND: dict[str, tuple[Index.Part, ...]] = {
    **dict.fromkeys(get_args(HitKind), (Index.Part.CONVERSATION,)),
    "file": (Index.Part.FIRST_VERSIONS, Index.Part.LATER_VERSIONS),
    "event": (Index.Part.EVENTS,),
    "note": (),
}


class Vocabulary(models.Model):
    """An index's words. It knows the index's blocks by the order of their ids."""

    index = models.OneToOneField(Index, models.CASCADE, primary_key=True)
    signature = models.BinaryField()
    packed = models.BinaryField()


class Block(models.Model):
    """Passages of one kind, in time order."""

    index = models.ForeignKey(Index, models.CASCADE, related_name="blocks")
    kind = models.CharField(max_length=10)
    start = models.BigIntegerField(help_text="The moment of its first passage.")
    packed_places = models.BinaryField()
    folded = models.BinaryField(help_text="The texts without case, each ended by NUL, compressed.")
    original = models.BinaryField(help_text="The same, as they were written.")
