"""What a run's owner checks before sharing it: its masks, and the strings that may be secrets."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from django.db import IntegrityError
from django.db.models import F
from msgspec import Struct

from replayer.formats.secrets.possible_secrets import possible_secrets_in
from replayer.formats.secrets.words import HASH_OR_UUID, MASK
from replayer.formats.transcripts.model import entries_with_ids
from replayer.importing.derived_data import stored_transcript
from replayer.library import blobs
from replayer.library.models import Hour, Run
from replayer.library.packed_json import pack, unpack
from replayer.library.queries import world
from replayer.masking.models import MaskingReview
from replayer.server.links import replay_url

_CONTEXT = 48
_NAME_BEFORE = re.compile(r"[A-Za-z][\w-]*+(?=\W{1,8}\Z)")


class Place(Struct, frozen=True, array_like=True):
    label: str
    ms: int = 0
    target: tuple[tuple[str, str], ...] = ()  # The replay's query string.


class Finding(Struct, array_like=True):
    """A mask or a random-looking string, with its first place in an hour."""

    text: str
    name: str  # The word before a mask, which tells one secret from another.
    before: str
    after: str
    place: Place
    count: int = 0  # How many places have it.


class Link(NamedTuple):
    label: str
    url: str


@dataclass
class Row:
    first: Finding
    count: int = 0
    hours: list[Link] = field(default_factory=list)

    @property
    def is_like_an_id(self) -> bool:
        return bool(HASH_OR_UUID.fullmatch(self.first.text))


class Review(NamedTuple):
    masks: list[Row]
    suspects: list[Row]  # Hashes and UUIDs come last.
    unread_hours: int


def review(run: Run, seconds: float) -> Review:
    """Reviews hours for about `seconds`. Results are stored, so the next call continues."""
    deadline, unread = time.monotonic() + seconds, 0
    hours = Hour.objects.filter(agent__run=run).order_by("agent__name", "number")
    stored = MaskingReview.objects.filter(hour__in=hours)
    packed = dict(stored.filter(revision=F("hour__revision")).values_list("pk", "packed_findings"))
    rows: dict[tuple[str, str], Row] = {}
    for hour in hours.select_related("agent").only("number", "agent"):
        if hour.pk in packed:
            findings = unpack(packed[hour.pk], list[Finding])
        elif time.monotonic() < deadline:
            findings = _read(hour.pk)
        else:
            findings, unread = [], unread + 1
        for finding in findings:
            row, place = rows.setdefault((finding.text, finding.name), Row(finding)), finding.place
            url = replay_url(run.name, hour.agent.name, hour.number, place.ms, dict(place.target))
            row.count += finding.count
            row.hours.append(Link(f"{hour.agent.label}, hour {hour.number}: {place.label}", url))
    masks = [row for row in rows.values() if MASK.fullmatch(row.first.text)]
    suspects = [row for row in rows.values() if not MASK.fullmatch(row.first.text)]
    masks.sort(key=lambda row: row.first.text)
    suspects.sort(key=lambda row: row.is_like_an_id)
    return Review(masks, suspects, unread)


def _read(pk: int) -> list[Finding]:
    hours = Hour.objects.select_related("recording", "transcript", "agent")
    if (hour := hours.filter(pk=pk).first()) is None or not hour.is_masked:
        return []
    players = {player.id for player in hour.recording.log.players} if hour.recording else set()
    found: dict[tuple[str, str], Finding] = {}
    counted: set[tuple[str, str, Place]] = set()
    for place, text in _texts(hour):
        for start, end in [
            *(mask.span() for mask in MASK.finditer(text)),
            *possible_secrets_in(text),
        ]:
            before = text[max(0, start - _CONTEXT) : start].rpartition("\n")[2]
            after = text[end : end + _CONTEXT].partition("\n")[0]
            named = _NAME_BEFORE.search(before) if text.startswith("[masked", start) else None
            key = text[start:end], named[0] if named else ""
            if key[0] not in players and (*key, place) not in counted:
                counted.add((*key, place))
                found.setdefault(key, Finding(*key, before, after, place)).count += 1
    findings = list(found.values())
    fields = {"revision": hour.revision, "packed_findings": pack(findings)}
    with suppress(IntegrityError):  # The hour has been deleted meanwhile.
        MaskingReview.objects.update_or_create(hour=hour, defaults=fields)
    return findings


def _texts(hour: Hour) -> Iterator[tuple[Place, str]]:
    """Every text of the hour that a visitor can read, in a page or through the API."""
    if transcript := stored_transcript(hour):
        for id, entry in entries_with_ids(transcript.entries):
            label = f"{entry.call.name} call" if entry.call else "transcript"
            place = Place(label, hour.clock.moment(entry.at), (("entry", str(id)),))
            yield from ((place, text) for text in _strings(entry.call or entry.text))
        yield Place("system prompt"), transcript.prompt
    for version in hour.file_versions.exclude(blob="").order_by("id"):
        content = blobs.contents(hour.agent.run_id, [version.blob]).get(version.blob, b"")
        place = Place(version.path, version.ms or 0, (("file", version.path),))
        yield place, version.path
        yield place, "" if b"\0" in content else content.decode(errors="replace")
    if hour.recording:
        log = hour.recording.log
        for message in log.chat:
            yield Place("chat", message.ms, (("panel", "chat"),)), message.text
        for action in log.actions:
            yield from ((Place("action", action.ms), text) for text in _strings(action.data))
        shown = [(look.label, look.attributes) for look in world.tracks(hour.recording).looks]
        yield from ((Place("world"), text) for text in _strings([log.world_name, shown]))


def _strings(value: Any, name: str = "") -> Iterator[str]:
    """Every string in a value. One in an object follows its key, which may explain a mask."""
    if isinstance(value, str):
        yield name + value
    elif isinstance(value, Struct):
        yield from _strings(msgspec.structs.astuple(value))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _strings(item, f"{key}: ")
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _strings(item)
