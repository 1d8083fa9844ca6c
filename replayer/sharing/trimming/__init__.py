"""A clip's footage: its range and its panels, and nothing else.

Every answer here is built from named fields, never by taking fields away. So whatever is added to
an hour later is withheld until someone decides that a clip may have it.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import cast

from django.core.cache import cache
from django.http import Http404

from replayer.analysis.explanation.shapes import Explanation
from replayer.formats.transcripts.model import Image
from replayer.library import shapes
from replayer.library.models import Entry
from replayer.library.reading import workspace
from replayer.library.reading.footage import Footage, WholeHour
from replayer.sharing.models import Clip
from replayer.sharing.trimming import files
from replayer.sharing.trimming.entries import SharedEntries
from replayer.sharing.trimming.explanation import explain_anew
from replayer.sharing.trimming.world import SharedWorld

_CLOCKS_APART = "The transcript's clock does not overlap the recording's. They may not match."
_UNTIMED_FILES = "File versions that are not known to exist by this clip's end are withheld."


class ClipFootage(Footage):
    def __init__(self, clip: Clip) -> None:
        self.clip, self._hour = clip, clip.hour
        self.start, self.end = clip.span
        self.revision = f"{clip.hour.revision}.{clip.edition}"
        self._whole = WholeHour(clip.hour)
        self._world = SharedWorld(self._whole, self.start, self.end)
        self._transcript = SharedEntries(self._whole, clip)
        self.entries = self._transcript.ids

    def manifest(self) -> shapes.Manifest:
        hour, run, url = self._hour, self._hour.agent.run, self.clip.get_absolute_url()
        named = run.is_public
        return shapes.Manifest(
            run=shapes.RunItem(
                name=run.name if named else "",
                title=run.title if named else "",
                url=run.get_absolute_url() if named else "",
                scripted=run.scripted,
            ),
            agent=shapes.AgentLink(name=hour.agent.name, url=""),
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
            notes=list(self._notes()),
            agents=[],
        )

    def overview(self) -> shapes.Overview:
        whole = self._whole.overview()
        return shapes.Overview(
            movement={key: self._within(whole["movement"][key]) for key in ("players", "objects")},
            idle=self._within(whole["idle"]),
            actions=[
                shapes.ActionItem(t=a["t"], player=a["player"], type=a["type"], data=a["data"])
                for a in whole["actions"]
                if self._holds(a["t"])
            ],
            chat=self.chat(),
            files=self.versions(),
        )

    def explanation(self) -> Explanation:
        key = f"explanation/{self._hour.revision}/{self.start}/{self.end}/{self.clip.transcript}"
        if (found := cache.get(key)) is None:
            found = explain_anew(self._hour, list(self.parts()), self._transcript.record())
            cache.set(key, found, timeout=None)
        return cast(Explanation, found)

    def chunk(self, number: int) -> bytes | None:
        return self._world.chunk(number)

    def state(self, ms: int) -> shapes.WorldState:
        self._check_holds(ms)
        return self._whole.state(ms)

    def rows(self, ids: range) -> list[shapes.EntryRow]:
        return self._transcript.rows(ids)

    def details(self, ids: range) -> list[shapes.EntryDetail]:
        return self._transcript.details(ids)

    def image(self, entry: int, index: int) -> Image:
        if index >= self.detail(entry).get("images", 0):
            raise Http404("There is no such image.")
        return self._whole.image(entry, index)

    def chat(self) -> list[shapes.ChatItem]:
        return [
            shapes.ChatItem(t=m["t"], player=m["player"], name=m["name"], text=m["text"])
            for m in self._whole.chat()
            if self._holds(m["t"])
        ]

    def versions(self) -> list[shapes.FileItem]:
        return self._versions

    def files(self, ms: int) -> dict[str, shapes.FileItem]:
        self._check_holds(ms)
        return workspace.standing(self._versions, ms)

    def blob(self, digest: str) -> bytes:
        if not any(version["blob"] == digest for version in self._versions):
            raise Http404("This clip has no such file version.")
        return self._whole.blob(digest)

    @cached_property
    def _versions(self) -> list[shapes.FileItem]:
        if not self.clip.workspace:
            return []
        return files.shared_versions(self._whole, self.start, self.end, self.entries)

    def _transcript_summary(self) -> shapes.TranscriptSummary | None:
        if not self.clip.transcript or self._hour.transcript is None:
            return None
        return shapes.TranscriptSummary(
            program=self._hour.transcript.program,
            version="",
            models=[],
            entries=len(self.entries),
            pages=self._transcript.times(self.entries[:: Entry.PAGE_SIZE]),
        )

    def _notes(self) -> Iterator[str]:
        if self.entries and self._hour.alignment == "assumed":
            yield _CLOCKS_APART
        if self.clip.workspace and not files.is_complete(self._hour):
            yield _UNTIMED_FILES

    def _holds(self, t: float) -> bool:
        return self.start / 1000 <= t <= self.end / 1000

    def _check_holds(self, ms: int) -> None:
        if not self.start <= ms <= self.end:
            raise Http404(f"This clip runs from t={self.start / 1000} to t={self.end / 1000}.")

    def _within(self, spans: Iterable[shapes.Span]) -> list[shapes.Span]:
        start, end = self.start / 1000, self.end / 1000
        return [(max(a, start), min(b, end)) for a, b in spans if a <= end and b >= start]
