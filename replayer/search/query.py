"""Answers a query: signatures choose the blocks, and a scan of their text decides."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import groupby
from time import monotonic
from typing import NamedTuple, get_args

from replayer.library.access import Visitor
from replayer.library.models import Hour
from replayer.search import signatures
from replayer.search.blocks import OpenedBlock, PackedBlock
from replayer.search.errors import SearchError
from replayer.search.event_names import EventNames
from replayer.search.matchers import MatchMode, matcher_for
from replayer.search.models import PARTS_BY_KIND, Index
from replayer.search.note_passages import note_blocks
from replayer.search.passages import HitKind, Place
from replayer.search.scope import AgentHour, HourKey, Scope
from replayer.search.text import fold, fold_query

MAX_SCAN_SECONDS = 20
_SHARED_KINDS = "chat", "event"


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
    heard: bool  # Someone other than the agent said it in chat, or did it.


@dataclass
class Search:
    """`Question` describes the fields. A bad pattern raises `SearchError` at once."""

    visitor: Visitor
    text: str
    run: str = ""
    agent: str = ""
    hour: int | None = None
    kind: HitKind | None = None
    tool: str = ""
    heard: bool | None = None
    match: MatchMode = "text"
    hours: range | None = None
    speaker: str = ""
    file: str = ""

    def __post_init__(self) -> None:
        self.matcher = matcher_for(self.text, self.match)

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
        """Counts hits in every hour in scope. The key True counts what others said or did."""
        counts = {each.where: Counter[bool]() for each in self.scope.agent_hours}
        for agent_hour, block in self._candidates():
            own = counts[agent_hour.where]
            if self.tool or self.file or block.kind in _SHARED_KINDS:
                own.update(match.heard for match in self._matches_in(agent_hour, block))
            else:
                own[False] += self.matcher.count(OpenedBlock(block))
        return counts

    def labels(self) -> dict[str, list[str]]:
        """The tools (`call`), speakers (`chat`) and paths (`file`) in scope, to filter by."""
        found = {kind: set[str]() for kind in ("call", "chat", "file")}
        for _, parts in self.scope.parts(Index.Part.values):
            for part in parts:
                found["call"].update(part.tools)
                found["chat"].update(part.speakers)
                found["file"].update(part.paths)
        return {kind: sorted(labels) for kind, labels in found.items()}

    @cached_property
    def scope(self) -> Scope:
        runs = self.visitor.runs().filter(name=self.run) if self.run else self.visitor.runs()
        hours = Hour.objects.filter(agent__run__in=runs)
        if self.agent:
            hours = hours.filter(agent__name=self.agent)
        if self.hours:
            hours = hours.filter(number__range=(self.hours[0], self.hours[-1]))
        return Scope(hours if self.hour is None else hours.filter(number=self.hour))

    @cached_property
    def kinds(self) -> set[str]:
        """The kinds of passage to search. With no text, a tool, speaker or file lists its own."""
        kinds: set[str] = {self.kind} if self.kind else set(get_args(HitKind))
        if self.heard:
            kinds &= set(_SHARED_KINDS)
        if self.speaker:
            kinds &= {"chat"}
        if self.file:
            kinds &= {"file"}
        if self.tool:
            kinds &= {"call", "result"} if self.text or self.kind else {"call"}
        text = self.text.strip() if self.match == "word" else self.text
        has_text = text if self.match == "regex" else fold_query(text)
        return kinds if has_text or self.tool or self.speaker or self.file else set()

    def _candidates(self) -> Iterator[tuple[AgentHour, PackedBlock]]:
        """The blocks that may hold a match, in the order of their starts."""
        scanned = 0.0
        for _, same_hour in groupby(self._possible_blocks(), key=lambda found: found[0].where[:2]):
            for candidate in sorted(same_hour, key=lambda found: found[1].start):
                started = monotonic()
                yield candidate
                scanned += monotonic() - started
                if self.match == "regex" and scanned > MAX_SCAN_SECONDS:
                    raise SearchError(
                        f"The search was stopped after {MAX_SCAN_SECONDS} seconds. "
                        "Simplify the regular expression, or search fewer hours."
                    )

    def _possible_blocks(self) -> Iterator[tuple[AgentHour, PackedBlock]]:
        wanted = {part for kind in self.kinds for part in PARTS_BY_KIND[kind]}
        event_names = EventNames()
        notes = self._notes() if "note" in self.kinds else {}
        for agent_hour, parts in self.scope.parts(wanted):
            if agent_hour.pk in notes:
                yield agent_hour, notes[agent_hour.pk]
            for part in parts:
                if self.tool and self.tool not in part.tools:
                    continue
                if renamed := event_names.renamed_blocks(agent_hour.where.run, part):
                    yield from ((agent_hour, block) for block in renamed)
                    continue
                of_kinds = sum(bits for kind, bits in part.kinds.items() if kind in self.kinds)
                for number in signatures.numbers(self.matcher.possible(part.signature, of_kinds)):
                    yield agent_hour, part.blocks[number]

    def _notes(self) -> dict[int, PackedBlock]:
        # Tags count only when notes are asked for, or tagging a word's hits would double them.
        return note_blocks(self.visitor, self.scope.hours, with_tags=self.kind == "note")

    def _matches_in(self, agent_hour: AgentHour, block: PackedBlock) -> Iterator[Match]:
        where, texts, is_shared = agent_hour.where, OpenedBlock(block), block.kind in _SHARED_KINDS
        for number in self.matcher.matching(texts):
            place = texts.places[number]
            heard = is_shared and place.label not in ("", agent_hour.player)
            if is_shared and not agent_hour.takes(place.label):
                continue
            if self.heard in (None, heard) and self._allows(place.label):
                order = where.run, where.hour, place.ms, where.agent, place.entry or 0, block.kind
                yield Match(*order, block.id, number, place, texts, where, heard)

    def _allows(self, label: str) -> bool:
        """Whether a label passes its filter. `kinds` is empty if two of these filters are set."""
        if self.speaker:
            return fold(label) == fold(self.speaker)
        if self.file:
            # Only `*` is special, since brackets and question marks can be part of a name.
            pattern = fold(self.file).replace("[", "[[]").replace("?", "[?]")
            return fnmatchcase(path := fold(label), pattern) or fnmatchcase(path, f"*/{pattern}")
        return self.tool in ("", label)
