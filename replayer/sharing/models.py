"""Clips and galleries. Whoever has the id of one may watch it, so ids cannot be guessed."""

import secrets
from typing import Literal

from django.conf import settings
from django.db import models
from django.urls import reverse

from replayer.library.models import Hour
from replayer.library.packed_json import pack, unpack
from replayer.sharing.content import Content

Camera = Literal["follow", "orbit", "eyes", "top"]


def new_id() -> str:
    """96 bits, in characters that no chat program or Markdown parser cuts from a link."""
    return secrets.token_hex(12)


class Shared(models.Model):
    id = models.CharField(primary_key=True, max_length=24, default=new_id)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        help_text="Null if it was made on a personal server or by a command.",
    )
    title = models.CharField(max_length=100)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title


class Clip(Shared):
    hour = models.ForeignKey(Hour, models.CASCADE, related_name="clips")
    start = models.BigIntegerField(help_text="Milliseconds, as is the end. See `span`.")
    end = models.BigIntegerField()
    origin = models.BigIntegerField(
        null=True, help_text="The hour's origin, if it had no recording when the range was set."
    )
    transcript = models.BooleanField(default=True)
    workspace = models.BooleanField(default=False)
    untimed_files = models.BooleanField(
        default=False, help_text="The workspace includes versions whose time is not known."
    )
    notes = models.BooleanField(default=False, help_text="It carries the notes in its range.")
    packed_content = models.BinaryField(null=True)
    camera = models.CharField(max_length=10, default="follow")
    pose = models.CharField(max_length=200, blank=True)
    marks = models.TextField(blank=True, help_text="As `clip_marks` gives them.")
    speed = models.FloatField(default=1)
    poster = models.BinaryField(default=b"", help_text="A JPEG.")
    edition = models.IntegerField(default=0, help_text="Counts its edits.")
    made_for = models.CharField(
        max_length=40,
        blank=True,
        db_index=True,
        help_text="The post or draft that made it.",
    )

    def get_absolute_url(self) -> str:
        return reverse("clip", args=[self.pk])

    @property
    def span(self) -> tuple[int, int]:
        """The range on the hour's clock, which moves when a recording joins a transcript."""
        start, end = self.start, self.end
        if self.origin is not None:
            start, end = (self.hour.clock.moment(self.origin + ms) for ms in (start, end))
            if not 0 <= start < end:  # It was before the recording began, or during a sleep.
                start = max(start, 0)
                end = start + self.end - self.start
        return start, min(end, self.hour.duration)

    def set_span(self, start: int, end: int) -> None:
        self.start, self.end = start, end
        self.origin = None if self.hour.recording_id else self.hour.origin

    @property
    def content(self) -> Content | None:
        return None if self.packed_content is None else unpack(self.packed_content, Content)

    @content.setter
    def content(self, content: Content) -> None:
        self.packed_content = pack(content)

    @property
    def poster_url(self) -> str:
        return f"{self.get_absolute_url()}/poster.jpg?edition={self.edition}"


class Gallery(Shared):
    description = models.TextField(blank=True)
    featured = models.BooleanField(
        default=False, help_text="The library shows it to all who may see the runs of its clips."
    )

    def get_absolute_url(self) -> str:
        return reverse("gallery", args=[self.pk])


class Tile(models.Model):
    """A clip's place in a gallery. Ids follow the gallery's order."""

    gallery = models.ForeignKey(Gallery, models.CASCADE, related_name="tiles")
    clip = models.ForeignKey(Clip, models.CASCADE, related_name="tiles")
    caption = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.clip} in {self.gallery}"
