"""Who carried what. No frame says so, but a carried thing stays at a fixed point over a body."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from replayer.analysis.events.action_index import vector
from replayer.analysis.events.scene import EntityLifetime, Scene, runs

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
    body: EntityLifetime
    thing: EntityLifetime
    start: int
    end: int
    pickup: int | None  # None if it was in hand before the first row.
    release: int | None = None  # The Place or Throw that ended it, if one did.


class _CarrySpan(NamedTuple):
    """A span that a thing spends at a body's carrying point: held, on its head, or flying by."""

    start: int
    end: int
    body: EntityLifetime


def find_holds(scene: Scene) -> list[Hold]:
    carriers = [b for b in scene.bodies if scene.action_index.has(b.player, "Pickup", *_RELEASES)]
    holds, unexplained = [], []
    for thing in scene.loose:
        carries = [
            _CarrySpan(*span, body) for body in carriers for span in _carry_spans(thing, body)
        ]
        hold = None
        for carry in sorted(carries, key=lambda carry: carry.start):
            if hold and carry.start < hold.end:
                continue
            pickup = scene.action_index.claim(
                carry.body.player, ["Pickup"], carry.start, _PICKUP_DELAY_MS
            )
            if pickup is not None:
                hold = Hold(carry.body, thing, carry.start, carry.end, pickup)
                holds.append(hold)
            elif hold and _resumes(hold, carry, scene):
                hold.end = carry.end
            else:
                unexplained.append((thing, carry))
                continue
            _find_release(hold, scene)

    # Only now is it known which Pickups took something else.
    for thing, carry in unexplained:
        if hold := _taken_from_head(thing, carry, scene) or _held_from_start(thing, carry, scene):
            holds.append(hold)
            _find_release(hold, scene)
    return sorted(holds, key=lambda hold: hold.start)


def _find_release(hold: Hold, scene: Scene) -> None:
    if hold.end < hold.thing.end and not scene.is_resetting(hold.end):
        player = hold.body.player
        hold.release = scene.action_index.claim(player, _RELEASES, hold.end, _RELEASE_DELAY_MS)


def _resumes(hold: Hold, carry: _CarrySpan, scene: Scene) -> bool:
    slipped = carry.start - hold.end <= scene.duration(_LONGEST_SLIP_MS, hold.end)
    return hold.body is carry.body and hold.release is None and slipped


def _taken_from_head(thing: EntityLifetime, carry: _CarrySpan, scene: Scene) -> Hold | None:
    """Finds the Pickup of a thing that lay on the player's head, and so hardly moved."""
    action_index = scene.action_index
    for pickup in action_index.unclaimed(carry.body.player, ["Pickup"], carry.start, carry.end - 1):
        action = action_index.actions[pickup]
        aim = vector(action, "position")
        moved = thing.ms[thing.ms.searchsorted(action_index.earliest[pickup]) :][:1].tolist()
        start = max(min([*moved, action.ms, carry.end - 1]), carry.start)
        if aim and math.dist(aim, thing.at(start)) <= _PICKUP_REACH:
            action_index.mark_claimed(pickup)
            return Hold(carry.body, thing, start, carry.end, pickup)
    return None


def _held_from_start(thing: EntityLifetime, carry: _CarrySpan, scene: Scene) -> Hold | None:
    if carry.start != max(carry.body.start, thing.start) or carry.start > scene.start + _OPENING_MS:
        return None
    return Hold(carry.body, thing, carry.start, carry.end, None)


def _carry_spans(thing: EntityLifetime, body: EntityLifetime) -> Iterator[tuple[int, int]]:
    first, stop = thing.ms.searchsorted([body.start, body.end]).tolist()
    if first == stop:
        return
    now = body.ms.searchsorted(thing.ms[first:stop], "right") - 1
    under = thing.position[first:stop] - _CARRY_OFFSET
    carried = np.zeros(stop - first, bool)
    for sample in now, np.maximum(now - 1, 0):  # The thing may trail the body by a tick.
        near = np.abs(under - body.position.take(sample, axis=0)) < _CARRY_SLACK
        carried |= near[:, 0] & near[:, 1] & near[:, 2]
    for on, off in runs(carried):
        end = int(thing.ms[first + off]) if first + off < len(thing.ms) else thing.end
        yield int(thing.ms[first + on]), min(end, body.end)
