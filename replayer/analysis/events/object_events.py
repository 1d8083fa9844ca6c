"""Pickups, places and throws, and what came of them: new blocks, and things lost in the sea."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from replayer.analysis.events.holds import Hold
from replayer.analysis.events.model import Box, Event
from replayer.analysis.events.rests import Rest, settled_at
from replayer.analysis.events.scene import EntityLifetime, Scene

_CLEARLY_DESCENDING = 0.1
_OPENING_MS = 500
_BURST_MS = 100
_BURST_SPAN_MS = 1500
_IMPACT_REACH = 1.5
_LONGEST_FLIGHT_MS = 15_000


def object_events_of(holds: Sequence[Hold], rests: Sequence[Rest], scene: Scene) -> Iterator[Event]:
    for number, hold in enumerate(holds, 1):
        thing, player = hold.thing, hold.body.player
        if hold.pickup is not None:
            box = thing.swept(hold.start - 1, hold.start)
            yield Event("pickup", hold.start, hold.start, [thing.id], box, player, hold.pickup)
        if hold.release is None:
            continue
        settled = bisect_left(rests, hold.start, key=lambda rest: rest.start)
        rest = rests[settled] if settled < len(rests) else None
        end = settled_at(
            thing, hold.end, rest, holds[number] if number < len(holds) else None, scene
        )
        box = thing.swept(hold.end, end)
        event = Event("place", hold.end, end, [thing.id], box, player, hold.release)
        if scene.action_index.actions[hold.release].type == "Throw":
            _measure_throw(event, hold)
        yield event


def _measure_throw(event: Event, hold: Hold) -> None:
    """Makes the event a throw. Its distance is from the thrower to the first landing."""
    flight = hold.thing.during(event.start, event.end)
    heights = flight[:, 1]
    descending = heights < np.maximum.accumulate(heights) - _CLEARLY_DESCENDING
    stopped = np.flatnonzero(descending[:-1] & (np.diff(heights) >= 0))
    landing = flight[stopped[0] if len(stopped) else -1]
    event.kind, event.apex = "throw", float(heights.max())
    event.distance = math.dist(landing[::2], hold.body.at(event.start)[::2])


class RecentActions:
    def __init__(self, handling: Iterable[Event], scene: Scene) -> None:
        self._scene = scene
        self._events = sorted(handling, key=lambda event: event.start)
        self._by_entity: Mapping[int, list[Event]] = defaultdict(list)
        for event in self._events:
            self._by_entity[event.entities[0]].append(event)

    def last_to(self, thing: EntityLifetime, ms: int) -> Event | None:
        """What was last done to a thing, if not long ago."""
        return next(self._recent(self._by_entity[thing.id], ms), None)

    def last_near(self, box: Box, ms: int, within: int) -> Event | None:
        """The latest event that took a thing from the box, or sent one there, shortly before."""
        for event in self._recent(self._events, ms):
            if event.end < ms - self._scene.duration(within, ms):
                continue
            thing = self._scene.lifetime_at(event.entities[0], event.start)
            moments = [event.start - 1] if event.kind == "pickup" else [ms, min(ms, event.end)]
            if any(box.holds(thing.at(at), thing.radius + _IMPACT_REACH) for at in moments):
                return event
        return None

    def _recent(self, events: Sequence[Event], ms: int) -> Iterator[Event]:
        since = ms - self._scene.duration(_LONGEST_FLIGHT_MS, ms)
        first = bisect_left(events, since, key=lambda event: event.start)
        return reversed(events[first : bisect_right(events, ms, key=lambda event: event.start)])


def spawns(scene: Scene, recent: RecentActions) -> Iterator[Event]:
    bursts: list[list[EntityLifetime]] = []
    for thing in sorted(scene.loose, key=lambda thing: thing.start):
        if thing.start < scene.start + _OPENING_MS or scene.is_resetting(thing.start):
            continue
        if not bursts or thing.start - bursts[-1][0].start > _BURST_MS:
            bursts.append([])
        bursts[-1].append(thing)
    for burst in bursts:
        start = burst[0].start
        end = min(start + _BURST_SPAN_MS, scene.end)
        box = Box.union(thing.swept(start, end) for thing in burst)
        event = Event("spawn", start, end, [thing.id for thing in burst], box, blocks=len(burst))
        source = Box.union(thing.swept(start, start) for thing in burst)
        cause = recent.last_near(source, start, _BURST_MS)
        yield event.caused_by(cause if cause and cause.kind != "pickup" else None)
