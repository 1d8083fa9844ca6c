"""What people write on a run. Unlike the rest of a library, no import can make it again."""

from django.conf import settings
from django.db import models

from replayer.library.models import Hour
from replayer.server.links import replay_url


class Note(models.Model):
    """Text and tags on a moment, a range, an entry, a file's line or a whole hour."""

    hour = models.ForeignKey(Hour, models.CASCADE, related_name="notes")
    start = models.BigIntegerField(
        null=True, help_text="Milliseconds on the hour's clock. Null for the whole hour."
    )
    end = models.BigIntegerField(null=True, help_text="Null unless it is on a range.")
    entry = models.IntegerField(null=True)
    file = models.TextField(blank=True)
    line = models.IntegerField(null=True)
    # With these two, `placement.py` keeps `start` and `end` right when the hour's clock changes.
    origin = models.BigIntegerField(null=True, help_text="The hour's, while it has no recording.")
    entry_moment = models.BigIntegerField(null=True)

    text = models.TextField(blank=True)
    tags = models.JSONField(default=list)

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        help_text="Null if it came from a personal server, a command or an import.",
    )
    model = models.CharField(max_length=100, blank=True, help_text="The model that wrote it.")
    import_key = models.CharField(
        max_length=64, blank=True, help_text="Names the engine's behaviour that it came from."
    )
    shared = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Note {self.pk} on {self.hour}"

    def get_absolute_url(self) -> str:
        agent = self.hour.agent
        end = None if self.end is None else self.end / 1000
        parts = {"end": end, "entry": self.entry, "file": self.file or None, "line": self.line}
        target = {name: value for name, value in parts.items() if value is not None}
        return replay_url(agent.run.name, agent.name, self.hour.number, self.start or 0, target)

    @property
    def author(self) -> str:
        if self.user:
            return self.user.get_username()
        return self.model or ("Clawblox" if self.import_key else "Owner")


class HourTitle(models.Model):
    """Whoever manages the run sets it, and all who see the run see it."""

    hour = models.OneToOneField(Hour, models.CASCADE, primary_key=True, related_name="title")
    text = models.TextField()

    def __str__(self) -> str:
        return self.text
