"""What is found in a recording. Times are milliseconds, and an action is its index in the log."""

from collections.abc import Iterable
from typing import Literal, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from replayer.formats.recording.model import Vec3

EventKind = Literal[
    "jump", "pickup", "place", "throw", "spawn", "fall", "tower", "collapse", "summit"
]


class Box(Struct, frozen=True):
    low: Vec3
    high: Vec3

    @classmethod
    def around(cls, points: NDArray[np.float64], margin: float) -> Self:
        low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
        return cls(tuple(low.tolist()), tuple(high.tolist()))

    @classmethod
    def union(cls, boxes: Iterable["Box"]) -> Self:
        xs, ys, zs = zip(*(corner for box in boxes for corner in (box.low, box.high)), strict=True)
        return cls((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))

    @property
    def height(self) -> float:
        return self.high[1] - self.low[1]

    @property
    def width(self) -> float:
        return max(self.high[0] - self.low[0], self.high[2] - self.low[2])

    def holds(self, point: Iterable[float], margin: float) -> bool:
        sides = zip(self.low, point, self.high, strict=True)
        return all(low - margin <= at <= high + margin for low, at, high in sides)


class Struck(Struct):
    entity: int
    distance: float


class Event(Struct):
    """`explanation.schemas.WorldEvent` says what the figures mean for each kind."""

    kind: EventKind
    start: int
    end: int
    entities: list[int]
    box: Box
    player: str | None = None
    action: int | None = None
    apex: float | None = None
    distance: float | None = None
    height: float | None = None
    blocks: int | None = None
    on: int | None = None
    on_ground: bool = False
    struck: list[Struck] = []

    def caused_by(self, cause: "Event | None") -> Self:
        if cause:
            self.player, self.action = cause.player, cause.action
        return self


class Outcome(Struct):
    end: int
    failed: str | None = None  # The world's reason, or empty if it gave none.


class Arrangement(Struct):
    start: int
    end: int
    entities: list[int]
    box: Box
