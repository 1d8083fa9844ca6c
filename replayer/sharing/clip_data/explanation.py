"""The events in a clip's range, without anything that reveals other times.

An event that outlasts the clip loses the figures that were measured later. A name is given only
if the clip's own entries hold it.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

import msgspec
import numpy as np

from replayer.analysis.events.model import Box
from replayer.analysis.events.scene import Scene
from replayer.analysis.explanation import FIGURES, call_effects, schemas
from replayer.analysis.explanation.descriptions import describe
from replayer.analysis.explanation.names import name_entities
from replayer.library.models import Hour
from replayer.library.queries.explanation import NO_EVENTS, explanation
from replayer.library.schemas import EntryDetail
from replayer.sharing.clip_data.bounds import Bounds
from replayer.sharing.clip_data.fields import pick
from replayer.tracks.tracks import Tracks

Lasting = TypeVar("Lasting", schemas.Hold, schemas.Arrangement)

_ACTION = "t", "player", "type", "failed", "target", "direction"
_MEASURED_LATER = *FIGURES, "on", "on_ground", "struck"
_EVENT = "kind", "t", "player", "box", *_MEASURED_LATER
_HOLD = "player", "entity"
_ARRANGEMENT = "entities", "box", "view"

_UNFINISHED = {"jump": "Jumped", "throw": "Threw {}", "collapse": "A tower began to collapse"}
"""Texts for events that the clip cuts short, of the kinds that are measured at their end."""


def empty_explanation() -> schemas.Explanation:
    """A clip never has highlights, a summary or firsts, which compare it with other times."""
    return {**NO_EVENTS, "summary": None, "firsts": []}


def shared_explanation(
    hour: Hour, tracks: Tracks, bounds: Bounds, entries: Sequence[EntryDetail] | None
) -> schemas.Explanation:
    """`tracks` and `entries` are the clip's. Without a transcript it says nothing of causes."""
    assert hour.recording
    whole, scene = explanation(hour), Scene(tracks, hour.recording.log)
    ids = None if entries is None else {entry["id"] for entry in entries}
    entities = _entities(whole["entities"], name_entities(scene, [], hour.clock), entries or [])
    names = {entity["id"]: entity["name"] for entity in entities}

    sent = [action for action in whole["actions"] if bounds.holds(action["t"])]
    numbers: dict[int | None, int] = {action["id"]: id for id, action in enumerate(sent)}
    actions = [
        cast(schemas.ExplainedAction, _event_or_action(id, action, _ACTION, bounds, ids))
        for id, action in enumerate(sent)
    ]
    # What ends at the clip's first instant, such as by a Reset, is not in its world.
    begun = [e for e in whole["events"] if bounds.holds(e["t"]) and e["entities"][0] in names]
    events = []
    for id, found in enumerate(begun):
        event = cast(schemas.WorldEvent, _event_or_action(id, found, _EVENT, bounds, ids))
        event["action"] = numbers.get(found["action"])
        event["entities"] = [entity for entity in found["entities"] if entity in names]
        if found["end"] > bounds.end:
            _cut_short(event, scene)
        event["text"] = _wording(event, names, found["end"] <= bounds.end)
        events.append(event)

    return {
        **empty_explanation(),
        "events": events,
        "actions": actions,
        "calls": list(call_effects(actions, events, names)),
        "holds": _lasting(whole["holds"], _HOLD, bounds),
        "entities": entities,
        "arrangements": _lasting(whole["arrangements"], _ARRANGEMENT, bounds),
    }


def _event_or_action(
    id: int,
    found: schemas.ExplainedAction | schemas.WorldEvent,
    fields: Iterable[str],
    bounds: Bounds,
    entries: set[int] | None,
) -> dict[str, Any]:
    """An action or an event, with as much of its cause as the clip's entries show."""
    entry = found["entry"] if found["entry"] in (entries or ()) else None
    shared = {"id": id, **pick(found, fields), "end": bounds.clamp(found["end"]), "entry": entry}
    if entries is not None and "doubt" in found:
        shared["doubt"] = found["doubt"]
        shared["candidates"] = [call for call in found.get("candidates", []) if call in entries]
    return shared


def _cut_short(event: schemas.WorldEvent, scene: Scene) -> None:
    """Reduces an event to what has been seen by the clip's end."""
    if event["kind"] in ("tower", "fall"):  # Both are described as they begin.
        return
    start = round(event["t"] * 1000)
    lifetimes = [scene.lifetime_at(entity, start) for entity in event["entities"]]
    if event["kind"] == "collapse":
        fallen = [
            lifetime
            for lifetime in lifetimes
            if np.ptp(lifetime.during(start - 1, scene.end), 0).any()
        ]
        lifetimes = fallen or lifetimes[:1]
    event["entities"] = [lifetime.id for lifetime in lifetimes]
    box = Box.union(lifetime.swept(start, scene.end) for lifetime in lifetimes)
    event["box"] = box.low, box.high
    for figure in _MEASURED_LATER:
        cast(dict[str, Any], event).pop(figure, None)
    if event["kind"] == "spawn":
        event["blocks"] = len(lifetimes)


def _wording(event: schemas.WorldEvent, names: Mapping[int, str], is_over: bool) -> str:
    if is_over or event["kind"] not in _UNFINISHED:
        return describe(event, names)
    return _UNFINISHED[event["kind"]].format(names[event["entities"][0]])


def _lasting(found: Iterable[Lasting], fields: Iterable[str], bounds: Bounds) -> list[Lasting]:
    shared = [
        {**pick(each, fields), "t": bounds.clamp(each["t"]), "end": bounds.clamp(each["end"])}
        for each in found
        if bounds.overlaps(each["t"], each["end"])
    ]
    return cast(list[Lasting], shared)


def _entities(
    whole: Iterable[schemas.NamedEntity],
    present: list[schemas.NamedEntity],
    entries: Sequence[EntryDetail],
) -> list[schemas.NamedEntity]:
    """Adds observed names to `present`, but only those that the clip's own entries contain."""
    known = {entity["id"]: entity for entity in whole}
    times = {entry["id"]: entry["t"] for entry in entries}
    said = [(entry["text"], entry.get("input"), entry.get("result")) for entry in entries]
    text = re.sub(r"\\[nrt]", " ", msgspec.json.encode(said).decode())
    words = set(re.findall(r"\w+", text))

    for entity in present:
        if (in_hour := known.get(entity["id"])) is None:
            continue
        name, source = in_hour["name"], in_hour["source"]
        is_said = name in words if re.fullmatch(r"\w+", name) else name in text
        if entity["source"] == "role" and (source == "role" or (source == "observed" and is_said)):
            entity["name"], entity["source"] = name, source
        if is_said and entity["name"] == name:
            mentions = (mention["entry"] for mention in in_hour["mentions"])
            entity["mentions"] = [{"entry": id, "t": times[id]} for id in mentions if id in times]
    return present
