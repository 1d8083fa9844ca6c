"""Words events as the replay does, where another hour revealed the name of a part of the island."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from django.db.models import QuerySet

from replayer.library.models import Explanation, Hour
from replayer.library.queries.explanation import run_names
from replayer.search.blocks import OpenedBlock, PackedBlock, pack_block
from replayer.search.index_cache import Part
from replayer.search.models import Index
from replayer.search.passages import Passage
from replayer.search.text import fold
from replayer.search.vocabulary import pieces_of

Renaming = tuple[tuple[str, str], ...]
"""Made-up names, each with the real one."""


class EventNames:
    """Reads each run's names once, and only if an event needs them."""

    def __init__(self, hours: QuerySet[Hour]) -> None:
        self._hours, self._names_of = hours, cache(run_names)

    def renaming(self, run: str, part: Part) -> Renaming:
        known = self._names_of(run) if part.unnamed else {}
        return tuple((made_up, known[key]) for key, made_up in part.unnamed.items() if key in known)

    def may_bring(self, pieces: Iterable[bytes]) -> bool:
        """Whether a real name could put one of these pieces into an event that lacks it."""
        events = Index.objects.filter(hour__in=self._hours, part=Index.Part.EVENTS)
        runs = events.exclude(unnamed={}).values("hour__agent__run")
        known = Explanation.objects.filter(hour__agent__run__in=runs).values_list("names")
        return are_in(pieces, {name for [names] in known.distinct() for name in names.values()})


def are_in(pieces: Iterable[bytes], names: Iterable[str]) -> bool:
    """Whether any of the pieces could be in any of the names, or run into one."""
    words = b"".join(pieces_of(f" {' '.join(map(fold, names))} ".encode()))
    # Folding joins a name in Chinese or Japanese to the words beside it.
    return any(piece in words or not (piece.isascii() or words.isascii()) for piece in pieces)


@lru_cache(maxsize=4096)
def renamed(block: PackedBlock, names: Renaming) -> PackedBlock:
    real, opened = dict(names), OpenedBlock(block)
    longest_first = sorted(real, key=len, reverse=True)
    made_up = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    passages = [
        Passage("event", made_up.sub(lambda match: real[match[0]], opened.text(number)), place)
        for number, place in enumerate(opened.places)
    ]
    return pack_block(passages)._replace(id=block.id)
