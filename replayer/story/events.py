"""Every event of a run. On a shared island, each is taken from the hour of whoever did it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from replayer.analysis.explanation.landmarks import apply_run_names, pooled_names
from replayer.analysis.explanation.schemas import HourEvents
from replayer.library.models import Explanation, Hour, Run
from replayer.library.packed_json import unpack
from replayer.library.updates import unmasked_hours
from replayer.server.links import replay_url
from replayer.story.islands import Island
from replayer.story.schemas import EventFilter, RunEvent
from replayer.story.selection import Selection, Values, select


class _StruckPiece(Struct, gc=False):
    entity: int


# A long run has a great many events, so only what the filters need is decoded for all of them.
class _Event(Struct, gc=False):
    id: int
    kind: str
    entities: tuple[int, ...]
    player: str | None
    entry: int | None
    doubt: str | None = None
    on: int | None = None
    on_ground: bool = False
    struck: tuple[_StruckPiece, ...] = ()

    def involved(self) -> tuple[int, ...]:
        beneath = () if self.on is None or self.on_ground else (self.on,)
        return *self.entities, *beneath, *(piece.entity for piece in self.struck)


class _Entity(Struct, gc=False):
    id: int
    name: str
    source: str
    landmark: str = ""


class _Outline(Struct):
    events: list[_Event]
    entities: list[_Entity]


class EventRow(NamedTuple):
    island: Island
    actor: Hour | None
    id: int
    objects: tuple[str, ...]


class RunEvents:
    def __init__(self, run: Run, islands: list[Island]) -> None:
        stored = Explanation.objects.filter(hour__agent__run=run).exclude(hour__in=unmasked_hours())
        rows = list(stored.values_list("hour", "packed_events", "names"))
        self._run, self._islands = run, islands
        self._packed = {hour: packed for hour, packed, _ in rows}
        self._run_names = pooled_names(names for _, _, names in rows)
        self.landmarks: set[str] = set()  # The names of the fixed parts.

    def select(self, wanted: EventFilter) -> Selection[EventRow]:
        rows = (row for island in self._islands for row in self._rows(island))
        return select(rows, ("kind", "agent", "object", "hour"), wanted)

    def items(self, rows: Sequence[EventRow]) -> list[RunEvent]:
        @cache
        def whole(hour: int) -> HourEvents:
            found = unpack(self._packed[hour], HourEvents)
            apply_run_names(found, self._run_names)
            return found

        def item(row: EventRow) -> RunEvent:
            hour = row.actor or row.island.first
            event = whole(hour.pk)["events"][row.id]
            ms, target = round(event["t"] * 1000), {"panel": "events", "event": row.id}
            return RunEvent(
                agent=row.actor.agent.name if row.actor else None,
                hour=hour.number,
                t=event["t"],
                kind=event["kind"],
                text=event["text"],
                objects=list(row.objects),
                entry=event["entry"],
                url=replay_url(self._run.name, hour.agent.name, hour.number, ms, target),
            )

        return list(map(item, rows))

    def _rows(self, island: Island) -> Iterator[tuple[Values, EventRow]]:
        if any(hour.pk not in self._packed for hour in island.hours):
            return
        outlines = [unpack(self._packed[hour.pk], _Outline) for hour in island.hours]
        names, number = self._names(outlines), (str(island.first.number),)

        @cache
        def objects_of(entities: tuple[int, ...]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(names[id] for id in entities if id in names))

        for copies in zip(*(outline.events for outline in outlines), strict=False):
            event, actor = copies[0], _actor(island, copies)
            objects, agent = objects_of(event.involved()), (actor.agent.name,) if actor else ()
            yield (
                ((event.kind,), agent, objects, number),
                EventRow(island, actor, event.id, objects),
            )

    def _names(self, outlines: Sequence[_Outline]) -> dict[int, str]:
        """The name of everything but the players. One that any agent saw beats a made-up one."""
        names = {}
        for entity in (entity for outline in outlines for entity in outline.entities):
            if entity.source == "observed":
                names[entity.id] = entity.name
            elif entity.source == "role":
                names.setdefault(entity.id, self._run_names.get(entity.landmark, entity.name))
            if entity.landmark:
                self.landmarks.add(names[entity.id])
        return names


def _actor(island: Island, copies: Sequence[_Event]) -> Hour | None:
    """A player who joins again has a new id, but only an agent's own events have a cause."""
    for hour, event in zip(island.hours, copies, strict=True):
        has_cause = event.entry is not None or event.doubt not in (None, "player")
        if event.player and (event.player == hour.player or has_cause):
            return hour
    return None
