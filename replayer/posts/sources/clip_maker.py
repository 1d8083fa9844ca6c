"""Makes the clips behind a post's players, so that they share by the rule for clips."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any, Self

import msgspec
from django.utils import timezone
from django.utils.crypto import salted_hmac

from replayer.library.access import Visitor
from replayer.library.models import Hour
from replayer.posts.models import Post
from replayer.sharing.access import default_title
from replayer.sharing.clip_data.content_choice import current_content
from replayer.sharing.content import Content
from replayer.sharing.models import Clip

_UNUSED_LIFE = timedelta(minutes=10)
"""Another tab may still show a clip that this text no longer has."""


def draft_label(post: Post) -> str:
    return f"draft {post.pk}"


def published_label(post: Post) -> str:
    return f"post {post.pk}"


@dataclass
class ClipMaker:
    author: Visitor
    label: str  # The clips' `made_for`.
    salt: str  # With the same salt, the same clip gets the same id, and so keeps its poster.
    is_draft: bool
    clips: dict[str, Clip] = field(default_factory=dict)  # Also saved clips that links name.

    @classmethod
    def for_draft(cls, author: Visitor, post: Post | None) -> Self:
        label = draft_label(post) if post else "file"
        return cls(replace(author, keys=frozenset()), label, label, is_draft=True)

    @classmethod
    def for_publishing(cls, author: Visitor, post: Post) -> Self:
        """Its ids are new, so that those of an earlier publication never open again."""
        return cls(author, published_label(post), secrets.token_hex(), is_draft=False)

    def make(
        self, hour: Hour, start: int, end: int, content: Content | None = None, **fields: Any
    ) -> str:
        clip = Clip(hour=hour, owner=self.author.user, made_for=self.label, **fields)
        clip.set_span(start, end)
        clip.title = clip.title or default_title(hour)
        clip.transcript &= hour.transcript_id is not None
        clip.content = content = content or current_content(clip)
        described = msgspec.json.encode([hour.pk, hour.revision, start, end, fields, content])
        clip.pk = salted_hmac(self.salt, described, algorithm="sha256").hexdigest()[:24]
        return self.use(clip)

    def use(self, clip: Clip) -> str:
        return self.clips.setdefault(clip.pk, clip).pk

    def store(self) -> None:
        made = [clip for clip in self.clips.values() if clip.made_for == self.label]
        stored = set(Clip.objects.filter(made_for=self.label).values_list("pk", flat=True))
        new = [clip for clip in made if clip.pk not in stored]
        Clip.objects.bulk_create(new, ignore_conflicts=True)
        unused = Clip.objects.filter(pk__in=stored - self.clips.keys())
        unused.filter(created_at__lt=timezone.now() - _UNUSED_LIFE).delete()
