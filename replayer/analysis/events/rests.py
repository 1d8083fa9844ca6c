"""When loose things lay still, and where."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from replayer.analysis.events.holds import Hold
from replayer.analysis.events.model import Box
from replayer.analysis.events.scene import EntityLifetime, Scene

_SHORTEST_MS = 600
# Still is moving less than this far in this long, which allows for flicker and a gentle sway.
_DRIFT, _DRIFT_MS = 0.035, 300
_NUDGE = 0.15


@dataclass(eq=False)
class Rest:
    thing: EntityLifetime
    start: int
    end: int
    box: Box
    put_by: Hold | None  # The hold that ended just before this rest, if any.
    taken: bool = False  # It ended by being picked up.
    next: "Rest | None" = None


def rests_of(thing: EntityLifetime, holds: Sequence[Hold], scene: Scene) -> list[Rest]:
    """A thing's rests. Being held still is not one, and a nudge does not end one."""
    rests: list[Rest] = []
    holds_before = 0
    for start, end in _still_spans(thing, scene):
        count = bisect_left(holds, start + _DRIFT_MS, key=lambda hold: hold.start)
        if count and holds[count - 1].end >= start + _DRIFT_MS:
            continue
        box = thing.bounds(thing.sample(start + _DRIFT_MS))
        put_by = holds[count - 1] if count > holds_before else None
        holds_before = count
        if rests and not put_by and math.dist(rests[-1].box.low, box.low) < _NUDGE:
            rests[-1].end = end
        else:
            rest = Rest(thing, start, end, box, put_by)
            if rests:
                rests[-1].next = rest
            rests.append(rest)
        rests[-1].taken = count < len(holds) and holds[count].start <= end + _DRIFT_MS
    return rests


def settled_at(
    thing: EntityLifetime, since: int, rest: Rest | None, hold: Hold | None, scene: Scene
) -> int:
    """When a moving thing lay still, was taken, sank or was gone, given what comes next."""
    ends = [thing.end, scene.next_reset(since)]
    ends += [rest.start] if rest else []
    ends += [hold.start - 1] if hold else []
    end = max(since, min(ends))
    if len(sunk := np.flatnonzero(thing.during(since, end)[:, 1] < scene.sea_level)):
        return max(since, int(thing.ms[thing.sample(since) + sunk[0]]))
    return end


def _still_spans(thing: EntityLifetime, scene: Scene) -> Iterator[tuple[int, int]]:
    since = thing.ms - (_DRIFT_MS * scene.ticks.slowness(thing.ms)).astype(np.int64)
    earlier = np.maximum(thing.ms.searchsorted(since, "right") - 1, 0)
    drifted = np.abs(thing.position - thing.position.take(earlier, axis=0)) > _DRIFT
    moved = drifted[:, 0] | drifted[:, 1] | drifted[:, 2]
    moments = np.concatenate([thing.ms[:1], thing.ms[moved], [thing.end]])
    gaps = np.flatnonzero(np.diff(moments) >= _SHORTEST_MS * scene.ticks.slowness(moments[:-1]))
    return zip(moments[gaps].tolist(), moments[gaps + 1].tolist(), strict=True)
