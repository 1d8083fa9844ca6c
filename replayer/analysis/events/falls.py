"""Bodies and things that went over the edge."""

from collections.abc import Iterator, Sequence

import numpy as np

from replayer.analysis.events.holds import Hold
from replayer.analysis.events.model import Box, Event
from replayer.analysis.events.object_events import RecentActions
from replayer.analysis.events.scene import EntityLifetime, Scene, runs

_LONGEST_WALK_MS = 9000
_VIEW_MARGIN = 4


def falls_of_body(body: EntityLifetime, scene: Scene) -> Iterator[Event]:
    for event in _falls(body, scene):
        since = event.start - scene.duration(_LONGEST_WALK_MS, event.start)
        moves = scene.action_index.between(body.player, ["MoveTo"], since, event.start)
        event.player, event.action = body.player, max(moves, default=None)
        yield event


def falls_of_thing(
    thing: EntityLifetime, holds: Sequence[Hold], scene: Scene, recent: RecentActions
) -> Iterator[Event]:
    """Leaves out falls while carried, since the thing then comes back with its carrier."""
    for event in _falls(thing, scene):
        if not any(hold.start <= event.end < hold.end for hold in holds):
            yield event.caused_by(recent.last_to(thing, event.start))


def _falls(lifetime: EntityLifetime, scene: Scene) -> Iterator[Event]:
    heights = lifetime.position[:, 1]
    if heights.min() >= scene.fall_limit:
        return
    for first, stop in runs(heights < scene.sea_level):
        lost = np.flatnonzero(heights[first:stop] < scene.fall_limit)
        if first and len(lost):
            box = Box.around(lifetime.position[first - 1 : first], lifetime.radius + _VIEW_MARGIN)
            yield Event(
                "fall",
                int(lifetime.ms[first]),
                int(lifetime.ms[first + lost[0]]),
                [lifetime.id],
                box,
            )
