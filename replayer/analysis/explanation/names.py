"""What entities are called. Frames have no names, but the observations that agents print do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import msgspec

from replayer.analysis.clock import Clock
from replayer.analysis.events.scene import EntityLifetime, Scene
from replayer.analysis.explanation.landmarks import landmark_of
from replayer.analysis.explanation.schemas import Mention, NamedEntity
from replayer.formats.transcripts.model import Entry, entries_with_ids

# Matches JSON, JSON inside JSON, Python's repr, and `id=29 name=Block_1`.
_KEY_END = r"""\\?["']?[:=] ?"""
_NAME = re.compile(rf"""name{_KEY_END}(?:\\?["']([^"'\\\x00-\x1f]{{1,60}})\\?["']|(\w{{1,60}}))""")
_ID = rf"""\bid{_KEY_END}(\d{{1,10}})(?![\w-])"""
_ID_BEFORE = re.compile(rf"""{_ID}[,\s]*+(?:\\n\s*+)?\\?["']?\Z""")
_ID_AFTER = re.compile(rf"""[,\s]*+\\?["']?{_ID}""")

# Filtered output: a line of just an id and a name, or a name and then a position.
_BARE_NAME = r"[A-Z](?<!\w.)\w{1,40}+"
_ID_LINE = re.compile(rf"\n\W?(\d{{1,10}})\W{{1,3}}({_BARE_NAME})\W{{0,2}}(?=\n)")
_NUMBER = r"(-?\d{1,6}+(?:\.\d++)?)"
_PLACED = re.compile(
    rf"({_BARE_NAME})[^A-Z\[(\n]{{0,24}}+[\[(]\s*+{_NUMBER},\s*+{_NUMBER},\s*+{_NUMBER}\s*+[\])]"
)
_FEWEST_IN_A_LISTING = 3  # Fewer may match by accident.
_LONGEST_LISTING = 20_000
_LAST_SAMPLES = 20
_EARLY_MS = 50  # An observation may be of a tick or two before its call.
_LONGEST_READ = 4000
_MOST_IN_A_MENTION = 8

_ROLE_NAMES = {"PickupObject": "Block", "unspecified": "Part", "": "Part"}


def name_entities(scene: Scene, entries: Sequence[Entry], clock: Clock) -> list[NamedEntity]:
    firsts = {lifetime.id: lifetime for lifetime in reversed(scene.lifetimes)}
    players = {body.id: body.look.player.name for body in scene.bodies if body.look.player}
    observed = _observed(scene, entries, clock, set(firsts) - set(players))
    mentions = _mentions(entries, clock, {*observed.values(), *players.values()})
    kinds = Counter(map(_kind, firsts.values()))
    entities = []
    for id, lifetime in sorted(firsts.items()):
        # The # keeps a made-up "Block #31" from being taken for the world's own "Block_31".
        made_up = f"{_kind(lifetime)} #{id}" if kinds[_kind(lifetime)] > 1 else _kind(lifetime)
        name = players.get(id) or observed.get(id)
        entities.append(
            NamedEntity(
                id=id,
                name=name or made_up,
                source="player" if id in players else "observed" if name else "role",
                t=lifetime.start / 1000,
                mentions=mentions.get(name or "", []),
            )
        )
        if landmark := landmark_of(lifetime):
            entities[-1]["landmark"] = landmark
    return entities


def _kind(lifetime: EntityLifetime) -> str:
    return _ROLE_NAMES.get(lifetime.look.role, lifetime.look.role[:60])


def _observed(
    scene: Scene, entries: Sequence[Entry], clock: Clock, unnamed: set[int]
) -> dict[int, str]:
    """The names that tool results show. An id beside a name beats a matching position."""
    by_id: dict[int, str] = {}
    places = _Places(scene)
    for entry in entries:
        if len(by_id) == len(unnamed):
            break
        if not (entry.call and (text := entry.call.result)):
            continue
        if not (found := dict(_keyed(text))) and entry.call.name != "Read":
            listing = f"\n{text[:_LONGEST_LISTING]}\n"
            lines = _unambiguous({int(id): name for id, name in _ID_LINE.findall(listing)})
            found = lines if len(lines) >= _FEWEST_IN_A_LISTING else {}
            start, end = clock.moment(entry.at), clock.moment(entry.call.ended_at or entry.at)
            places.learn(_PLACED.findall(listing), start, end)
        by_id |= {id: name for id, name in found.items() if id in unnamed}
    taken = set(by_id.values())
    return {id: name for id, name in places.names.items() if name not in taken} | by_id


def _keyed(text: str) -> Iterator[tuple[int, str]]:
    for name in _NAME.finditer(text):
        start = name.start()
        id = _ID_BEFORE.search(text, max(start - 40, 0), start) or _ID_AFTER.match(text, name.end())
        if id:
            yield int(id[1]), name[1] or name[2]


def _unambiguous(names: dict[int, str]) -> dict[int, str]:
    options = Counter(names.values())
    return {id: name for id, name in names.items() if options[name] == 1}


class _Places:
    def __init__(self, scene: Scene) -> None:
        self.names: dict[int, str] = {}
        self._things = [lifetime for lifetime in scene.lifetimes if not lifetime.player]

    def learn(self, printed: Sequence[tuple[str, ...]], start: int, end: int) -> None:
        """Takes rows of a name and x, y, z, which a call printed between these moments."""
        known = set(self.names.values())
        new = {tuple(map(float, at)): name for name, *at in printed if name not in known}
        if not new or len(printed) < _FEWEST_IN_A_LISTING:
            return
        found = {
            lifetime.id: new[at]
            for lifetime in self._things
            if lifetime.id not in self.names and lifetime.start <= end
            for at in map(tuple, lifetime.during(start - _EARLY_MS, end)[-_LAST_SAMPLES:].tolist())
            if at in new
        }
        found = _unambiguous(found)
        if len(found) + len(known.intersection(row[0] for row in printed)) >= _FEWEST_IN_A_LISTING:
            self.names |= found


def _mentions(
    entries: Sequence[Entry], clock: Clock, names: set[str]
) -> Mapping[str, list[Mention]]:
    mentions: dict[str, list[Mention]] = defaultdict(list)
    if not (initials := re.escape("".join(sorted({name[0] for name in names if name})))):
        return mentions
    words = re.compile(rf"[{initials}](?<![A-Za-z0-9_].)[A-Za-z0-9_]*")
    unusual = [name for name in names if name and not words.fullmatch(name)]

    def named_in(text: str) -> set[str]:
        return names.intersection(words.findall(text)) | {name for name in unusual if name in text}

    for id, entry in entries_with_ids(entries):
        if call := entry.call:
            found = named_in(msgspec.json.encode(call.input).decode().replace("\\n", " "))
            if call.result and len(call.result) <= _LONGEST_READ:
                seen = named_in(call.result)
                found |= seen if len(seen) <= _MOST_IN_A_MENTION else set()
        else:
            found = named_in(entry.text)
        for name in found:
            mentions[name].append(Mention(entry=id, t=clock.moment(entry.at) / 1000))
    return mentions
