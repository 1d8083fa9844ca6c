"""Who carried what. No frame says so, but a carried thing rides at a fixed point over a body."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from replayer.analysis.events.requests import Requests
from replayer.analysis.events.scene import Life, Scene, runs

_CARRY_OFFSET = np.array([0, 3.5, 0])
_CARRY_SLACK = 0.3
_PICKUP_DELAY_MS = 400
_RELEASE_DELAY_MS = 800  # A thing placed close by is slow to leave the carrying point.
_LONGEST_SLIP_MS = 500


@dataclass(eq=False)
class Hold:
    body: Life
    thing: Life
    start: int
    end: int
    pickup: int
    release: int | None = None  # The Place or Throw that ended it, if one did.


def find_holds(scene: Scene, requests: Requests) -> list[Hold]:
    """In time order. A thing that only flies past the carrying point has no Pickup behind it."""
    carriers = [body for body in scene.bodies if requests.has(body.player, "Pickup")]
    holds = []
    for thing in scene.loose:
        rides = [(*span, body) for body in carriers for span in _rides(thing, body)]
        hold = None
        for start, end, body in sorted(rides, key=lambda ride: ride[0]):
            if hold and start < hold.end:
                continue
            pickup = requests.claim(body.player, ["Pickup"], start, _PICKUP_DELAY_MS)
            if pickup is not None:
                hold = Hold(body, thing, start, end, pickup)
                holds.append(hold)
            elif hold and _resumes(hold, body, start):
                hold.end = end
            else:
                continue
            if end < thing.end and not scene.is_resetting(end):
                hold.release = requests.claim(
                    body.player, ["Place", "Throw"], end, _RELEASE_DELAY_MS
                )
    return sorted(holds, key=lambda hold: hold.start)


def _resumes(hold: Hold, body: Life, ms: int) -> bool:
    return hold.body is body and hold.release is None and ms - hold.end <= _LONGEST_SLIP_MS


def _rides(thing: Life, body: Life) -> Iterator[tuple[int, int]]:
    first, stop = thing.ms.searchsorted([body.start, body.end]).tolist()
    if first == stop:
        return
    now = body.ms.searchsorted(thing.ms[first:stop], "right") - 1
    under = thing.position[first:stop] - _CARRY_OFFSET
    riding = np.zeros(stop - first, bool)
    for sample in now, np.maximum(now - 1, 0):  # The thing may trail the body by a tick.
        near = np.abs(under - body.position.take(sample, axis=0)) < _CARRY_SLACK
        riding |= near[:, 0] & near[:, 1] & near[:, 2]
    for on, off in runs(riding):
        end = int(thing.ms[first + off]) if first + off < len(thing.ms) else thing.end
        yield int(thing.ms[first + on]), min(end, body.end)
