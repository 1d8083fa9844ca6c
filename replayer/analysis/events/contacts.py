"""What a placed or thrown thing came to rest on, and what a thrown thing set moving."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from replayer.analysis.events.holds import Hold
from replayer.analysis.events.model import Box, Event, Struck
from replayer.analysis.events.rests import Rest, settled_at
from replayer.analysis.events.scene import EntityLifetime, Scene

_SETTLING_MS = 300  # What a thing lands on may shake for a little longer than the thing itself.
_TOUCHING = 0.12
_STRIKING_SLACK = 0.3
_LEAD_MS = 500  # The top of a tower may be seen to move before the block that was hit.
_LONGEST_MS = 15_000

Rests = Mapping[EntityLifetime, Sequence[Rest]]
Holds = Mapping[EntityLifetime, Sequence[Hold]]


def add_contacts(events: Sequence[Event], rests: Rests, holds: Holds, scene: Scene) -> None:
    """Sets `on` and `struck`. A throw then lasts until all that it struck has settled."""
    released = [event for event in events if event.kind in ("place", "throw")]
    if not released:
        return
    supports, strikes = _Supports(rests, scene), _Strikes(rests, holds, scene)
    rest_after = {r.put_by.release: r for own in rests.values() for r in own if r.put_by}
    for event in sorted(released, key=lambda event: event.start):
        rest = rest_after.get(event.action)
        if rest and rest.start <= event.end and (found := supports.under(rest)):
            support, top = found
            event.on = support.id
            event.on_ground = not support.loose and abs(top - scene.ground_level) < _TOUCHING
        if event.kind == "throw":
            strikes.add_to(event, scene.lifetime_at(event.entities[0], event.start))


class _Supports:
    """Everything that ever lay still, with its time and place."""

    def __init__(self, rests: Rests, scene: Scene) -> None:
        rows = [(part, part.start, part.end, box) for part, box in scene.terrain.items()]
        rows += [
            (thing, max(rest.start - _SETTLING_MS, thing.start), rest.end, rest.box)
            for thing, own in rests.items()
            for rest in own
        ]
        self._parts = [(part, box) for part, _, _, box in rows]
        self._times = np.array([(start, end) for _, start, end, _ in rows]).reshape(-1, 2).T.copy()
        self._corners = np.array([(*b.low, *b.high) for *_, b in rows]).reshape(-1, 6).T.copy()

    def under(self, rest: Rest) -> tuple[EntityLifetime, float] | None:
        """What bears most of a resting thing, and the height of its top."""
        (x0, y0, z0, x1, y1, z1), (start, end) = self._corners, self._times
        low, high = rest.box.low, rest.box.high
        below = (y0 < low[1] - _TOUCHING) & (y1 > low[1] - _TOUCHING) & (y1 < high[1])
        below &= (x0 < high[0]) & (x1 > low[0]) & (z0 < high[2]) & (z1 > low[2])
        below &= (start <= rest.start) & (rest.start < end)

        def bearing(found: tuple[EntityLifetime, Box]) -> tuple[bool, float]:
            # The box around a tilted support rises above the point of contact.
            box = found[1]
            sides = (min(box.high[a], high[a]) - max(box.low[a], low[a]) for a in (0, 2))
            return box.high[1] < low[1] + _TOUCHING, math.prod(sides)

        found = (self._parts[index] for index in np.flatnonzero(below))
        best = max((each for each in found if each[0] is not rest.thing), key=bearing, default=None)
        return best and (best[0], best[1].high[1])


class _Motion(NamedTuple):
    thing: EntityLifetime
    start: int
    end: int


class _Strikes:
    """Every time that a resting thing began to move, other than by a Pickup or a Reset."""

    def __init__(self, rests: Rests, holds: Holds, scene: Scene) -> None:
        self._holds, self._scene = holds, scene
        disturbed = (
            rest
            for own in rests.values()
            for rest in own
            if not rest.taken and rest.end < rest.thing.end and not scene.is_resetting(rest.end)
        )
        self._rests = sorted(disturbed, key=lambda rest: rest.end)
        self._ms = np.array([rest.end for rest in self._rests], np.int64)
        self._places = np.array([rest.thing.at(rest.end) for rest in self._rests]).reshape(-1, 3)
        self._reaches = np.array([_reach(rest.thing) for rest in self._rests])
        self._unexplained = np.ones(len(self._rests), bool)

    def add_to(self, throw: Event, thrown: EntityLifetime) -> None:
        lead = self._scene.duration(_LEAD_MS, throw.start)
        latest = throw.start + self._scene.duration(_LONGEST_MS, throw.start)
        motions = [_Motion(thrown, throw.start, throw.end)]
        for thing, start, end in motions:  # The list grows, as each piece strikes others.
            hit = self._claim_near(thing, max(start - lead, throw.start), min(end, latest))
            motions += (self._motion_after(rest) for rest in hit if rest.thing is not thrown)

        spans: dict[EntityLifetime, tuple[int, int]] = {}
        for motion in motions[1:]:
            start, end = spans.get(motion.thing, (motion.start, motion.end))
            spans[motion.thing] = min(start, motion.start), max(end, motion.end)
        for piece, (start, end) in spans.items():
            distance = math.dist(piece.at(start - 1)[::2], piece.at(end)[::2])
            throw.struck.append(Struck(piece.id, distance))
            throw.end = max(throw.end, end)
            throw.box = Box.union([throw.box, piece.swept(start - 1, end)])
        throw.struck.sort(key=lambda piece: -piece.distance)

    def _claim_near(self, moving: EntityLifetime, start: int, end: int) -> list[Rest]:
        """The rests that ended within reach of a moving thing. Each is given only once."""
        during = slice(*self._ms.searchsorted([start, end + 1]))
        samples = np.maximum(moving.ms.searchsorted(self._ms[during], "right") - 1, 0)
        apart = np.linalg.norm(moving.position[samples] - self._places[during], axis=1)
        near = apart < self._reaches[during] + _reach(moving) + _STRIKING_SLACK
        hit = during.start + np.flatnonzero(near & self._unexplained[during])
        self._unexplained[hit] = False
        return [self._rests[index] for index in hit]

    def _motion_after(self, rest: Rest) -> _Motion:
        holds = self._holds.get(rest.thing, ())
        later = holds[bisect_left(holds, rest.end, key=lambda hold: hold.start) :]
        end = settled_at(rest.thing, rest.end, rest.next, later[0] if later else None, self._scene)
        return _Motion(rest.thing, rest.end, end)


def _reach(thing: EntityLifetime) -> float:
    """From its centre to a corner."""
    return math.hypot(*thing.look.size) / 2
