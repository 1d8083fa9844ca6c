"""Every event of a run. A long run has a great many, so only one page's are read whole."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from replayer.analysis.explanation.landmarks import apply_run_names
from replayer.analysis.explanation.schemas import HourEvents
from replayer.library.models import Explanation, Hour, Run
from replayer.library.packed_json import unpack
from replayer.library.queries.explanation import run_names
from replayer.library.updates import unmasked_hours
from replayer.server.links import replay_url
from replayer.story.island_events import FILTERS, IslandEvents
from replayer.story.islands import Island
from replayer.story.schemas import EventFilter, RunEvent
from replayer.story.selection import Values, apply_filters


class _Tally(NamedTuple):
    """How many of an island's events have each set of values."""

    counts: Counter[Values]
    landmarks: set[str]


# About 30 MB, which is a thousand hours. A key holds revisions, so no tally goes stale.
_tallies: LRUCache[Hashable, _Tally] = LRUCache(100_000, lambda tally: len(tally.counts) + 1)
_lock = Lock()


class EventLine(NamedTuple):
    island: Island
    actor: Hour | None
    item: RunEvent


class RunEvents:
    """The events that pass the filters. Their places are numbered from 0 to `total`."""

    def __init__(self, run: Run, islands: Sequence[Island], wanted: EventFilter) -> None:
        self._run, self._names = run, run_names(run.name)
        tallies = self._tallies_of([island for island in islands if island.first.recording_id])
        every = (pair for tally in tallies.values() for pair in tally.counts.items())
        self._kept, self.counts = apply_filters(every, FILTERS, wanted)
        self._kept_on = {
            island: sum(count for values, count in tally.counts.items() if values in self._kept)
            for island, tally in tallies.items()
        }
        self.total = sum(self._kept_on.values())
        self.landmarks = {name for tally in tallies.values() for name in tally.landmarks}

    def lines(self, places: range) -> list[EventLine]:
        shares, first = {}, 0
        for island, count in self._kept_on.items():
            if share := range(max(places.start - first, 0), min(places.stop - first, count)):
                shares[island] = share
            first += count
        return [
            line
            for island, packed in _stored(list(shares))
            for line in self._lines_on(island, packed, shares[island])
        ]

    def _tallies_of(self, islands: Sequence[Island]) -> dict[Island, _Tally]:
        names = frozenset(self._names.items())
        keys: dict[Island, Hashable] = {
            island: (names, *((hour.revision, str(hour)) for hour in island.hours))
            for island in islands
        }
        with _lock:
            found = {island: _tallies[key] for island, key in keys.items() if key in _tallies}
        for island, packed in _stored([island for island in islands if island not in found]):
            events = IslandEvents(island, packed, self._names)
            found[island] = tally = _Tally(Counter(events), events.landmarks)
            with _lock, suppress(ValueError):  # It is larger than the whole cache.
                _tallies[keys[island]] = tally
        return {island: found[island] for island in islands if island in found}

    def _lines_on(self, island: Island, packed: list[bytes], share: range) -> Iterator[EventLine]:
        @cache
        def whole(hour: Hour) -> HourEvents:
            found = unpack(packed[island.hours.index(hour)], HourEvents)
            apply_run_names(found, self._names)
            return found

        every = enumerate(IslandEvents(island, packed, self._names))
        kept = ((id, values) for id, values in every if values in self._kept)
        for id, (_, agents, objects, _) in islice(kept, share.start, share.stop):
            actor = next((hour for hour in island.hours if hour.agent.name in agents), None)
            hour = actor or island.first
            event = whole(hour)["events"][id]
            ms, target = round(event["t"] * 1000), {"panel": "events", "event": id}
            item = RunEvent(
                agent=actor.agent.name if actor else None,
                hour=hour.number,
                t=event["t"],
                kind=event["kind"],
                text=event["text"],
                objects=list(objects),
                entry=event["entry"],
                url=replay_url(self._run.name, hour.agent.name, hour.number, ms, target),
            )
            yield EventLine(island, actor, item)


def _stored(islands: Sequence[Island]) -> Iterator[tuple[Island, list[bytes]]]:
    """Each island with its hours' events. Leaves out one that has lost an hour meanwhile."""
    rows = Explanation.objects.filter(hour__in=[hour for each in islands for hour in each.hours])
    packed = dict(rows.exclude(hour__in=unmasked_hours()).values_list("hour", "packed_events"))
    for island in islands:
        if all(hour.pk in packed for hour in island.hours):
            yield island, [bytes(packed[hour.pk]) for hour in island.hours]
