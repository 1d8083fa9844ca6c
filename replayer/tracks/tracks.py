from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from replayer.formats.recording.model import ABSENT, Look
from replayer.formats.recording.poses import POSITION_SCALE


@dataclass(frozen=True)
class Tracks:
    """A sample for each change to each entity, sorted by entity and then by time."""

    start: int
    end: int
    looks: Sequence[Look]
    entity: NDArray[np.int64]
    ms: NDArray[np.int64]
    look: NDArray[np.int64]  # An index into `looks`, or ABSENT.
    position: NDArray[np.int32]  # x, y, z, times POSITION_SCALE.
    rotation: NDArray[np.int32]  # A quaternion x, y, z, w, times ROTATION_SCALE.

    def __len__(self) -> int:
        return len(self.ms)

    @cached_property
    def ids(self) -> NDArray[np.int64]:
        return self.entity[self.offsets[:-1]]

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        """Entity `ids[i]` owns the samples from `offsets[i]` up to `offsets[i + 1]`."""
        return np.append(np.flatnonzero(np.diff(self.entity, prepend=-1)), len(self))

    def cut(self, start: int, end: int) -> Self:
        """The whole state at `start` and the changes up to `end`, with no trace of the rest."""
        first, stop = self._after(start), self._after(end)
        first -= (first > self.offsets[:-1]) & (self.look[first - 1] != ABSENT)
        counts = stop - first
        part = self.take(np.arange(counts.sum()) + np.repeat(stop - counts.cumsum(), counts))
        used = np.unique(part.look[part.look != ABSENT])
        return replace(
            part,
            start=start,
            end=end,
            looks=[self.looks[index] for index in used],
            ms=np.maximum(part.ms, start),
            look=np.where(part.look == ABSENT, ABSENT, np.searchsorted(used, part.look)),
        )

    def at(self, ms: int) -> Self:
        """One sample for each entity that exists. The first state also stands for earlier times."""
        ms = min(max(ms, self.start), self.end)
        return self.cut(ms, ms)

    def of(self, entity: int) -> Self:
        return self.take(self.entity == entity)

    def poses(self) -> tuple[list[list[float]], list[list[float]]]:
        positions, quaternions = self.pose_arrays()
        return positions.tolist(), quaternions.tolist()

    def pose_arrays(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Positions and unit quaternions. An absent entity's are all zero."""
        lengths = np.linalg.norm(self.rotation, axis=1, keepdims=True).clip(min=1)
        return self.position / POSITION_SCALE, self.rotation / lengths

    def take(self, samples: NDArray[np.int64] | NDArray[np.bool_]) -> Self:
        return replace(
            self,
            entity=self.entity[samples],
            ms=self.ms[samples],
            look=self.look[samples],
            position=self.position[samples],
            rotation=self.rotation[samples],
        )

    def without_repeats(self) -> Self:
        changed = np.zeros(len(self), bool)
        for column in self.look, *self.position.T, *self.rotation.T:
            changed[1:] |= column[1:] != column[:-1]
        changed[self.offsets[:-1]] = self.look[self.offsets[:-1]] != ABSENT
        return self.take(changed)

    def moves(self) -> Self:
        """The changes of pose or presence, without those of looks alone."""
        return replace(self, look=np.minimum(self.look, 0)).without_repeats()

    def moves_like(self, other: "Tracks") -> bool:
        """Whether both hold the same poses at the same times, whatever the entities look like."""
        mine, theirs = self.moves(), other.moves()
        columns = "entity", "ms", "look", "position", "rotation"
        return all(np.array_equal(getattr(mine, c), getattr(theirs, c)) for c in columns)

    def _after(self, ms: int) -> NDArray[np.int64]:
        """For each entity, where its first sample later than `ms` is or would be."""
        return np.searchsorted(self._keys, self.ids << 31 | ms, side="right")

    @cached_property
    def _keys(self) -> NDArray[np.int64]:
        return self.entity << 31 | self.ms


def join(parts: Sequence[Tracks]) -> Tracks:
    """The inverse of cutting tracks into consecutive parts."""
    shifts = np.cumsum([0, *(len(part.looks) for part in parts)])
    looks = [look for part in parts for look in part.looks]
    first_equal: dict[str, int] = {}
    merged = [first_equal.setdefault(repr(look), index) for index, look in enumerate(looks)]
    renumber = np.array([*merged, ABSENT])
    whole = Tracks(
        start=parts[0].start,
        end=parts[-1].end,
        looks=looks,
        entity=np.concatenate([part.entity for part in parts]),
        ms=np.concatenate([part.ms for part in parts]),
        look=np.concatenate(
            [
                renumber[np.where(part.look == ABSENT, ABSENT, part.look + shift)]
                for part, shift in zip(parts, shifts, strict=False)
            ]
        ),
        position=np.concatenate([part.position for part in parts]),
        rotation=np.concatenate([part.rotation for part in parts]),
    )
    return whole.take(np.argsort(whole.entity, kind="stable")).without_repeats()
