"""Joins what was found in a recording to one agent's transcript."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from replayer.analysis.alignment import Alignment
from replayer.analysis.events import DetectedEvents
from replayer.analysis.events.action_index import vector
from replayer.analysis.events.model import Arrangement, Box, Event, Outcome
from replayer.analysis.explanation import schemas
from replayer.analysis.explanation.causes import find_causes
from replayer.analysis.explanation.descriptions import describe, effect_line
from replayer.analysis.explanation.firsts import milestones_of
from replayer.analysis.explanation.highlights import pick_highlights
from replayer.analysis.explanation.names import name_entities
from replayer.analysis.explanation.summary import summarise
from replayer.formats.recording.model import Action, Vec3
from replayer.formats.transcripts.model import Entry

FIGURES: Final = "apex", "distance", "height", "blocks"


@dataclass(frozen=True)
class AgentContext:
    entries: Sequence[Entry]
    alignment: Alignment
    others: set[str]  # The ids of the other players.
    doubt: schemas.UncertainReason | None = None  # Why no action can be traced to a call.


@dataclass(frozen=True)
class Explained:
    hour_events: schemas.HourEvents
    summary: schemas.HourSummary
    milestones: list[schemas.Milestone]


def explain(detected: DetectedEvents, context: AgentContext) -> Explained:
    scene, sent = detected.scene, detected.log.actions
    entities = name_entities(scene, context.entries, context.alignment.clock)
    names = {entity["id"]: entity["name"] for entity in entities}
    causes = _causes(sent, context)
    actions = [
        _action(id, action, outcome, causes[id])
        for id, (action, outcome) in enumerate(zip(sent, detected.outcomes, strict=True))
    ]
    events = [_event(id, e, causes[e.action], names) for id, e in enumerate(detected.events)]
    hour_events = schemas.HourEvents(
        events=events,
        actions=actions,
        calls=list(call_effects(actions, events, names)),
        holds=[
            schemas.Hold(
                player=h.body.player, entity=h.thing.id, t=h.start / 1000, end=h.end / 1000
            )
            for h in detected.holds
        ],
        entities=entities,
        arrangements=[_arrangement(each) for each in detected.arrangements],
        highlights=pick_highlights(events, scene.end / 1000),
    )
    own = [event for event in events if event["player"] not in context.others]
    summary = summarise(detected, hour_events, context.others)
    return Explained(
        hour_events, summary, list(milestones_of(own, summary["tower"], entities, scene))
    )


def _causes(actions: Sequence[Action], context: AgentContext) -> Mapping[int | None, schemas.Cause]:
    causes: dict[int | None, schemas.Cause] = defaultdict(lambda: schemas.Cause(entry=None))
    own = {id: each.ms for id, each in enumerate(actions) if each.player not in context.others}
    if context.entries and context.doubt:
        causes.update(dict.fromkeys(own, schemas.Cause(entry=None, doubt=context.doubt)))
    elif context.entries:
        found = find_causes(list(own.values()), context.entries, context.alignment)
        causes.update(zip(own, found, strict=True))
    return causes


def _action(
    id: int, action: Action, outcome: Outcome, cause: schemas.Cause
) -> schemas.ExplainedAction:
    item: schemas.ExplainedAction = {
        "id": id,
        "t": action.ms / 1000,
        "end": outcome.end / 1000,
        "player": action.player,
        "type": action.type,
        "entry": cause["entry"],
    }
    _add_doubt(item, cause)
    if outcome.failed is not None:
        item["failed"] = outcome.failed
    if target := vector(action, "position"):
        item["target"] = target
    if direction := vector(action, "direction"):
        item["direction"] = direction
    return item


def _event(
    id: int, event: Event, cause: schemas.Cause, names: Mapping[int, str]
) -> schemas.WorldEvent:
    item: schemas.WorldEvent = {
        "id": id,
        "kind": event.kind,
        "t": event.start / 1000,
        "end": event.end / 1000,
        "text": "",
        "entities": event.entities,
        "player": event.player,
        "action": event.action,
        "box": _corners(event.box),
        "entry": cause["entry"],
    }
    _add_doubt(item, cause)
    for figure in FIGURES:
        if (value := getattr(event, figure)) is not None:
            item[figure] = round(value, 2)
    if event.on is not None:
        item["on"] = event.on
    if event.on_ground:
        item["on_ground"] = True
    if event.struck:
        item["struck"] = [
            schemas.StruckPiece(entity=piece.entity, distance=round(piece.distance, 2))
            for piece in event.struck
        ]
    item["text"] = describe(item, names)
    return item


def _add_doubt(item: schemas.Cause, cause: schemas.Cause) -> None:
    if "doubt" in cause:
        item["doubt"], item["candidates"] = cause["doubt"], cause.get("candidates", [])


def call_effects(
    actions: Sequence[schemas.ExplainedAction],
    events: Sequence[schemas.WorldEvent],
    names: Mapping[int, str],
) -> Iterator[schemas.CallEffect]:
    actions_of, events_of = defaultdict(list), defaultdict(list)
    for action in actions:
        if action["entry"] is not None:
            actions_of[action["entry"]].append(action)
    for event in events:
        events_of[event["entry"]].append(event)
    for entry, sent in actions_of.items():
        caused = events_of[entry]
        ends = [event["t" if event["kind"] == "tower" else "end"] for event in caused]
        yield schemas.CallEffect(
            entry=entry,
            t=sent[0]["t"],
            end=max(ends + [action["end"] for action in sent]),
            text=effect_line(sent, caused, names),
            actions=[action["id"] for action in sent],
            events=[event["id"] for event in caused],
            entities=list(dict.fromkeys(id for event in caused for id in event["entities"])),
        )


def _arrangement(found: Arrangement) -> schemas.Arrangement:
    return schemas.Arrangement(
        t=found.start / 1000,
        end=found.end / 1000,
        entities=found.entities,
        box=_corners(found.box),
        view="side" if found.box.height > max(1, 0.4 * found.box.width) else "above",
    )


def _corners(box: Box) -> tuple[Vec3, Vec3]:
    x0, y0, z0, x1, y1, z1 = (round(at * 100) / 100 for at in (*box.low, *box.high))
    return (x0, y0, z0), (x1, y1, z1)
