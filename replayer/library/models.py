"""The stored record of runs. Moments are whole milliseconds on the hour's clock."""

import re
import secrets
import zlib
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from replayer.analysis.activity import Movement
from replayer.analysis.clock import Clock
from replayer.formats.masking import Masker
from replayer.formats.recording.model import Log
from replayer.formats.secrets import MASKING_VERSION
from replayer.formats.secrets.chosen_text import ChosenText
from replayer.library.packed_json import unpack
from replayer.library.stages import STAGE_VERSIONS

_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Run(models.Model):
    class Visibility(models.TextChoices):
        PRIVATE = "private"
        UNLISTED = "unlisted"
        PUBLIC = "public"

    name = models.SlugField(unique=True, max_length=100, allow_unicode=True)
    title = models.CharField(max_length=200)
    scripted = models.BooleanField(default=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    key = models.CharField(max_length=40, default=new_key, help_text="Opens an unlisted run.")
    created_at = models.DateTimeField(auto_now_add=True)
    # A session token that one hour reveals must be masked in hours that are imported later.
    token_digests = models.JSONField(default=list, editable=False)
    chosen_texts = models.JSONField(default=list, editable=False, help_text="To mask, as digests.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.name])

    @property
    def is_public(self) -> bool:
        return self.visibility == Run.Visibility.PUBLIC

    def masker(self) -> Masker:
        return Masker(self.token_digests, msgspec.convert(self.chosen_texts, list[ChosenText]))


class Agent(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="agents")
    name = models.SlugField(max_length=100, allow_unicode=True, db_index=False)
    title = models.CharField(max_length=100, blank=True, help_text="As its files spell its name.")
    former_names = models.JSONField(default=list, help_text="Old links use these.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["run", "name"], name="one_agent_a_name"),)

    def __str__(self) -> str:
        return f"{self.run}/{self.name}"

    def save(self, **options: Any) -> None:
        # A title is shown inside sentences, whose other words it must not be able to reverse.
        self.title = _DIRECTION_CONTROLS.sub("", self.title)
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("agent", args=[self.run.name, self.name])

    @property
    def label(self) -> str:
        return self.title or self.name


class Recording(models.Model):
    """One recording of the world, shared by the agents who were in it."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="recordings")
    digest = models.CharField(max_length=64, help_text="Of the source file.")
    world_name = models.TextField()
    end = models.IntegerField()
    chunk_starts = models.JSONField()
    packed_log = models.BinaryField()
    packed_movement = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["run", "digest"], name="one_recording"),)

    @property
    def log(self) -> Log:
        return unpack(self.packed_log, Log)

    @property
    def movement(self) -> Movement:
        return unpack(self.packed_movement, Movement)


class Chunk(models.Model):
    """Part of a recording's tracks, in the format of `tracks.codec`."""

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="chunks", db_index=False)
    number = models.IntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["recording", "number"], name="one_chunk"),)


class Transcript(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="transcripts")
    digest = models.CharField(max_length=64, help_text="Of the source file.")
    program = models.CharField(max_length=20)
    version = models.TextField()
    model_names = models.JSONField()
    session_id = models.TextField()
    prompt = models.TextField()
    started_at = models.BigIntegerField(help_text="Epoch milliseconds, as are the page starts.")
    length = models.IntegerField()
    page_starts = models.JSONField()
    warnings = models.JSONField()
    packed_responses = models.BinaryField()
    places = models.JSONField(null=True, help_text="Each entry id's index. Null if they are equal.")
    reader_version = models.IntegerField(default=0)
    edition = models.IntegerField(default=0, help_text="Rises with each change while it is live.")


class ResponseTexts(models.Model):
    """What each response said, so that a table of responses need not unpack every entry."""

    transcript = models.OneToOneField(Transcript, models.CASCADE, primary_key=True)
    packed = models.BinaryField()


class Entry(models.Model):
    """Times are epoch milliseconds, so that entries need no change when a recording joins them."""

    PAGE_SIZE = 200

    transcript = models.ForeignKey(
        Transcript, models.CASCADE, related_name="entries", db_index=False
    )
    number = models.IntegerField()
    kind = models.CharField(max_length=20)
    at = models.BigIntegerField()
    ended_at = models.BigIntegerField(null=True)
    listing = models.BinaryField(help_text="What the transcript shows before a click, as JSON.")
    packed_entry = models.BinaryField()
    edition = models.IntegerField(null=True, help_text="The live edition that last wrote it.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["transcript", "number"], name="one_entry"),)


class Hour(models.Model):
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="hours", db_index=False)
    number = models.IntegerField()
    recording = models.ForeignKey(Recording, models.RESTRICT, null=True, related_name="hours")
    transcript = models.OneToOneField(Transcript, models.RESTRICT, null=True)
    snapshot = models.JSONField(null=True, help_text="Path to blob digest, at the hour's end.")
    history = models.JSONField(null=True, help_text="Epoch ms, path and digest of each change.")
    workspace_digest = models.CharField(
        max_length=64, blank=True, help_text="Of the source files, if they have a history."
    )
    hub_hash = models.TextField(
        blank=True, help_text="Its hub folder, and a hash of the files there."
    )
    masking_version = models.IntegerField(
        default=0, db_index=True, help_text="0 again once its owner has chosen more text to mask."
    )
    live_until = models.DateTimeField(
        null=True, help_text="Its watcher keeps this ahead. Null once an import has finished it."
    )
    grew_at = models.DateTimeField(null=True, help_text="When a watcher last added to it.")

    # The rest derives from the above.
    stage_versions = models.JSONField(default=dict)
    revision = models.CharField(max_length=40, default=new_key)
    overview_edition = models.IntegerField(
        default=0, help_text="Rises when a live hour gains more than motion and entries."
    )
    duration = models.BigIntegerField(default=0)
    origin = models.BigIntegerField(default=0, help_text="The epoch millisecond of moment 0.")
    clock_points = models.JSONField(default=list, help_text="Empty if the clocks kept step.")
    alignment = models.CharField(max_length=20, blank=True)
    player = models.TextField(blank=True)
    player_name = models.TextField(blank=True)
    messages_sent = models.IntegerField(default=0, help_text="Chat messages that the agent spoke.")
    stats = models.JSONField(default=dict, help_text="See `analysis.stats`.")
    idle = models.JSONField(default=list)
    memory_size = models.BigIntegerField(null=True, help_text="Null if the files are not known.")
    file_changes = models.JSONField(default=list)
    own_words = models.JSONField(null=True, help_text="What the agent wrote about the hour.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["agent", "number"], name="one_hour"),)
        indexes = (
            models.Index(
                fields=["agent"], condition=models.Q(grew_at__isnull=False), name="watched_hours"
            ),
        )

    def __str__(self) -> str:
        return f"{self.agent}/{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.agent.run.name, self.agent.name, self.number])

    @property
    def is_masked(self) -> bool:
        """Whether the hour is masked by the current rules. If not, none of its text is served."""
        return self.masking_version >= MASKING_VERSION

    @property
    def is_live(self) -> bool:
        """Whether a watcher is following the hour. This lapses if the watcher dies."""
        return self.live_until is not None and self.live_until > timezone.now()

    @property
    def lasting_revision(self) -> str:
        """Like `revision`, but it stays the same while a watcher only adds to the hour."""
        if self.live_until is None:
            return self.revision
        player = zlib.crc32(self.player.encode())
        return f"live-{self.pk}-{self.recording_id}-{self.transcript_id}-{player}"

    @property
    def is_outdated(self) -> bool:
        return not self.is_masked or self.stage_versions != STAGE_VERSIONS

    @property
    def clock(self) -> Clock:
        return Clock(self.clock_points) if self.clock_points else Clock.steady(self.origin)


class Explanation(models.Model):
    """What happened in an hour that has a recording. See `analysis.explanation.schemas`."""

    hour = models.OneToOneField(Hour, models.CASCADE, primary_key=True)
    summary = models.JSONField()
    milestones = models.JSONField()
    packed_events = models.BinaryField()
    names = models.JSONField(
        default=dict, help_text="Names of fixed parts, keyed by position and size."
    )


class Blob(models.Model):
    """The content of a workspace file, stored once however many versions have it."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="blobs", db_index=False)
    digest = models.CharField(max_length=64)
    base = models.CharField(
        max_length=64, blank=True, help_text="If this is a delta, a whole blob's digest."
    )
    compressed = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["run", "digest"], name="one_blob"),)


class FileVersion(models.Model):
    """A file's content until its next version. Ids follow time within an hour."""

    hour = models.ForeignKey(Hour, models.CASCADE, related_name="file_versions")
    path = models.TextField()
    ms = models.BigIntegerField(null=True, help_text="Null for the hour's starting state.")
    blob = models.CharField(max_length=64, blank=True, help_text="A digest; empty once deleted.")
    size = models.IntegerField()
    origin = models.CharField(max_length=10)
    entry = models.IntegerField(null=True)
