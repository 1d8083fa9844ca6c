"""Bodies and things that went over the edge."""

from collections.abc import Iterator, Sequence

import numpy as np

from replayer.analysis.events.handling import Doings
from replayer.analysis.events.holds import Hold
from replayer.analysis.events.model import Box, Event
from replayer.analysis.events.scene import Life, Scene, runs

_LONGEST_WALK_MS = 9000
_VIEW_MARGIN = 4


def falls_of_body(body: Life, scene: Scene) -> Iterator[Event]:
    for event in _falls(body, scene):
        since = event.start - scene.duration(_LONGEST_WALK_MS, event.start)
        moves = scene.requests.between(body.player, ["MoveTo"], since, event.start)
        event.player, event.action = body.player, max(moves, default=None)
        yield event


def falls_of_thing(
    thing: Life, holds: Sequence[Hold], scene: Scene, doings: Doings
) -> Iterator[Event]:
    """Leaves out falls while carried, since the thing then comes back with its carrier."""
    for event in _falls(thing, scene):
        if not any(hold.start <= event.end < hold.end for hold in holds):
            yield event.blamed_on(doings.last_to(thing, event.start))


def _falls(life: Life, scene: Scene) -> Iterator[Event]:
    heights = life.position[:, 1]
    if heights.min() >= scene.abyss:
        return
    for first, stop in runs(heights < scene.sea_level):
        lost = np.flatnonzero(heights[first:stop] < scene.abyss)
        if first and len(lost):
            box = Box.around(life.position[first - 1 : first], life.radius + _VIEW_MARGIN)
            yield Event("fall", int(life.ms[first]), int(life.ms[first + lost[0]]), [life.id], box)
