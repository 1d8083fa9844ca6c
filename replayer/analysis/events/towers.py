"""Towers and their collapses, from which resting block lies on which."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from replayer.analysis.events.model import Box, Event
from replayer.analysis.events.object_events import RecentActions
from replayer.analysis.events.rest_grid import Grid, changes
from replayer.analysis.events.rests import Rest
from replayer.analysis.events.scene import Scene

_CONTACT = 0.1
_SINKING = 0.25  # Of a block's height. Upright boxes around tilted blocks overlap.
_OPENING_MS = 15_000
_COLLAPSE_MS = 2500
_CAUSE_MS = 4000


class Stacks:
    """Sweeps through the hour, keeping track of how high each resting block lies."""

    def __init__(self, rests: Sequence[Rest], scene: Scene, recent: RecentActions) -> None:
        self._scene, self._recent_actions = scene, recent
        self._under: dict[Rest, list[Rest]] = {}  # Only for rests that have not ended.
        self._over: dict[Rest, list[Rest]] = defaultdict(list)
        self._level: dict[Rest, int] = {}
        self.tower_of: dict[Rest, Rest] = {}
        """For each block that was part of a tower, one block that stands for the whole."""
        self.records: list[Event] = []
        self.tallest: dict[str | None, Event] = {}  # By the player who put the top block on.

        grid = Grid(4 * max((rest.thing.radius for rest in rests), default=0) + 1)
        for ms, begins, rest in changes(rests):
            if begins:
                self._settle(rest, grid.near(rest), ms)
                grid.add(rest)
            else:
                grid.remove(rest)
                del self._under[rest]

    def collapses(self) -> Iterator[Event]:
        """Yields a collapse where two or more blocks fell further than to fill one gap."""
        fallen: dict[Rest, list[list[Rest]]] = defaultdict(list)
        for rest in sorted(self.tower_of, key=lambda rest: rest.end):
            if self._drop(rest) > 0.5:
                groups = fallen[self.tower_of[rest]]
                if not groups or rest.end - groups[-1][-1].end > _COLLAPSE_MS:
                    groups.append([])
                groups[-1].append(rest)
        for group in (group for groups in fallen.values() for group in groups):
            if len(group) > 1 and max(map(self._drop, group)) > 1.5:
                yield self._collapse(group, base=self.tower_of[group[0]])

    def _settle(self, rest: Rest, neighbours: Sequence[Rest], ms: int) -> None:
        self._under[rest] = [other for other in neighbours if _bears(other.box, rest.box)]
        for lower in self._under[rest]:
            self._over[lower].append(rest)
        for upper in (other for other in neighbours if _bears(rest.box, other.box)):
            self._under[upper].append(rest)
            self._over[rest].append(upper)

        # A lower block can come to rest after those on it, and then raises their levels.
        raised = [rest]
        while raised:
            block = raised.pop()
            level = 1 + max((self._level[lower] for lower in self._supports(block)), default=0)
            if level > self._level.get(block, 0):
                self._level[block] = level
                raised += [upper for upper in self._over[block] if upper in self._under]
                if self._tops_a_tower(block):
                    self._note_tower(block, ms)

    def _supports(self, rest: Rest) -> list[Rest]:
        return [lower for lower in self._under[rest] if lower in self._under]

    def _tops_a_tower(self, rest: Rest) -> bool:
        """A stack that nobody built must be higher to count, or heaps would be towers."""
        lowest = 2 if rest.put_by else 5 if self._scene.age(rest.start) < _OPENING_MS else 3
        return self._level[rest] >= lowest

    def _note_tower(self, top: Rest, ms: int) -> None:
        level = self._level[top]
        is_record = not self.records or level > (self.records[-1].blocks or 0)
        cause = self._recent_actions.last_to(top.thing, top.start) if top.put_by else None
        own = self.tallest.get(cause.player if cause else None)
        is_own_record = not own or level > (own.blocks or 0)
        blocks, seen = [top], {top}
        for block in blocks:
            if is_own_record or block not in self.tower_of:
                blocks += (new := [lower for lower in self._supports(block) if lower not in seen])
                seen.update(new)
        base = min(blocks, key=lambda block: block.box.low[1])
        self.tower_of.update(dict.fromkeys(blocks, self.tower_of.get(base, base)))
        if not is_own_record:
            return
        box, end = Box.union(block.box for block in blocks), min(block.end for block in blocks)
        entities = [block.thing.id for block in reversed(blocks)]
        event = Event("tower", ms, end, entities, box, blocks=level, height=box.height)
        self.tallest[event.caused_by(cause).player] = event
        if is_record:
            if self.records and self.records[-1].start == ms:
                self.records.pop()
            self.records.append(event)

    def _drop(self, rest: Rest) -> float:
        """How far a block fell when its rest ended, in its own heights."""
        thing = rest.thing
        if rest.taken or rest.end == thing.end or self._scene.is_resetting(rest.end):
            return 0
        heights = thing.during(rest.end - 1, self._fall_end(rest))[:, 1]
        return float(heights[0] - heights.min()) / max(rest.box.height, _CONTACT)

    def _fall_end(self, rest: Rest) -> int:
        latest = min(
            rest.end + self._scene.duration(2 * _COLLAPSE_MS, rest.end),
            self._scene.next_reset(rest.end),
        )
        if rest.next is None:
            return latest
        return min(latest, rest.next.put_by.start if rest.next.put_by else rest.next.start)

    def _collapse(self, fallen: Sequence[Rest], base: Rest) -> Event:
        start, end = fallen[0].end, max(map(self._fall_end, fallen))
        tower = Box.union(rest.box for rest in [base, *fallen])
        box = Box.union(
            [tower, *(rest.thing.swept(start, self._fall_end(rest)) for rest in fallen)]
        )
        entities = [rest.thing.id for rest in fallen]
        event = Event(
            "collapse", start, end, entities, box, blocks=len(fallen), height=tower.height
        )
        return event.caused_by(self._recent_actions.last_near(tower, start, _CAUSE_MS))


def _bears(lower: Box, upper: Box) -> bool:
    gap = upper.low[1] - lower.high[1]
    return (
        -_SINKING * min(lower.height, upper.height) < gap < _CONTACT
        and upper.low[1] > lower.low[1]
        and lower.low[0] + _CONTACT < upper.high[0]
        and upper.low[0] + _CONTACT < lower.high[0]
        and lower.low[2] + _CONTACT < upper.high[2]
        and upper.low[2] + _CONTACT < lower.high[2]
    )
