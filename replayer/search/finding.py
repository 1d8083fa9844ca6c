"""Answers a query: signatures choose the blocks, and a scan of their folded text decides."""

import heapq
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, get_args

from django.db.models import QuerySet

from replayer.library.access import Visitor
from replayer.library.batches import batches
from replayer.library.models import Hour
from replayer.search import reading, signatures
from replayer.search.blocks import Opened, Packed
from replayer.search.passages import Kind, Place
from replayer.search.reading import Part
from replayer.search.text import fold

_PARTS_AT_ONCE = 32
_WHERE = ("agent__run__name", "number", "agent__name")


class Where(NamedTuple):
    run: str
    hour: int
    agent: str


class Match(NamedTuple):
    """Sorts in time order: by run, hour and moment. What follows only breaks ties."""

    run: str
    hour: int
    ms: int
    agent: str
    entry: int
    kind: Kind
    block: int
    passage: int
    place: Place
    source: Opened


@dataclass(frozen=True)
class Search:
    visitor: Visitor
    text: str
    run: str = ""
    agent: str = ""
    hour: int | None = None
    kind: Kind | None = None
    tool: str = ""

    def matches(self) -> Iterator[Match]:
        """In time order, reading only as many blocks as the caller's appetite needs."""
        # The next match of each block that has begun, with the rest of that block's.
        waiting: list[tuple[Match, Iterator[Match]]] = []

        def queue(rest: Iterator[Match]) -> None:
            if match := next(rest, None):
                heapq.heappush(waiting, (match, rest))

        def take() -> Match:
            match, rest = heapq.heappop(waiting)
            queue(rest)
            return match

        for where, block in self._candidates():
            while waiting and waiting[0][0][:3] < (where.run, where.hour, block.start):
                yield take()
            queue(self._matches_in(where, block))
        while waiting:
            yield take()

    def counts(self) -> Counter[Where]:
        """For every hour in scope, those with no hits too."""
        counts = Counter({Where(*row): 0 for row in self._hours().values_list(*_WHERE)})
        for where, block in self._candidates():
            if self.tool:
                counts[where] += len(list(self._matches_in(where, block)))
            else:
                counts[where] += Opened(block).count(self._pattern)
        return counts

    def tools(self) -> list[str]:
        return sorted({tool for _, part, _ in self._parts() for tool in part.tools})

    @cached_property
    def _needle(self) -> bytes:
        return fold(self.text).encode()

    @cached_property
    def _pattern(self) -> re.Pattern[bytes]:
        """Takes the rest of the passage too, so that each matches once."""
        return re.compile(re.escape(self._needle) + rb"[^\0]*+\0")

    def _hours(self) -> QuerySet[Hour]:
        runs = self.visitor.runs().filter(name=self.run) if self.run else self.visitor.runs()
        hours = Hour.objects.filter(agent__run__in=runs)
        if self.agent:
            hours = hours.filter(agent__name=self.agent)
        return hours if self.hour is None else hours.filter(number=self.hour)

    def _parts(self) -> Iterator[tuple[Where, Part, bool]]:
        """With each, whether its chat counts: of agents in one recording, the first's does."""
        indexed = self._hours().filter(search_indexes__isnull=False)
        # Sorted here, since databases differ in how they order names.
        rows = sorted(indexed.values_list(*_WHERE, "search_indexes", "recording"))
        listeners: dict[int, Where] = {}
        for batch in batches(rows, _PARTS_AT_ONCE):
            parts = reading.parts([row[3] for row in batch])
            for run, hour, agent, index, recording in batch:
                where = Where(run, hour, agent)
                if index in parts:
                    yield where, parts[index], listeners.setdefault(recording, where) == where

    def _candidates(self) -> Iterator[tuple[Where, Packed]]:
        """The blocks that may hold a match, in the order of their starts."""
        probes, kinds = signatures.probes(self._needle), self._kinds()
        found = (
            (where, block)
            for where, part, with_chat in self._parts()
            if not self.tool or self.tool in part.tools
            for number in signatures.candidates(part.signature, probes)
            if (block := part.blocks[number]).kind in kinds and (with_chat or block.kind != "chat")
        )
        for _, same_hour in groupby(found, key=lambda candidate: candidate[0][:2]):
            yield from sorted(same_hour, key=lambda candidate: candidate[1].start)

    def _kinds(self) -> set[str]:
        """With no text, a tool's name alone lists its calls."""
        kinds: set[str] = {self.kind} if self.kind else set(get_args(Kind))
        if self.tool:
            return kinds & {"call", "result"} if self.text or self.kind else {"call"}
        return kinds if self.text else set()

    def _matches_in(self, where: Where, block: Packed) -> Iterator[Match]:
        (run, hour, agent), texts = where, Opened(block)
        for number in texts.matching(self._pattern):
            place = texts.places[number]
            if self.tool in ("", place.label):
                ms, entry, kind = place.ms, place.entry or 0, block.kind
                yield Match(run, hour, ms, agent, entry, kind, block.id, number, place, texts)
