"""Who carried what. No frame says so, but a carried thing stays at a fixed point over a body."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from replayer.analysis.events.requests import vector
from replayer.analysis.events.scene import Life, Scene, runs

_CARRY_OFFSET = np.array([0, 3.5, 0])
_CARRY_SLACK = 0.3
_PICKUP_DELAY_MS = 400
_RELEASE_DELAY_MS = 800  # A thing placed close by is slow to leave the carrying point.
_LONGEST_SLIP_MS = 500
_OPENING_MS = 2000
_PICKUP_REACH = 1.5 + _CARRY_SLACK
_RELEASES = "Place", "Throw"


@dataclass(eq=False)
class Hold:
    body: Life
    thing: Life
    start: int
    end: int
    pickup: int | None  # None if it was in hand before the first row.
    release: int | None = None  # The Place or Throw that ended it, if one did.


class _Ride(NamedTuple):
    """A span that a thing spends at a body's carrying point: held, on its head, or flying by."""

    start: int
    end: int
    body: Life


def find_holds(scene: Scene) -> list[Hold]:
    """Returns the holds in time order."""
    carriers = [b for b in scene.bodies if scene.requests.has(b.player, "Pickup", *_RELEASES)]
    holds, unexplained = [], []
    for thing in scene.loose:
        rides = [_Ride(*span, body) for body in carriers for span in _rides(thing, body)]
        hold = None
        for ride in sorted(rides, key=lambda ride: ride.start):
            if hold and ride.start < hold.end:
                continue
            pickup = scene.requests.claim(
                ride.body.player, ["Pickup"], ride.start, _PICKUP_DELAY_MS
            )
            if pickup is not None:
                hold = Hold(ride.body, thing, ride.start, ride.end, pickup)
                holds.append(hold)
            elif hold and _resumes(hold, ride, scene):
                hold.end = ride.end
            else:
                unexplained.append((thing, ride))
                continue
            _find_release(hold, scene)

    # Only now is it known which Pickups took something else.
    for thing, ride in unexplained:
        if hold := _taken_from_head(thing, ride, scene) or _held_from_start(thing, ride, scene):
            holds.append(hold)
            _find_release(hold, scene)
    return sorted(holds, key=lambda hold: hold.start)


def _find_release(hold: Hold, scene: Scene) -> None:
    if hold.end < hold.thing.end and not scene.is_resetting(hold.end):
        player = hold.body.player
        hold.release = scene.requests.claim(player, _RELEASES, hold.end, _RELEASE_DELAY_MS)


def _resumes(hold: Hold, ride: _Ride, scene: Scene) -> bool:
    slipped = ride.start - hold.end <= scene.duration(_LONGEST_SLIP_MS, hold.end)
    return hold.body is ride.body and hold.release is None and slipped


def _taken_from_head(thing: Life, ride: _Ride, scene: Scene) -> Hold | None:
    """Finds the Pickup of a thing that lay on the player's head, and so hardly moved."""
    requests = scene.requests
    for pickup in requests.unclaimed(ride.body.player, ["Pickup"], ride.start, ride.end - 1):
        action = requests.actions[pickup]
        aim = vector(action, "position")
        moved = thing.ms[thing.ms.searchsorted(requests.earliest[pickup]) :][:1].tolist()
        start = max(min([*moved, action.ms, ride.end - 1]), ride.start)
        if aim and math.dist(aim, thing.at(start)) <= _PICKUP_REACH:
            requests.mark_claimed(pickup)
            return Hold(ride.body, thing, start, ride.end, pickup)
    return None


def _held_from_start(thing: Life, ride: _Ride, scene: Scene) -> Hold | None:
    """Finds a hold that began before the recording's first row."""
    if ride.start != max(ride.body.start, thing.start) or ride.start > scene.start + _OPENING_MS:
        return None
    return Hold(ride.body, thing, ride.start, ride.end, None)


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
