"""One island's events. Where agents shared it, each is taken from the hour of whoever did it."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from replayer.analysis.explanation.landmarks import Names
from replayer.library.models import Hour
from replayer.library.packed_json import unpack
from replayer.story.islands import Island
from replayer.story.selection import Values

FILTERS = "kind", "agent", "object", "hour"


class _StruckPiece(Struct, gc=False):
    entity: int


# A long run has a great many events, so only what the filters need is decoded for all of them.
class _Event(Struct, gc=False):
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


class IslandEvents:
    def __init__(self, island: Island, packed: Sequence[bytes], run_names: Names) -> None:
        """`packed` has the stored events of each of the island's hours."""
        self._island = island
        self._outlines = [unpack(own, _Outline) for own in packed]
        self._names: dict[int, str] = {}  # Of everything but the players.
        self.landmarks: set[str] = set()  # The names of the fixed parts.
        for entity in (entity for outline in self._outlines for entity in outline.entities):
            # A name that any agent saw beats a made-up one.
            if entity.source == "observed":
                self._names[entity.id] = entity.name
            elif entity.source == "role":
                self._names.setdefault(entity.id, run_names.get(entity.landmark, entity.name))
            if entity.landmark:
                self.landmarks.add(self._names[entity.id])

    def __iter__(self) -> Iterator[Values]:
        """Each event's values for `FILTERS`, in the order of the events' ids."""
        hours, names, number = self._island.hours, self._names, (str(self._island.first.number),)

        @cache
        def objects_of(entities: tuple[int, ...]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(names[id] for id in entities if id in names))

        actors: dict[int, tuple[str, ...]] = {}
        for hour, outline in zip(hours, self._outlines, strict=True):
            agent = (hour.agent.name,)
            for id in _done_by(hour, outline.events):
                actors.setdefault(id, agent)
        # While a watcher is adding to an island, one agent's events may be ahead of another's.
        known_to_all = min(len(outline.events) for outline in self._outlines)
        for id, event in enumerate(self._outlines[0].events[:known_to_all]):
            yield (event.kind,), actors.get(id, ()), objects_of(event.involved()), number


def _done_by(hour: Hour, events: Sequence[_Event]) -> Iterator[int]:
    """A player who joins again has a new id, but only an agent's own events have a cause."""
    for id, event in enumerate(events):
        has_cause = event.entry is not None or event.doubt not in (None, "player")
        if event.player and (event.player == hour.player or has_cause):
            yield id
