"""What a sender and a server say to each other."""

import zlib
from pathlib import Path

from msgspec import Struct
from typing_extensions import TypedDict

from replayer.formats.recording.mirror import Rows

_BLOCK_BYTES = 2**20


class Part(Struct):
    """The file ends with these bytes. Paths are relative to the watched folder."""

    path: str
    offset: int
    data: bytes


class Batch(Struct):
    """Sent as MessagePack."""

    parts: list[Part] = []
    removed: list[str] = []
    recordings: dict[str, Rows] = {}
    is_up_to_date: bool = False  # The server follows the folder once all that exists has come.


class FeedState(TypedDict):
    id: str
    url: str
    """The run's page, once it has an hour."""
    files: dict[str, tuple[int, int]]
    """The size and CRC-32 of each file that the server has."""
    recordings: dict[str, dict[str, int]]
    """The last rowid that the server has of each table of each recording."""


class BatchReceipt(TypedDict):
    accepted: bool
    """False if the server lacks what came before. Open the feed again to learn what it has."""
    errors: list[str]
    """The latest files that could not be followed, and why."""


def checksum(path: Path, size: int) -> int:
    """Of the file's first `size` bytes."""
    value = 0
    with path.open("rb") as file:
        while block := file.read(min(_BLOCK_BYTES, size - file.tell())):
            value = zlib.crc32(block, value)
    return value


def is_recording(path: str) -> bool:
    """One in a workspace is just a file that the agent made."""
    return path.lower().endswith(".clawrec") and "workspace" not in path.lower().split("/")
