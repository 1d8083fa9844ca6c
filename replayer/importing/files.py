"""Opens a user's transcripts and other files, so that any failure names the file."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import zstandard

from replayer.formats.errors import FormatError
from replayer.formats.history import History
from replayer.formats.transcripts import read_transcript
from replayer.formats.transcripts.model import Transcript
from replayer.formats.transcripts.related_files import group_subagents, with_relatives
from replayer.formats.workspace import list_workspace

MAX_TRANSCRIPT_BYTES = 2**30
_LIMIT = f"{MAX_TRANSCRIPT_BYTES >> 30} GiB, the limit"
_OPENING_ROWS = 50
_ROW_ID = re.compile(rb'"uuid": ?"([^"]+)"')

_Version = tuple[Path, int, int]


class InputError(Exception):
    """Something cannot be imported as it is. The message names the file and the cause."""


@contextmanager
def errors_name_file(path: Path | str) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise InputError(f"{path}: {error}") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except MemoryError as error:
        raise InputError(f"{path}: there is not enough memory to read it") from error


def check_transcript_size(path: Path) -> None:
    with errors_name_file(path):
        if path.stat().st_size > MAX_TRANSCRIPT_BYTES:
            raise FormatError(f"it is larger than {_LIMIT}")


def workspace_digest(history: History, folder: Path | None) -> str:
    """Names a workspace that has a history, without reading the history's blobs."""
    digest = hashlib.sha256(repr((history.changes, history.size)).encode())
    if folder:
        with errors_name_file(folder):
            for name, content in list_workspace(folder).read().items():
                digest.update(name.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """Opens a transcript, and decompresses it if need be. Codex compresses its older logs."""
    with path.open("rb") as file:
        if path.suffix.lower() != ".zst":
            yield file
            return
        with TemporaryFile() as inflated:
            _inflate(file, inflated)
            inflated.seek(0)
            yield inflated


def _inflate(source: BinaryIO, target: BinaryIO) -> None:
    try:
        with zstandard.ZstdDecompressor().stream_reader(source, read_across_frames=True) as stream:
            while block := stream.read(2**20):
                target.write(block)
                if target.tell() > MAX_TRANSCRIPT_BYTES:
                    raise FormatError(f"it inflates to over {_LIMIT}")
    except zstandard.ZstdError as error:
        raise FormatError("it is damaged, or not compressed with Zstandard") from error


def group_sessions(paths: Sequence[Path]) -> dict[Path, tuple[Path, ...]]:
    """Each session among the files, with the others that must be read along with it."""
    if len(paths) < 2:
        return dict.fromkeys(paths, ())
    openings = {}
    for path in paths:
        with suppress(InputError):  # Whoever reads the whole file reports it.
            openings[path] = _read(path, _OPENING_ROWS)
    subagents = group_subagents(paths, openings)
    forks = _forks({path: openings[path] for path in subagents if path in openings})
    return {path: (*own, *forks.get(path, ())) for path, own in subagents.items()}


def _forks(openings: Mapping[Path, Transcript]) -> dict[Path, list[Path]]:
    """For each session, the others that hold its first row. Only Claude Code's rows have ids."""
    first = {
        path: uuid for path, each in openings.items() for uuid, _ in islice(each.lineage.rows, 1)
    }
    if len({openings[path].session_id for path in first}) < 2:
        return {}
    held, wanted = {}, {uuid.encode(errors="replace") for uuid in first.values()}
    for path in first:
        with errors_name_file(path), opened(path) as file:
            held[path] = wanted.intersection(chain.from_iterable(map(_ROW_ID.findall, file)))
    return {
        path: [
            other
            for other in first
            if uuid.encode(errors="replace") in held[other]
            and openings[other].session_id != openings[path].session_id
        ]
        for path, uuid in first.items()
    }


def transcript_at(path: Path, related: Sequence[Path] = ()) -> Transcript:
    """Reads a session with its subagents, and marks what it copied from another session."""
    with errors_name_file(path):
        return _session(versions_of(path, related))


def versions_of(path: Path, related: Sequence[Path] = ()) -> tuple[_Version, ...]:
    """Changes when any of the files does."""
    with errors_name_file(path):
        return tuple(map(_version, (path, *related)))


def _version(path: Path) -> _Version:
    status = path.stat()
    return path, status.st_ctime_ns, status.st_size


@lru_cache(maxsize=2)
def _session(files: tuple[_Version, ...]) -> Transcript:
    """Cached, because one session may span every hour of a run."""
    path, *related = (path for path, _, _ in files)
    session, relatives = _read(path), {}
    for other in related:
        try:
            relatives[other] = _read(other)
        except InputError as error:
            session.warnings.append(f"Left out {other.name}: {error.__cause__}")
    return with_relatives(session, relatives)


def _read(path: Path, limit: int | None = None) -> Transcript:
    check_transcript_size(path)
    with errors_name_file(path), opened(path) as file:
        return read_transcript(file, limit)
