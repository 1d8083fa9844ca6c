"""Collects what rows say about entities into arrays."""

import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress, starmap, zip_longest
from operator import ne
from typing import Any

import msgspec
import numpy as np
from msgspec import Raw
from numpy.typing import NDArray

from replayer.formats.errors import FormatError
from replayer.formats.recording.looks import LookTable
from replayer.formats.recording.model import ABSENT, Changes, Writes
from replayer.formats.recording.poses import quantise_positions, quantise_rotations
from replayer.formats.recording.rows import Delta, Entity

MAX_WRITES = 20_000_000

_MOST_PENDING_BYTES = 128 * 2**10
_IDENTITY = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))
_parse_entity = msgspec.json.Decoder(Entity).decode


class _Column:
    """Writes to one property. They collect as bytes, which take less room and time than objects."""

    def __init__(self, quantise: Callable[[NDArray[Any]], NDArray[np.int32]], width: int) -> None:
        self.pending = bytearray()
        self._as_bytes = struct.Struct(f"II{width}d").pack
        self._layout = np.dtype([("row", "I"), ("entity", "I"), ("value", "d", (width,))])
        self._quantise = quantise
        self._packed: list[tuple[NDArray[Any], ...]] = []
        self._count = 0

    def add(self, row: int, entity_id: int, value: Iterable[float | None]) -> None:
        try:
            self.pending += self._as_bytes(row, entity_id, *value)
        except struct.error:
            return  # A null was written, so the last good value stands.

    def pack(self) -> None:
        writes, self.pending = np.frombuffer(self.pending, self._layout), bytearray()
        self._count += len(writes)
        if self._count > MAX_WRITES:
            raise FormatError(f"it holds over {MAX_WRITES:,} poses, the limit")
        value = self._quantise(writes["value"])
        self._packed.append((writes["row"].copy(), writes["entity"].copy(), value))

    def writes(self, row_numbers: NDArray[np.int64]) -> Writes:
        self.pack()
        row, entity, value = map(np.concatenate, zip(*self._packed, strict=True))
        self._packed.clear()
        return Writes(row_numbers[row].astype(np.int32), entity, value)


class _Collector:
    def __init__(self, looks: LookTable) -> None:
        self._looks = looks
        self._columns = self._look, self._position, self._rotation = (
            _Column(lambda indexes: indexes.astype(np.int32), 1),
            _Column(quantise_positions, 3),
            _Column(quantise_rotations, 9),
        )
        self._rows = 0

    def changes(self, row_numbers: NDArray[np.int64]) -> Changes:
        """`row_numbers` gives each collected row its index among all checkpoints and deltas."""
        return Changes(*(column.writes(row_numbers) for column in self._columns))

    def _numbered(self, batch: Sequence[Any]) -> Iterator[tuple[int, Any]]:
        for column in self._columns:
            if len(column.pending) > _MOST_PENDING_BYTES:
                column.pack()
        self._rows += len(batch)
        return enumerate(batch, self._rows - len(batch))

    def _put(self, row: int, entity_id: int, entity: Entity) -> None:
        self._look.add(row, entity_id, [self._looks.index(entity)])
        self._position.add(row, entity_id, entity.position)
        self._rotation.add(row, entity_id, chain(*entity.rotation or _IDENTITY))

    def _remove(self, row: int, entity_id: int) -> None:
        self._look.add(row, entity_id, [ABSENT])


class CheckpointCollector(_Collector):
    def __init__(self, looks: LookTable) -> None:
        super().__init__(looks)
        self._last: list[Raw] = []
        self._ids: dict[bytes, int] = {}  # Of the last checkpoint's entities, by their text.

    def add(self, entity_lists: Sequence[list[Raw]]) -> None:
        for row, entities in self._numbered(entity_lists):
            if entities == self._last:
                continue
            old, new = _differing(self._last, entities)
            self._last = entities
            gone = {self._ids.pop(text) for text in old - new if text in self._ids}
            for text in sorted(new.difference(self._ids)):
                entity = _parse_entity(text)
                self._ids[text] = entity.id
                gone.discard(entity.id)
                self._put(row, entity.id, entity)
            for entity_id in gone:
                self._remove(row, entity_id)


def _differing(old: list[Raw], new: list[Raw]) -> tuple[set[bytes], set[bytes]]:
    """The texts of each list, without those that the other has at the same index."""
    differs = list(starmap(ne, zip_longest(old, new)))
    return set(map(bytes, compress(old, differs))), set(map(bytes, compress(new, differs)))


class DeltaCollector(_Collector):
    def add(self, deltas: Sequence[Delta]) -> None:
        move, turn = self._position.add, self._rotation.add
        for row, delta in self._numbered(deltas):
            for change in delta.entities:
                if change.p:
                    move(row, change.id, change.p)
                    if change.r:
                        turn(row, change.id, change.r[0] + change.r[1] + change.r[2])
                elif change.add:
                    self._put(row, change.id, change.add)
                elif change.rm:
                    self._remove(row, change.id)
                else:
                    # An id on its own is how the engine writes a return to no rotation.
                    turn(row, change.id, chain(*change.r or _IDENTITY))
