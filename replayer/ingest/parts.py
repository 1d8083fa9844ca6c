"""Reads and masks an hour's files. This is the slow step, so it holds no lock."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from replayer.formats.errors import FormatError
from replayer.formats.masking import Masker
from replayer.formats.recording import read_recording
from replayer.formats.recording.container import wal_of
from replayer.formats.recording.model import Log, Look
from replayer.formats.transcripts import read_transcript
from replayer.formats.transcripts.model import Entry, Transcript
from replayer.formats.workspace import read_snapshot
from replayer.ingest.errors import HourError
from replayer.tracks.resolve import resolve
from replayer.tracks.tracks import Tracks

T = TypeVar("T")


@dataclass(frozen=True)
class RecordingPart:
    path: Path
    digest: str
    log: Log
    tracks: Tracks


@dataclass(frozen=True)
class TranscriptPart:
    path: Path
    digest: str
    transcript: Transcript
    fingerprints: bytes


@dataclass(frozen=True)
class WorkspacePart:
    path: Path
    files: dict[str, bytes]
    left_out: list[tuple[str, str]]


def file_digest(path: Path) -> str:
    digest = hashlib.sha256()
    with _blaming(path):
        for part in filter(None, (path, wal_of(path))):
            with part.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


def recording_part(path: Path, digest: str, masker: Masker) -> RecordingPart:
    with _blaming(path):
        recording = read_recording(path)
    tracks = resolve(recording)
    tracks = replace(tracks, looks=_masked(tracks.looks, list[Look], masker))
    return RecordingPart(path, digest, _masked(recording.log, Log, masker), tracks)


def transcript_part(path: Path, digest: str, masker: Masker) -> TranscriptPart:
    with _blaming(path):
        transcript = read_transcript(path.read_bytes())
    # Taken before masking, which changes as a run's tokens become known.
    fingerprints = _fingerprints(transcript.entries)
    return TranscriptPart(path, digest, masker.transcript(transcript), fingerprints)


def workspace_part(path: Path, masker: Masker) -> WorkspacePart:
    with _blaming(path):
        snapshot = read_snapshot(path)
    files = {masker.text(name): masker.file(content) for name, content in snapshot.files.items()}
    return WorkspacePart(path, files, snapshot.left_out)


def _fingerprints(entries: Iterable[Entry]) -> bytes:
    """Two checksums an entry: of its opening, and of a tool's result, or 0 while there is none."""

    def checksum(value: Any) -> int:
        return zlib.crc32(ascii(value).encode()) | 1

    pairs = [
        (
            checksum((entry.kind, entry.at, entry.call.input if entry.call else entry.text)),
            checksum(entry.call.result) if entry.call and entry.call.result is not None else 0,
        )
        for entry in entries
    ]
    return np.array(pairs, "<u4").tobytes()


def _masked(record: object, record_type: type[T], masker: Masker) -> T:
    plain = msgspec.json.decode(msgspec.json.encode(record))
    return msgspec.convert(masker.json(plain), record_type)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise HourError(f"{path}: {error}") from error
    except OSError as error:
        raise HourError(f"{error.filename or path}: {error.strerror}") from error
