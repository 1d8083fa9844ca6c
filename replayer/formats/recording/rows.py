"""The JSON in a recording's rows, and its decoding in bulk."""

import sqlite3
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Annotated, Any, Generic, TypeVar

import msgspec
import zstandard
from msgspec import Meta, Raw, Struct

from replayer.formats.errors import FormatError
from replayer.formats.recording.container import MAX_ROW_BYTES

MAX_UNPACKED_BYTES = 16 * 2**30

# The engine writes a number that is not finite as null.
Triple = tuple[float | None, float | None, float | None]
Matrix = tuple[Triple, Triple, Triple]
EntityId = Annotated[int, Meta(ge=0, lt=2**32)]

_NULL = Raw(b"null")


class Render(Struct, frozen=True, gc=False):
    role: str = "unspecified"
    primitive: str = ""
    material: str = "Plastic"
    color: Triple = (0.6, 0.6, 0.6)
    static: bool = False
    visible: bool = True
    transparency: float | None = None
    casts_shadow: bool = True


class Entity(Struct, gc=False):
    id: EntityId
    position: Triple
    rotation: Matrix | None = None
    size: Triple | None = None
    shape: str | None = None
    render: Render = Render()
    attributes: Raw = _NULL
    billboard_gui: Raw = _NULL


class PlayerAttributes(Struct, frozen=True, gc=False):
    last_result: Any = msgspec.field(name="LastActionResult", default="")


class PlayerRow(Struct, gc=False):
    id: str
    name: str = ""
    root_part_id: EntityId | None = None
    humanoid_state: str | None = None
    attributes: PlayerAttributes | None = None


class Checkpoint(Struct, gc=False):
    entities: list[Raw]  # Mostly the same as a second ago, so parsed only where they differ.
    players: tuple[PlayerRow, ...] = ()


class EntityChange(Struct, gc=False):
    id: EntityId
    p: Triple | None = None
    r: Matrix | None = None
    add: Entity | None = None
    rm: bool = False


class PlayerChange(Struct, gc=False):
    replace: tuple[PlayerRow, ...] | None = None


class Delta(Struct, gc=False):
    entities: tuple[EntityChange, ...] = ()
    players: tuple[PlayerChange, ...] | None = None


T = TypeVar("T")
Row = tuple[Any, ...]
"""Tick, time, data, and whatever else the query chose."""

# Small batches are quicker, since each reuses the memory and the tuples of the one before.
_BATCH_ROWS, _BATCH_BYTES = 100, 32 * 2**10
_READ_BYTES = 512 * 2**10


class RowDecoder(Generic[T]):
    """Decodes many rows in one call, by joining their zstd frames into one stream of JSON."""

    def __init__(self, row_type: type[T]) -> None:
        self._json = msgspec.json.Decoder(row_type)
        self._zstd = zstandard.ZstdDecompressor()
        self._unpacked = 0

    def batches(self, cursor: sqlite3.Cursor) -> Iterator[tuple[list[Row], list[T]]]:
        size = 16
        while rows := cursor.fetchmany(size):
            yield rows, self._decode(rows)
            size = min(_BATCH_ROWS, 1 + _BATCH_BYTES // len(rows[-1][2]))

    def _decode(self, rows: Sequence[Row]) -> list[T]:
        try:
            decoded: list[T] = self._json.decode_lines(self._unpack(rows))
            if len(decoded) == len(rows):
                return decoded
            cause = "it does not hold one JSON value"
        except (ValueError, TypeError, RecursionError, zstandard.ZstdError) as error:
            cause = str(error)  # Keeping the error itself would keep the text in memory.
        if len(rows) == 1:
            raise FormatError(f"the row at tick {rows[0][0]} is unreadable: {cause}")
        # Halving finds the row at fault, or gets an outsize batch under the cap.
        half = len(rows) // 2
        return self._decode(rows[:half]) + self._decode(rows[half:])

    def _unpack(self, rows: Sequence[Row]) -> bytes:
        frames = b"".join([row[2] for row in rows])
        read = partial(self._zstd.stream_reader(frames, read_across_frames=True).read, _READ_BYTES)
        text = b"".join(islice(iter(read, b""), MAX_ROW_BYTES // _READ_BYTES + 1))
        if len(text) > MAX_ROW_BYTES:
            raise ValueError(f"it unpacks to over {MAX_ROW_BYTES >> 20} MiB, the limit for a row")
        self._unpacked += len(text)
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise FormatError(f"its rows unpack to over {MAX_UNPACKED_BYTES >> 30} GiB, the limit")
        return text
