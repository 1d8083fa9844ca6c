"""Narrows a search: signatures choose the indexes, and their vocabularies choose the blocks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import chain
from operator import or_

from django.db.models import Q

from replayer.library.batches import batches
from replayer.search import index_cache, signatures
from replayer.search.blocks import PackedBlock
from replayer.search.event_names import EventNames, Renaming, are_in, renamed
from replayer.search.index_cache import Part
from replayer.search.models import PARTS_BY_KIND, Index
from replayer.search.required_text import Required
from replayer.search.scope import AgentHour, Scope
from replayer.search.vocabulary import OpenedVocabulary, pieces_of

_HOURS_AT_ONCE = 16
_MOST_PIECES = 4
_WORTH_SCANNING = 2  # So few blocks are scanned in the time that it takes to look a piece up.


@dataclass
class Candidate:
    """An index that may hold a match."""

    agent_hour: AgentHour
    part: Part
    renaming: Renaming
    vocabulary: OpenedVocabulary | None  # None if it cannot answer for this query.


class Candidates:
    def __init__(self, scope: Scope, kinds: Set[str], required: Required, tool: str = "") -> None:
        self._scope, self._kinds, self._tool = scope, kinds, tool
        self._choices = [longest_pieces(texts) for texts in required]
        self._pieces = set(chain.from_iterable(self._choices))
        self._names = EventNames(scope.hours)

    @cached_property
    def hours(self) -> list[AgentHour]:
        """Those that may hold a match, in the order of the scope."""
        return [each for each in self._scope.agent_hours if each.pk in self._index_ids]

    def in_batches(self, hours: Iterable[AgentHour]) -> Iterator[list[Candidate]]:
        """Loads the indexes of some of `self.hours`, a few hours at a time."""
        ids = self._index_ids
        for batch in batches(hours, _HOURS_AT_ONCE):
            owners = {pk: agent_hour for agent_hour in batch for pk in ids[agent_hour.pk]}
            parts = index_cache.parts(owners)
            yield [
                self._candidate(agent_hour, parts[pk])
                for pk, agent_hour in owners.items()
                if pk in parts and (not self._tool or self._tool in parts[pk].tools)
            ]

    def blocks_of(self, batch: Sequence[Candidate]) -> Iterator[tuple[AgentHour, PackedBlock]]:
        """Those of their blocks that may hold a match."""
        owners = {pk: candidate for candidate in batch for pk in self._block_ids(candidate)}
        blocks = index_cache.blocks(owners)
        for pk, owner in owners.items():
            if block := blocks.get(pk):
                yield owner.agent_hour, renamed(block, owner.renaming) if owner.renaming else block

    @cached_property
    def _index_ids(self) -> dict[int, list[int]]:
        """By the primary key of their hour."""
        parts = {part for kind in self._kinds for part in PARTS_BY_KIND[kind]}
        signed = (signatures.may_hold("vocabulary__signature", each) for each in self._choices)
        possible = reduce(or_, signed, Q(vocabulary=None))
        if "event" in self._kinds and self._names.may_bring(self._pieces):
            possible |= ~Q(unnamed={})
        rows = Index.objects.filter(possible, hour__in=self._scope.hours, part__in=parts)
        found = defaultdict(list)
        for hour, pk in rows.values_list("hour", "pk"):
            found[hour].append(pk)
        return found

    def _candidate(self, agent_hour: AgentHour, part: Part) -> Candidate:
        renaming = self._names.renaming(agent_hour.where.run, part)
        is_affected = renaming and are_in(self._pieces, chain.from_iterable(renaming))
        return Candidate(agent_hour, part, renaming, None if is_affected else part.vocabulary)

    def _block_ids(self, candidate: Candidate) -> list[int]:
        blocks, vocabulary = candidate.part.blocks, candidate.vocabulary
        of_kinds = {number for number, (_, kind) in enumerate(blocks) if kind in self._kinds}
        found = possible_blocks(vocabulary, self._choices, of_kinds) if vocabulary else of_kinds
        return [blocks[number][0] for number in found]


def possible_blocks(
    vocabulary: OpenedVocabulary, choices: Iterable[Sequence[bytes]], among: set[int]
) -> set[int]:
    """The numbers of the blocks that may hold every piece of one of the choices."""
    found = set[int]()
    for pieces in choices:
        left = among - found
        for piece in pieces:
            if len(left) > _WORTH_SCANNING:
                left &= vocabulary.blocks_with(piece)
        found |= left
    return found


def longest_pieces(texts: Sequence[bytes]) -> list[bytes]:
    pieces = dict.fromkeys(piece for text in texts for piece in pieces_of(text))
    return sorted(pieces, key=len, reverse=True)[:_MOST_PIECES]
