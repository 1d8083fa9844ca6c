"""What a player's body did: where it stood, how far it walked, and its jumps."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from replayer.analysis.events.model import Box, Event
from replayer.analysis.events.scene import EntityLifetime, Scene, runs

_FLICKER = 0.015
_TELEPORT = 5
_PAUSE_MS = 150
_SHORTEST_FOOTING_MS = 80  # Longer than the top of a jump.
_STEP_HEIGHT = 1.0
_SOLE = 0.15
_RISING = 0.1
_JUMP_DELAY_MS = 400  # The engine keeps a Jump for 0.2 s, in case the body lands.
_LONGEST_JUMP_MS = 3000
_SHORTEST_UNASKED_RISE = 4  # In samples. A step up or a respawn takes one or two.


class BodyMotion:
    def __init__(self, body: EntityLifetime, scene: Scene) -> None:
        self.body, self._scene = body, scene
        slowness = scene.ticks.slowness(body.ms)
        steps = np.diff(body.position, axis=0, prepend=body.position[:1])
        self._climb = steps[:, 1]
        strides = np.hypot(steps[:, 0], steps[:, 2])
        walked = (strides > _FLICKER) & (strides < _TELEPORT)
        self.distance = float(strides[walked].sum())
        self._strides = body.ms[walked]
        pauses = np.diff(self._strides, append=2**62) > _PAUSE_MS * slowness[walked]
        self._halts = self._strides[pauses]

        levels = np.union1d([0], np.flatnonzero(np.abs(self._climb) > _FLICKER))
        firm = np.diff(body.ms[levels], append=body.end) >= _SHORTEST_FOOTING_MS * slowness[levels]
        self._footings = body.ms[levels[firm]]
        self._standing = np.flatnonzero(np.repeat(firm, np.diff(levels, append=len(body.ms))))
        self._feet = body.position[self._standing, 1] - body.look.size[1] / 2

    def walk_end(self, start: int, latest_start: int) -> int | None:
        """When the walk that is under way between two moments comes to a halt."""
        first = self._strides.searchsorted(start)
        if first == len(self._strides) or self._strides[first] > latest_start:
            return None
        return int(self._halts[self._halts.searchsorted(self._strides[first])])

    def highest(self) -> tuple[float, int] | None:
        """The highest surface that the body stood on, and when it first did."""
        if not len(self._feet):
            return None
        best = int((self._feet >= self._feet.max() - _FLICKER).argmax())
        hover = 0.05
        return float(self._feet[best]) - hover, int(self.body.ms[self._standing[best]])

    def jumps(self) -> Iterator[Event]:
        body, scene = self.body, self._scene
        rises = [run for run in runs(self._climb > _RISING) if run[1] - run[0] > 1]
        for number, (first, stop) in enumerate(rises, 1):
            start = int(body.ms[first])
            action = scene.action_index.claim(body.player, ["Jump"], start, _JUMP_DELAY_MS)
            rise = body.position[stop - 1, 1] - body.position[first - 1, 1]
            if action is None and (
                stop - first < _SHORTEST_UNASKED_RISE or rise < 2 * _STEP_HEIGHT
            ):
                continue
            landed = self._footings.searchsorted(start)
            ends = self._footings[landed : landed + 1].tolist()
            ends += [int(body.ms[again - 1]) for again, _ in rises[number : number + 1]]
            end = min([start + scene.duration(_LONGEST_JUMP_MS, start), body.end, *ends])
            arc = body.position[first - 1 : body.sample(end) + 1]
            # A jump into the sea is over once it has dropped out of sight.
            arc = arc[: int(np.append(arc[:, 1] < arc[0, 1] - 30, True).argmax())]
            yield Event(
                "jump",
                start,
                end,
                [body.id],
                Box.around(arc, body.radius),
                body.player,
                action,
                height=float(arc[:, 1].max() - arc[0, 1]),
                distance=math.dist(arc[0, ::2], arc[-1, ::2]),
            )

    def summits(self, jumps: Sequence[Event]) -> Iterator[Event]:
        """An event for the first time that the body stood on each part too high to walk onto."""
        body, scene, reach = self.body, self._scene, self.body.look.size[0] / 2
        order = np.argsort(self._feet, kind="stable")
        feet, standing = self._feet[order], self._standing[order]
        for part, box in scene.terrain.items():
            top = box.high[1]
            if top <= scene.ground_level + _STEP_HEIGHT:
                continue
            level = standing[slice(*feet.searchsorted([top - _SOLE, top + _SOLE]))]
            spots = body.position[level, ::2]
            over = (spots + reach >= box.low[::2]) & (spots - reach <= box.high[::2])
            if not len(on_it := level[over.all(axis=1)]):
                continue
            ms = int(body.ms[on_it.min()])
            since = ms - scene.duration(_LONGEST_JUMP_MS, ms)
            moves = scene.action_index.between(body.player, ["MoveTo"], since, ms)
            action = next((j.action for j in jumps if j.end == ms), max(moves, default=None))
            view = Box.union([box, body.swept(ms, ms)])
            yield Event("summit", ms, ms, [part.id, body.id], view, body.player, action, height=top)
