"""Matches a stored transcript's entries with a newly read one's, so that they keep their ids."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from math import inf

from msgspec.structs import replace

from replayer.formats.transcripts.copies import copied_text
from replayer.formats.transcripts.model import Entry, Transcript, ids_by_place

_SHIFT_MS = 10_000
"""How far other rows can move an entry's time, since times are never let go back."""

_MASK = re.compile(r"\[(?:masked|user\])")


def pair(old: Sequence[Entry], new: Sequence[Entry]) -> dict[int, int]:
    """Maps indexes in `old` to the indexes of the same entries in `new`."""
    # With under three rows, a wrong date on the first cannot have been corrected yet.
    shift = _SHIFT_MS if len(old) > 2 else inf
    pairing = _Pairing(old, new)
    pairing.match(lambda entry: (entry.subagent, entry.at, entry.kind, content(entry)), 0)
    pairing.match(lambda entry: (entry.subagent, content(entry)), shift)
    # What was stored as the agent's own may prove a subagent's, or a copy, and the reverse.
    pairing.match(content, shift, only_old=lambda entry: not entry.subagent)
    pairing.match(copied_text, shift, only_old=lambda entry: not entry.subagent)
    # It may have been masked differently, or have lacked a later row.
    pairing.match(lambda entry: (entry.subagent, entry.at, entry.kind), 0)
    pairing.match(lambda entry: entry.at, 0, only_new=lambda entry: entry.is_copy)
    return pairing.pairs


class _Pairing:
    def __init__(self, old: Sequence[Entry], new: Sequence[Entry]) -> None:
        # The entries that are still unpaired.
        self._old, self._new = dict(enumerate(old)), dict(enumerate(new))
        self.pairs: dict[int, int] = {}

    def match(
        self,
        key: Callable[[Entry], Hashable],
        leeway: float,
        only_old: Callable[[Entry], bool] = bool,
        only_new: Callable[[Entry], bool] = bool,
    ) -> None:
        """Pairs, in order, entries that have the same key and times no more than `leeway` apart."""
        if not (self._old and self._new):
            return
        free: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for place, entry in self._new.items():
            if only_new(entry):
                free[key(entry)].append(place)
        for place, entry in list(self._old.items()):
            if only_old(entry) and (alike := free.get(key(entry))):
                while alike and self._new[alike[0]].at < entry.at - leeway:
                    alike.popleft()
                if alike and self._new[alike[0]].at <= entry.at + leeway:
                    self.pairs[place] = alike.popleft()
                    del self._old[place], self._new[self.pairs[place]]


def content(entry: Entry) -> str:
    """The part of an entry that later rows never change: a call's input, or the text."""
    return json.dumps(entry.call.input, ensure_ascii=False) if entry.call else entry.text


def agree(one: str, other: str) -> bool:
    """Whether two texts may be the same. They are compared only up to the first mask."""
    if one == other:
        return True
    masks = [mask.start() for mask in map(_MASK.search, (one, other)) if mask]
    return bool(masks) and one[: min(masks)] == other[: min(masks)]


def with_ids_of(
    stored: Transcript, new: Transcript, pairs: dict[int, int] | None = None
) -> Transcript:
    """Entries that were stored keep their ids, and the others get ids that were never used."""
    pairs = pair(stored.entries, new.entries) if pairs is None else pairs
    repeated = repeats(stored, new, pairs)
    old_places = range(len(stored.entries)) if stored.places is None else stored.places
    places = [pairs.get(place, -1) for place in old_places]
    ids = ids_by_place(places)
    for old_id, old_place in enumerate(old_places):
        place = repeated.get(old_place, -1)
        if place >= 0 and ids.setdefault(place, old_id) <= old_id:
            places[old_id] = place
    for place in range(len(new.entries)):
        if place not in ids:
            ids[place] = len(places)
            places.append(place)
    entries = [
        replace(entry, id=None if ids[place] == place else ids[place])
        for place, entry in enumerate(new.entries)
    ]
    in_place = places == list(range(len(entries)))
    return replace(new, entries=entries, places=None if in_place else places)


def repeats(stored: Transcript, new: Transcript, pairs: dict[int, int]) -> dict[int, int]:
    """Maps each entry that an older reader stored twice to the one that it repeats."""
    if stored.reader_version >= new.reader_version or len(pairs) == len(stored.entries):
        return {}
    first = {content(new.entries[place]): place for place in reversed(range(len(new.entries)))}
    return {
        place: first[content(entry)]
        for place, entry in enumerate(stored.entries)
        if place not in pairs and content(entry) in first
    }
