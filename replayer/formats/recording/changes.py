"""Collects what rows say about entities into arrays."""

from array import array
from collections.abc import Callable, Iterator, Sequence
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

_MOST_KEYS = 2 * 2000
_IDENTITY = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))
_parse_entity = msgspec.json.Decoder(Entity).decode


class _Column:
    """Writes to one property. They collect in two flat lists, which become arrays now and then."""

    def __init__(self, quantise: Callable[[NDArray[Any]], NDArray[np.int32]], width: int) -> None:
        self.keys: list[int] = []  # Each write's row and entity.
        self.numbers: list[float | None] = []
        self._quantise, self._width = quantise, width
        self._packed: list[tuple[NDArray[Any], ...]] = []
        self._count = 0

    def add(self, row: int, entity_id: int, *value: float | None) -> None:
        self.keys += row, entity_id
        self.numbers += value

    def pack(self) -> None:
        row, entity = np.asarray(array("I", self.keys), np.uint32).reshape(-1, 2).T
        value = np.fromiter(self.numbers, np.float64, len(self.numbers)).reshape(-1, self._width)
        self.keys.clear()
        self.numbers.clear()
        self._count += len(row)
        if self._count > MAX_WRITES:
            raise FormatError(f"it holds over {MAX_WRITES:,} poses, the limit")
        if np.isnan(value).any():  # A null was written, so the last good value stands.
            good = ~np.isnan(value).any(axis=1)
            row, entity, value = row[good], entity[good], value[good]
        self._packed.append((row, entity, self._quantise(value)))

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
            if len(column.keys) > _MOST_KEYS:
                column.pack()
        self._rows += len(batch)
        return enumerate(batch, self._rows - len(batch))

    def _put(self, row: int, entity_id: int, entity: Entity) -> None:
        self._look.add(row, entity_id, self._looks.index(entity))
        self._position.add(row, entity_id, *entity.position)
        self._rotation.add(row, entity_id, *chain(*entity.rotation or _IDENTITY))

    def _remove(self, row: int, entity_id: int) -> None:
        self._look.add(row, entity_id, ABSENT)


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
        # This loop runs for every pose, so it adds to the columns' lists without a call.
        moved, positions = self._position.keys, self._position.numbers
        turned, rotations = self._rotation.keys, self._rotation.numbers
        for row, delta in self._numbered(deltas):
            for change in delta.entities:
                if change.p:
                    moved += row, change.id
                    positions += change.p
                    if change.r:
                        turned += row, change.id
                        rotations += change.r[0] + change.r[1] + change.r[2]
                elif change.add:
                    self._put(row, change.id, change.add)
                elif change.rm:
                    self._remove(row, change.id)
                else:
                    # An id on its own is how the engine writes a return to no rotation.
                    self._rotation.add(row, change.id, *chain(*change.r or _IDENTITY))
