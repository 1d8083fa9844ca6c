"""A clip's data: its range and its panels, and nothing else.

Every answer here is built from named fields, never by taking fields away. So whatever is added to
an hour later is withheld until someone decides that a clip may have it.
"""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import cast

import msgspec
from django.core.cache import cache

from replayer.analysis.explanation.schemas import Explanation
from replayer.formats.deltas import Content
from replayer.formats.transcripts.model import Image
from replayer.library import schemas
from replayer.library.errors import NotFoundError
from replayer.library.queries import workspace
from replayer.replay.data import HourData, ReplayData
from replayer.sharing.carried_notes import clip_notes
from replayer.sharing.clip_data import files
from replayer.sharing.clip_data.bounds import Bounds
from replayer.sharing.clip_data.content_choice import content_of
from replayer.sharing.clip_data.entries import SharedEntries
from replayer.sharing.clip_data.explanation import empty_explanation, shared_explanation
from replayer.sharing.clip_data.world import SharedWorld
from replayer.sharing.models import Clip
from replayer.tracks.tracks import join

_CLOCKS_APART = "The transcript's clock does not overlap the recording's. They may not match."
_UNTIMED_FILES = "Some file versions are withheld, since they may be later than this clip."


class ClipData(ReplayData):
    def __init__(self, clip: Clip) -> None:
        self.clip, self._hour, self._content = clip, clip.hour, content_of(clip)
        self.start, self.end = clip.span
        self._bounds = Bounds(self.start / 1000, self.end / 1000)
        self.revision = f"{clip.hour.lasting_revision}.{clip.edition}"
        self.content_revision = f"{clip.hour.revision}.{clip.edition}"
        self._whole = HourData(clip.hour)
        self._world = SharedWorld(self._whole, self.start, self.end, self._content.recorded_until)
        self._world_bounds = Bounds(self.start / 1000, self._world.end / 1000)
        self._transcript = SharedEntries(self._whole, clip, self._content, self._bounds)
        self.entries = range(len(self._transcript.ids))

    def manifest(self) -> schemas.Manifest:
        hour, run, url = self._hour, self._hour.agent.run, self.clip.get_absolute_url()
        named, notes = run.is_public, self._notes()
        return schemas.Manifest(
            run=schemas.RunItem(
                name=run.name if named else "",
                title=run.title if named else "",
                url=run.get_absolute_url() if named else "",
                scripted=run.scripted,
            ),
            agent=schemas.AgentLink(name=hour.agent.name, title=hour.agent.label, url=""),
            hour=hour.number,
            url=url,
            api=f"/api/v1{url}",
            socket=f"/ws{url}",
            revision=self.revision,
            start=self.start / 1000,
            duration=self.end / 1000,
            world=self._world.summary(),
            transcript=self._transcript_summary(),
            snapshot=False,
            notes=list(notes),
            note_panels=notes,
            carried_notes=clip_notes(self.clip, chosen) if (chosen := self._content.notes) else [],
            agents=[],
        )

    def overview(self) -> schemas.Overview:
        whole = self._whole.overview()
        moved = whole["movement"] if self._world.is_shared else {}
        return schemas.Overview(
            movement={
                key: _within(moved.get(key, []), self._world_bounds)
                for key in ("players", "objects")
            },
            idle=_within(whole["idle"], self._bounds),
            actions=[
                schemas.ActionItem(t=a["t"], player=a["player"], type=a["type"], data=a["data"])
                for a in whole["actions"]
                if self._world.holds(a["t"])
            ],
            chat=self.chat(),
            files=self.versions(),
        )

    def explanation(self) -> Explanation:
        if not self._world.is_shared:
            return empty_explanation()
        shared = msgspec.json.encode([self._bounds, self.clip.transcript, self._content])
        key = f"explanation/{self._hour.revision}/{hashlib.sha256(shared).hexdigest()}"
        return cast(Explanation, cache.get_or_set(key, self._explain))

    def chunk(self, number: int) -> bytes | None:
        return self._world.chunk(number)

    def state(self, ms: int) -> schemas.WorldState:
        self._check_holds(ms)
        return self._world.state(ms)

    def rows(self, places: range) -> list[schemas.EntryRow]:
        return self._transcript.rows(places)

    def details(self, places: range) -> list[schemas.EntryDetail]:
        return self._transcript.details(places)

    def place_of(self, entry: int) -> int:
        return self._transcript.places.get(entry, -1)

    def image(self, entry: int, index: int) -> Image:
        if index >= self.detail(entry).get("images", 0):
            raise NotFoundError("There is no such image.")
        return self._whole.image(entry, index)

    def chat(self) -> list[schemas.ChatItem]:
        return [
            schemas.ChatItem(t=m["t"], player=m["player"], name=m["name"], text=m["text"])
            for m in self._whole.chat()
            if self._world.holds(m["t"])
        ]

    def versions(self) -> list[schemas.FileItem]:
        return self._versions

    def files(self, ms: int) -> dict[str, schemas.FileItem]:
        self._check_holds(ms)
        return super().files(ms)

    def blob(self, digest: str) -> bytes:
        if not any(version["blob"] == digest for version in self._versions):
            raise NotFoundError("This clip has no such file version.")
        return self._whole.blob(digest)

    def contents(self) -> Iterator[Content]:
        return workspace.with_contents(self._hour, self._versions)

    @cached_property
    def _versions(self) -> list[schemas.FileItem]:
        chosen, entries = self._content.files, self._transcript.places
        return files.shared_versions(self._hour, chosen, self._bounds, entries) if chosen else []

    def _transcript_summary(self) -> schemas.TranscriptSummary | None:
        if not self.clip.transcript or self._hour.transcript is None:
            return None
        return schemas.TranscriptSummary(
            program=self._hour.transcript.program,
            version="",
            models=[],
            entries=len(self.entries),
            pages=self._transcript.page_starts(),
        )

    def _notes(self) -> dict[str, str]:
        """Maps each note to the panel that it is about."""
        notes = {}
        if self.entries and self._world.is_shared and self._hour.alignment == "assumed":
            notes[_CLOCKS_APART] = "transcript"
        if self._content.files_withheld:
            notes[_UNTIMED_FILES] = "workspace"
        return notes

    def _explain(self) -> Explanation:
        entries = self.details(self.entries) if self._transcript_summary() else None
        return shared_explanation(self._hour, join(list(self.parts())), self._world_bounds, entries)

    def _check_holds(self, ms: int) -> None:
        if not self.start <= ms <= self.end:
            raise NotFoundError(
                f"This clip runs from t={self.start / 1000} to t={self.end / 1000}."
            )


def _within(spans: Iterable[schemas.Span], bounds: Bounds) -> list[schemas.Span]:
    return [(bounds.clamp(a), bounds.clamp(b)) for a, b in spans if bounds.overlaps(a, b)]
