"""A recording's entities, sorted by what they are: bodies, loose things and terrain."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from replayer.analysis.events.action_index import ActionIndex
from replayer.analysis.events.model import Box
from replayer.analysis.ticks import Ticks
from replayer.formats.recording.model import ABSENT, Log, Look, Vec3
from replayer.formats.recording.poses import POSITION_SCALE, ROTATION_SCALE
from replayer.tracks.tracks import Tracks

_RESET_LEAD_MS, _RESET_LAG_MS = 50, 1550


@dataclass(frozen=True, eq=False)
class EntityLifetime:
    """An entity from when it appears until it is gone, or its id passes to something else."""

    id: int
    look: Look
    loose: bool
    end: int
    ms: NDArray[np.int64]
    position: NDArray[np.float64]
    rotation: NDArray[np.int32]

    @property
    def start(self) -> int:
        return int(self.ms[0])

    @property
    def player(self) -> str:
        return self.look.player.id if self.look.player else ""

    @property
    def radius(self) -> float:
        return max(self.look.size) / 2

    def sample(self, ms: int) -> int:
        """The index of the sample in force at a moment."""
        return max(int(self.ms.searchsorted(ms, "right")) - 1, 0)

    def at(self, ms: int) -> NDArray[np.float64]:
        position: NDArray[np.float64] = self.position[self.sample(ms)]
        return position

    def during(self, start: int, end: int) -> NDArray[np.float64]:
        return self.position[self.sample(start) : self.sample(end) + 1]

    def swept(self, start: int, end: int) -> Box:
        return Box.around(self.during(start, end), self.radius)

    def matrix(self, sample: int) -> tuple[Vec3, Vec3, Vec3]:
        """The entity's rotation at that sample."""
        x, y, z, w = (part / ROTATION_SCALE for part in self.rotation[sample].tolist())
        return (
            (1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)),
            (2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)),
            (2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)),
        )

    def bounds(self, sample: int) -> Box:
        """The axis-aligned box around the entity at that sample."""
        (wide, tall, deep), matrix = self.look.size, self.matrix(sample)
        dx, dy, dz = ((abs(a) * wide + abs(b) * tall + abs(c) * deep) / 2 for a, b, c in matrix)
        x, y, z = self.position[sample].tolist()
        return Box((x - dx, y - dy, z - dz), (x + dx, y + dy, z + dz))


class Scene:
    def __init__(self, tracks: Tracks, log: Log) -> None:
        self.start, self.end = tracks.start, tracks.end
        self.lifetimes = list(_lifetimes(tracks))
        self.bodies = [lifetime for lifetime in self.lifetimes if lifetime.player]
        things = [
            lifetime for lifetime in self.lifetimes if lifetime.look.visible and not lifetime.player
        ]
        self.loose = [lifetime for lifetime in things if lifetime.loose]
        fixed = {lifetime: lifetime.bounds(0) for lifetime in things if not lifetime.loose}
        self.terrain = {
            lifetime: box for lifetime, box in fixed.items() if lifetime.look.role != "Ocean"
        }

        # A world that calls nothing a block can still stack whatever is loose in it.
        blocks = {lifetime for lifetime in self.loose if lifetime.look.role == "PickupObject"}
        self.blocks = blocks or set(self.loose)

        self.fall_limit = min((box.low[1] for box in self.terrain.values()), default=-np.inf)
        """Whatever gets below this has fallen off the world."""
        seas = [box.high[1] for lifetime, box in fixed.items() if lifetime not in self.terrain]
        self.sea_level = max([self.fall_limit, *seas])
        self.ticks = Ticks(log.checkpoint_ticks, log.checkpoint_times)
        self.action_index = ActionIndex(log.actions, self.ticks)
        sent = zip(log.actions, self.action_index.earliest, strict=True)
        self._resets = sorted(earliest for action, earliest in sent if action.type == "Reset")

    @cached_property
    def ground_level(self) -> float:
        widest = max(self.terrain.values(), key=_area, default=None)
        return widest.high[1] if widest else 0

    def duration(self, usual: int, ms: int) -> int:
        """How long something that usually takes `usual` ms takes now. A heavy world runs slowly."""
        return round(usual * float(self.ticks.slowness(ms)))

    def lifetime_at(self, entity: int, ms: int) -> EntityLifetime:
        lifetimes = self._lifetimes_by_id[entity]
        return lifetimes[
            max(bisect_right(lifetimes, ms, key=lambda lifetime: lifetime.start) - 1, 0)
        ]

    def is_resetting(self, ms: int) -> bool:
        """Whether a change at this moment is only the effect of a Reset."""
        latest = bisect_right(self._resets, ms + _RESET_LEAD_MS) - 1
        return latest >= 0 and ms <= self._resets[latest] + self.duration(_RESET_LAG_MS, ms)

    def age(self, ms: int) -> int:
        latest = bisect_right(self._resets, ms + _RESET_LEAD_MS) - 1
        return ms - (self._resets[latest] if latest >= 0 else self.start)

    def next_reset(self, ms: int) -> int:
        """The last moment that surely belongs to the same world as this one."""
        coming = bisect_left(self._resets, ms)
        if coming == len(self._resets):
            return self.end
        return max(ms, self._resets[coming] - _RESET_LEAD_MS)

    @cached_property
    def _lifetimes_by_id(self) -> dict[int, list[EntityLifetime]]:
        lifetimes = defaultdict(list)
        for lifetime in self.lifetimes:
            lifetimes[lifetime.id].append(lifetime)
        return lifetimes


def runs(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The start and stop index of each run of true values."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _lifetimes(tracks: Tracks) -> Iterator[EntityLifetime]:
    # Anchoring is no part of an entity's identity: a block is anchored while it glides into place.
    numbers: dict[object, int] = {}
    identities = [
        numbers.setdefault((look.role, look.shape, look.player), len(numbers))
        for look in tracks.looks
    ]
    identity = np.array([*identities, ABSENT])[tracks.look]
    free = np.array([*(not look.anchored for look in tracks.looks), False])[tracks.look]
    changes = np.flatnonzero(np.diff(identity)) + 1
    position = tracks.position / POSITION_SCALE
    for first, stop in pairwise(np.union1d(tracks.offsets, changes).tolist()):
        if identity[first] == ABSENT:
            continue
        succeeded = stop < len(tracks) and tracks.entity[stop] == tracks.entity[first]
        yield EntityLifetime(
            id=int(tracks.entity[first]),
            look=tracks.looks[tracks.look[first]],
            loose=bool(free[first:stop].any()),
            end=int(tracks.ms[stop]) if succeeded else tracks.end,
            ms=tracks.ms[first:stop],
            position=position[first:stop],
            rotation=tracks.rotation[first:stop],
        )


def _area(box: Box) -> float:
    return (box.high[0] - box.low[0]) * (box.high[2] - box.low[2])
