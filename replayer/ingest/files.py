"""Opening a user's files so that any failure names the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from replayer.formats.errors import FormatError
from replayer.formats.transcripts import read_transcript
from replayer.formats.transcripts.model import Transcript

MAX_TRANSCRIPT_BYTES = 2**30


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
            raise FormatError(f"it is larger than {MAX_TRANSCRIPT_BYTES >> 30} GiB, the limit")


def transcript_at(path: Path) -> Transcript:
    check_transcript_size(path)
    with blaming(path):
        status = path.stat()
        return _parsed(path, status.st_ctime_ns, status.st_size)


@lru_cache(maxsize=2)
def _parsed(path: Path, changed_at: int, size: int) -> Transcript:
    """Remembered, because one session may span every hour of a run."""
    with path.open("rb") as file:
        return read_transcript(file)
