"""Reads and masks an hour's files. This is the slow step, so it holds no lock."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Self

from replayer.formats.history import Change, list_history
from replayer.formats.masking import Masker
from replayer.formats.recording import read_recording
from replayer.formats.recording.container import wal_of
from replayer.formats.recording.model import Log, Look
from replayer.formats.transcripts.excerpts import concatenate, excerpt
from replayer.formats.transcripts.model import READER_VERSION, Transcript
from replayer.formats.workspace import composed_names, list_workspace, reason_to_leave_out
from replayer.importing.files import errors_name_file, transcript_at, workspace_digest
from replayer.importing.planning import Excerpt
from replayer.library.blobs import NewBlobs
from replayer.library.models import Hour
from replayer.library.queries import workspace
from replayer.tracks import codec
from replayer.tracks.resolve import resolve
from replayer.tracks.tracks import Tracks


@dataclass(frozen=True)
class RecordingPart:
    path: Path
    digest: str
    log: Log
    tracks: Tracks
    chunks: dict[int, bytes]  # The tracks as they are stored, by each chunk's start.


@dataclass(frozen=True)
class TranscriptPart:
    path: Path
    digest: str
    transcript: Transcript
    came_alone: bool = True  # Without the files of subagents, or of a fork's parent.
    spans: Sequence[tuple[int, int]] = ()  # The first and last time of each session in it.


@dataclass
class WorkspacePart:
    path: Path
    files: dict[str, bytes]
    history: list[Change] | None
    warnings: list[str]
    digest: str = ""  # See `Hour.workspace_digest`.
    blobs: NewBlobs = field(default_factory=NewBlobs, compare=False)

    def versions(self) -> list[tuple[str, bytes | None]]:
        """Each path and content, in time order."""
        return [*((path, content) for _, path, content in self.history or []), *self.files.items()]

    def masked(self, masker: Masker) -> Self:
        mask = cache(masker.file)
        # The folder may have been through a Mac since its history was logged.
        on_disk = composed_names(self.files)
        logged = composed_names({change.path for change in self.history or []})
        names = masker.paths({*on_disk.values(), *logged.values()})
        files = {names[on_disk[path]]: mask(content) for path, content in self.files.items()}
        history = self.history and [
            Change(at, names[logged[path]], content and mask(content))
            for at, path, content in self.history
        ]
        return replace(self, files=files, history=history, blobs=NewBlobs())


def digest_of(excerpts: Sequence[Excerpt]) -> str:
    """A digest of the files, by which a later import knows that it need not read them."""
    digest = hashlib.sha256()
    for part in excerpts:
        digest.update(f"{part.start}-{part.end}".encode())
        with errors_name_file(part.path):
            for path in filter(None, (part.path, wal_of(part.path), *part.related)):
                with path.open("rb") as file:
                    hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


def transcript_digest(excerpts: Sequence[Excerpt]) -> str:
    """A digest that includes the reader's version, so that a newer reader reads the files again."""
    return hashlib.sha256(f"{READER_VERSION} {digest_of(excerpts)}".encode()).hexdigest()


def recording_part(path: Path, digest: str, masker: Masker) -> RecordingPart:
    with errors_name_file(path):
        recording = read_recording(path)
        tracks = masked_tracks(resolve(recording), masker)
    chunks = {piece.start: codec.encode(piece) for piece in codec.split(tracks)}
    return RecordingPart(path, digest, masker.record(recording.log, Log), tracks, chunks)


def masked_tracks(tracks: Tracks, masker: Masker) -> Tracks:
    return replace(tracks, looks=masker.record(list(tracks.looks), list[Look]))


def transcript_part(excerpts: Sequence[Excerpt], digest: str, masker: Masker) -> TranscriptPart:
    sessions = [excerpt(transcript_at(e.path, e.related), e.start, e.end) for e in excerpts]
    came_alone = not any(part.related for part in excerpts)
    transcript = masker.transcript(concatenate(sessions))
    spans = [(each.started_at, each.entries[-1].at) for each in sessions if each.entries]
    return TranscriptPart(excerpts[0].path, digest, transcript, came_alone, spans)


def workspace_part(
    folder: Path | None, log: Excerpt | None, masker: Masker, stored_digest: str = ""
) -> WorkspacePart | None:
    """Reads an hour's files, unless they are stored. With no folder, they end as the log does."""
    part = None
    if log:
        with errors_name_file(log.path):
            history = list_history(log.path, log.start, log.end)
            if (digest := workspace_digest(history, folder)) == stored_digest:
                return None
            changes = history.read()
        last = {change.path: change.content for change in changes}
        files = {path: content for path, content in last.items() if content is not None}
        warnings = [f"{log.path}: {warning}" for warning in history.warnings]
        part = WorkspacePart(log.path, files, changes, warnings, digest)
    if folder:
        listing = list_workspace(folder)
        part = part or WorkspacePart(folder, {}, None, [])
        with errors_name_file(folder):
            part.files = listing.read()
        part.warnings += [
            f"{folder / path}: left out: {reason}"
            for path, reason in listing.left_out
            if not reason_to_leave_out(path)  # The plan has reported the others.
        ]
    if part:
        part = part.masked(masker)
        part.blobs.add(part.versions())
    return part


def stored_workspace(hour: Hour) -> WorkspacePart:
    history = None if hour.history is None else workspace.history(hour)
    return WorkspacePart(Path(), workspace.snapshot(hour), history, [])
