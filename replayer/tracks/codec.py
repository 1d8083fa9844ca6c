"""The chunk format. `frontend/src/playback/chunk.ts` is its other reader.

A chunk holds the whole world at its start and every change up to its end, so any moment needs just
one. Its last moment is the next chunk's first, so motion is smooth across the seam.

It is a zlib stream, which browsers inflate natively, of:

1. the header's length, as a little-endian uint32;
2. the header, as JSON;
3. columns of int32: the times at which anything changed ("frames"), the entity ids, the offset of
   each entity's samples; then for each sample its frame, its look, x, y, z, and a quaternion.

Each column is differenced (poses twice, since things mostly keep their speed), zigzag-coded so that
small values of either sign have zeros for high bytes, and stored as byte planes, lowest first.
"""

import struct
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from replayer.formats.recording.model import Look
from replayer.tracks.tracks import Tracks

VERSION = 1
CHANGES_PER_CHUNK = 16_000
"""About 25 kB. Longer chunks compress better, but a link or a seek waits for a whole one."""

_LENGTH = struct.Struct("<I")


class _Header(msgspec.Struct):
    version: int
    start: int
    end: int
    frames: int
    entities: int
    samples: int
    looks: Sequence[Look]


def split(tracks: Tracks) -> Iterator[Tracks]:
    """Cuts tracks into chunks by how much happens. A still hour is a single small chunk."""
    changes = np.sort(tracks.ms[tracks.ms > tracks.start])
    # Every chunk restates each entity, and should last a second even when all of them move.
    step = max(CHANGES_PER_CHUNK, 64 * len(tracks.ids))
    first = step // 3  # Most links open an hour at its start.
    starts = np.unique(changes[first::step])
    for start, end in pairwise([tracks.start, *starts[starts < tracks.end].tolist(), tracks.end]):
        yield tracks.cut(start, end)


def encode(tracks: Tracks) -> bytes:
    frames, frame = np.unique(tracks.ms, return_inverse=True)
    header = msgspec.json.encode(
        _Header(
            version=VERSION,
            start=tracks.start,
            end=tracks.end,
            frames=len(frames),
            entities=len(tracks.ids),
            samples=len(tracks),
            looks=tracks.looks,
        )
    )
    columns = [
        *(_pack(column, 1) for column in (frames, tracks.ids, tracks.offsets, frame, tracks.look)),
        *(_pack(column, 2) for column in (*tracks.position.T, *tracks.rotation.T)),
    ]
    return zlib.compress(b"".join([_LENGTH.pack(len(header)), header, *columns]), level=5)


def decode(chunk: bytes) -> Tracks:
    data = zlib.decompress(chunk)
    offset = _LENGTH.size + _LENGTH.unpack_from(data)[0]
    header = msgspec.json.decode(data[_LENGTH.size : offset], type=_Header)
    if header.version != VERSION:
        raise ValueError(f"A newer Replayer stored this chunk, in format {header.version}.")

    def column(length: int, order: int) -> NDArray[np.int32]:
        nonlocal offset
        planes = np.frombuffer(data, np.uint8, 4 * length, offset)
        offset += planes.size
        return _unpack(planes, order)

    frames = column(header.frames, 1)
    ids = column(header.entities, 1).view(np.uint32)
    offsets = column(header.entities + 1, 1)
    return Tracks(
        start=header.start,
        end=header.end,
        looks=header.looks,
        entity=np.repeat(ids, np.diff(offsets)).astype(np.int64),
        ms=frames[column(header.samples, 1)].astype(np.int64),
        look=column(header.samples, 1).astype(np.int64),
        position=np.column_stack([column(header.samples, 2) for _ in "xyz"]),
        rotation=np.column_stack([column(header.samples, 2) for _ in "xyzw"]),
    )


def _pack(column: NDArray[Any], order: int) -> bytes:
    values = column.astype(np.int32)
    for _ in range(order):
        values[1:] -= values[:-1]
    zigzag = (values << 1) ^ (values >> 31)
    return zigzag.astype("<u4").view(np.uint8).reshape(-1, 4).T.tobytes()


def _unpack(planes: NDArray[np.uint8], order: int) -> NDArray[np.int32]:
    zigzag = planes.reshape(4, -1).T.copy().view("<u4")[:, 0]
    values: NDArray[np.int32] = ((zigzag >> 1) ^ -(zigzag & 1)).view(np.int32)
    for _ in range(order):
        values = values.cumsum(dtype=np.int32)
    return values
