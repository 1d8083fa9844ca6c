"""Opening a user's files so that any failure names the file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import zstandard

from replayer.formats.errors import FormatError
from replayer.formats.transcripts import read_transcript
from replayer.formats.transcripts.model import Transcript

MAX_TRANSCRIPT_BYTES = 2**30
_LIMIT = f"{MAX_TRANSCRIPT_BYTES >> 30} GiB, the limit"


class InputError(Exception):
    """Something cannot be imported as it is. The message names the file and the cause."""


@contextmanager
def blaming(path: Path | str) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise InputError(f"{path}: {error}") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except MemoryError as error:
        raise InputError(f"{path}: there is not enough memory to read it") from error


def check_transcript_size(path: Path) -> None:
    with blaming(path):
        if path.stat().st_size > MAX_TRANSCRIPT_BYTES:
            raise FormatError(f"it is larger than {_LIMIT}")


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """A transcript's bytes. Codex compresses its older logs, and those are inflated."""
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


def families(paths: Sequence[Path]) -> dict[Path, tuple[Path, ...]]:
    """Each session among the files, with the others that must be read along with it."""
    return dict.fromkeys(paths, ())


def transcript_at(path: Path, related: Sequence[Path] = ()) -> Transcript:
    check_transcript_size(path)
    with blaming(path):
        status = path.stat()
        return _parsed(path, status.st_ctime_ns, status.st_size)


@lru_cache(maxsize=2)
def _parsed(path: Path, changed_at: int, size: int) -> Transcript:
    """Remembered, because one session may span every hour of a run."""
    with opened(path) as file:
        return read_transcript(file)
