"""Answers a query: signatures choose the blocks, and a scan of their folded text decides."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, get_args

from django.db.models import QuerySet

from replayer.library.access import Visitor
from replayer.library.batches import batches
from replayer.library.models import Hour
from replayer.library.updates import UNMASKED, update_if_few
from replayer.search import index_cache, signatures
from replayer.search.blocks import OpenedBlock, PackedBlock, pattern_for
from replayer.search.index_cache import Part
from replayer.search.passages import HitKind, Place
from replayer.search.text import fold_query

_PARTS_AT_ONCE = 32
_WHERE = ("agent__run__name", "number", "agent__name", "agent__title")


class HourKey(NamedTuple):
    run: str
    hour: int
    agent: str
    title: str  # The agent's, which may be blank.


class _AgentHour(NamedTuple):
    """An hour in scope. Each chat message goes to one of the agents who shared its recording."""

    where: HourKey
    player: str
    same_island: list["_AgentHour"]  # Those agents in order, this one included.

    def takes(self, speaker: str) -> bool:
        """Whether this agent gets a message: its speaker does, or else the first who heard it."""
        spoke = (other for other in self.same_island if other.player == speaker)
        return next(spoke, self.same_island[0]) is self


class Match(NamedTuple):
    """One matching passage. It sorts by run, hour and moment, and other fields break ties."""

    run: str
    hour: int
    ms: int
    agent: str
    entry: int
    kind: HitKind
    block: int
    passage: int
    place: Place
    source: OpenedBlock
    where: HourKey
    heard: bool  # It is chat that someone other than the agent spoke.


@dataclass(frozen=True)
class Search:
    visitor: Visitor
    text: str
    run: str = ""
    agent: str = ""
    hour: int | None = None
    kind: HitKind | None = None
    tool: str = ""
    heard: bool | None = None

    def matches(self) -> Iterator[Match]:
        """Yields matches in time order, and reads blocks only as they are needed."""
        # The next match of each block that has begun, with the rest of that block's.
        waiting: list[tuple[Match, Iterator[Match]]] = []

        def queue(rest: Iterator[Match]) -> None:
            if match := next(rest, None):
                heapq.heappush(waiting, (match, rest))

        def take() -> Match:
            match, rest = heapq.heappop(waiting)
            queue(rest)
            return match

        for agent_hour, block in self._candidates():
            while waiting and waiting[0][0][:3] < (*agent_hour.where[:2], block.start):
                yield take()
            queue(self._matches_in(agent_hour, block))
        while waiting:
            yield take()

    def counts(self) -> dict[HourKey, Counter[bool]]:
        """Counts hits in every hour in scope. The key True counts chat that others spoke."""
        counts = {HourKey(*row): Counter[bool]() for row in self._hours().values_list(*_WHERE)}
        for agent_hour, block in self._candidates():
            own = counts.setdefault(agent_hour.where, Counter())
            if self.tool or block.kind == "chat":
                own.update(match.heard for match in self._matches_in(agent_hour, block))
            else:
                own[False] += OpenedBlock(block).count(self._pattern)
        return counts

    def tools(self) -> list[str]:
        return sorted({tool for _, part in self._parts() for tool in part.tools})

    @cached_property
    def _needle(self) -> bytes:
        return fold_query(self.text).encode()

    @cached_property
    def _pattern(self) -> re.Pattern[bytes]:
        return pattern_for(self._needle)

    @cached_property
    def hours_left_out(self) -> int:
        """How many hours in scope wait to be masked again. A few are masked at once instead."""
        waiting = self._scope().filter(UNMASKED)
        if not waiting.exists():
            return 0
        update_if_few(waiting)
        return waiting.count()

    def _hours(self) -> QuerySet[Hour]:
        return self._scope().exclude(UNMASKED) if self.hours_left_out else self._scope()

    def _scope(self) -> QuerySet[Hour]:
        runs = self.visitor.runs().filter(name=self.run) if self.run else self.visitor.runs()
        hours = Hour.objects.filter(agent__run__in=runs)
        if self.agent:
            hours = hours.filter(agent__name=self.agent)
        return hours if self.hour is None else hours.filter(number=self.hour)

    def _parts(self) -> Iterator[tuple[_AgentHour, Part]]:
        indexed = self._hours().filter(search_indexes__isnull=False)
        # Sorted here, since databases differ in how they order names.
        rows = sorted(indexed.values_list(*_WHERE, "search_indexes", "recording", "player_name"))
        agent_hours: dict[HourKey, _AgentHour] = {}
        islands = defaultdict[int, list[_AgentHour]](list)
        indexes = []
        for run, hour, agent, title, index, recording, player in rows:
            if (where := HourKey(run, hour, agent, title)) not in agent_hours:
                agent_hours[where] = _AgentHour(where, player, islands[recording])
                islands[recording].append(agent_hours[where])
            indexes.append((index, agent_hours[where]))
        for batch in batches(indexes, _PARTS_AT_ONCE):
            parts = index_cache.parts([index for index, _ in batch])
            yield from ((agent_hour, parts[index]) for index, agent_hour in batch if index in parts)

    def _candidates(self) -> Iterator[tuple[_AgentHour, PackedBlock]]:
        """The blocks that may hold a match, in the order of their starts."""
        probes, kinds = signatures.probes(self._needle), self._kinds()
        found = (
            (agent_hour, block)
            for agent_hour, part in self._parts()
            if not self.tool or self.tool in part.tools
            for number in signatures.candidates(part.signature, probes)
            if (block := part.blocks[number]).kind in kinds
        )
        for _, same_hour in groupby(found, key=lambda candidate: candidate[0].where[:2]):
            yield from sorted(same_hour, key=lambda candidate: candidate[1].start)

    def _kinds(self) -> set[str]:
        """The kinds of passage to search. With no text, a tool's name alone lists its calls."""
        kinds: set[str] = {self.kind} if self.kind else set(get_args(HitKind))
        if self.heard:
            kinds &= {"chat"}
        if self.tool:
            return kinds & {"call", "result"} if self.text or self.kind else {"call"}
        return kinds if self._needle else set()

    def _matches_in(self, agent_hour: _AgentHour, block: PackedBlock) -> Iterator[Match]:
        where, texts, is_chat = agent_hour.where, OpenedBlock(block), block.kind == "chat"
        for number in texts.matching(self._pattern):
            place = texts.places[number]
            heard = is_chat and place.label != agent_hour.player
            if is_chat and not agent_hour.takes(place.label):
                continue
            if self.tool in ("", place.label) and self.heard in (None, heard):
                order = where.run, where.hour, place.ms, where.agent, place.entry or 0, block.kind
                yield Match(*order, block.id, number, place, texts, where, heard)
