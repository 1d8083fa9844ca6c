"""Answers a query: the index narrows it to some blocks, and a scan of their text decides."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import chain, groupby
from time import monotonic
from typing import NamedTuple, get_args

from replayer.library.access import Visitor
from replayer.library.models import Hour
from replayer.search.blocks import OpenedBlock, PackedBlock
from replayer.search.candidates import Candidates
from replayer.search.errors import SearchError
from replayer.search.matchers import MatchMode, matcher_for
from replayer.search.models import Index
from replayer.search.note_passages import note_blocks
from replayer.search.passages import HitKind, Place
from replayer.search.scope import AgentHour, HourKey, Scope
from replayer.search.text import fold, fold_query

MAX_SCAN_SECONDS = 20
_SHARED_KINDS = "chat", "event"

_HourBlock = tuple[AgentHour, PackedBlock]
_LabelCount = tuple[AgentHour, HitKind, str, int]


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
        self._seconds_scanned = 0.0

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

        for agent_hour, block in self._timed(self._blocks_in_order()):
            while waiting and waiting[0][0][:3] < (*agent_hour.where[:2], block.start):
                yield take()
            queue(self._matches_in(agent_hour, block))
        while waiting:
            yield take()

    def counts(self, enough: int | None = None) -> dict[HourKey, Counter[bool]]:
        """Counts hits in every hour in scope. The key True counts what others said or did.

        Once it has read `enough` hours, it finishes that run and leaves out the later ones.
        """
        candidates = self._candidates(self.scope)
        hours, to_read = self.scope.agent_hours, candidates.hours
        if enough and len(to_read) > enough:
            last = to_read[enough - 1].where.run
            hours, to_read = ([h for h in own if h.where.run <= last] for own in (hours, to_read))
        counts = {each.where: Counter[bool]() for each in hours}
        notes = [(each, block) for each, block in self._notes(self.scope) if each.where in counts]
        found = chain(self._scanned_counts(notes), self._counts_by_label(candidates, to_read))
        for agent_hour, kind, label, count in found:
            if (heard := self._is_heard(agent_hour, kind, label)) is not None:
                counts[agent_hour.where][heard] += count
        return counts

    def labels(self) -> dict[str, list[str]]:
        """The tools (`call`), speakers (`chat`) and paths (`file`) in scope, to filter by."""
        indexes = Index.objects.filter(hour__in=self.scope.hours)
        rows = indexes.values_list("tools", "speakers", "paths").distinct()
        return {
            kind: sorted({label for row in rows for label in row[column]})
            for column, kind in enumerate(("call", "chat", "file"))
        }

    @cached_property
    def scope(self) -> Scope:
        runs = self.visitor.runs().filter(name=self.run) if self.run else self.visitor.runs()
        hours = Hour.objects.all()
        if self.agent:
            hours = hours.filter(agent__name=self.agent)
        if self.hours:
            hours = hours.filter(number__range=(self.hours[0], self.hours[-1]))
        return Scope(runs, hours if self.hour is None else hours.filter(number=self.hour))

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

    def _candidates(self, scope: Scope) -> Candidates:
        return Candidates(scope, self.kinds, self.matcher.required, self.tool)

    def _blocks_in_order(self) -> Iterator[_HourBlock]:
        """The blocks that may hold a match, in the order of their starts."""
        for scope in self.scope.stretches():
            candidates = self._candidates(scope)
            stored = map(candidates.blocks_of, candidates.in_batches(candidates.hours))
            every = heapq.merge(self._notes(scope), chain.from_iterable(stored), key=_run_and_hour)
            for _, same_hour in groupby(every, key=_run_and_hour):
                yield from sorted(same_hour, key=lambda found: found[1].start)

    def _counts_by_label(
        self, candidates: Candidates, hours: Iterable[AgentHour]
    ) -> Iterator[_LabelCount]:
        for batch in candidates.in_batches(hours):
            to_scan = []
            for candidate in batch:
                if self.matcher.word and candidate.vocabulary:
                    for (kind, label), count in candidate.vocabulary.count(self.matcher.word):
                        yield candidate.agent_hour, kind, label, count
                else:
                    to_scan.append(candidate)
            yield from self._scanned_counts(candidates.blocks_of(to_scan))

    def _scanned_counts(self, blocks: Iterable[_HourBlock]) -> Iterator[_LabelCount]:
        for agent_hour, block in self._timed(blocks):
            opened = OpenedBlock(block)
            if self.tool or self.file or block.kind in _SHARED_KINDS:
                labels = Counter(opened.places[n].label for n in self.matcher.matching(opened))
                yield from ((agent_hour, block.kind, *each) for each in labels.items())
            else:  # No label matters, so the places need not be unpacked.
                yield agent_hour, block.kind, "", self.matcher.count(opened)

    def _timed(self, blocks: Iterable[_HourBlock]) -> Iterator[_HourBlock]:
        for block in blocks:
            started = monotonic()
            yield block
            self._seconds_scanned += monotonic() - started
            if self.match == "regex" and self._seconds_scanned > MAX_SCAN_SECONDS:
                raise SearchError(
                    f"The search was stopped after {MAX_SCAN_SECONDS} seconds. "
                    "Simplify the regular expression, or search fewer hours."
                )

    def _notes(self, scope: Scope) -> list[_HourBlock]:
        if "note" not in self.kinds:
            return []
        # Tags count only when notes are asked for, or tagging a word's hits would double them.
        notes = note_blocks(self.visitor, scope.hours, with_tags=self.kind == "note")
        return [(each, notes[each.pk]) for each in scope.agent_hours if each.pk in notes]

    def _matches_in(self, agent_hour: AgentHour, block: PackedBlock) -> Iterator[Match]:
        where, texts = agent_hour.where, OpenedBlock(block)
        for number in self.matcher.matching(texts):
            place = texts.places[number]
            if (heard := self._is_heard(agent_hour, block.kind, place.label)) is not None:
                order = where.run, where.hour, place.ms, where.agent, place.entry or 0, block.kind
                yield Match(*order, block.id, number, place, texts, where, heard)

    def _is_heard(self, agent_hour: AgentHour, kind: HitKind, label: str) -> bool | None:
        """Whether a matching passage is someone else's. None if it is not a hit of this hour."""
        is_shared = kind in _SHARED_KINDS
        if kind not in self.kinds or (is_shared and not agent_hour.takes(label)):
            return None
        heard = is_shared and label not in ("", agent_hour.player)
        return heard if self.heard in (None, heard) and self._allows(label) else None

    def _allows(self, label: str) -> bool:
        """Whether a label passes its filter. `kinds` is empty if two of these filters are set."""
        if self.speaker:
            return fold(label) == fold(self.speaker)
        if self.file:
            # Only `*` is special, since brackets and question marks can be part of a name.
            pattern = fold(self.file).replace("[", "[[]").replace("?", "[?]")
            return fnmatchcase(path := fold(label), pattern) or fnmatchcase(path, f"*/{pattern}")
        return self.tool in ("", label)


def _run_and_hour(found: _HourBlock) -> tuple[str, int]:
    return found[0].where[:2]
