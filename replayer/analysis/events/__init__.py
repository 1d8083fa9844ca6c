"""Finds what happened in a recording, from geometry and roles. docs/events.md gives the rules."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate
from typing import get_args

from replayer.analysis.events.arrangements import find_arrangements
from replayer.analysis.events.bodies import BodyMotion
from replayer.analysis.events.contacts import add_contacts
from replayer.analysis.events.falls import falls_of_body, falls_of_thing
from replayer.analysis.events.holds import Hold, find_holds
from replayer.analysis.events.model import Arrangement, Event, EventKind, Outcome
from replayer.analysis.events.object_events import RecentActions, object_events_of, spawns
from replayer.analysis.events.outcomes import find_outcomes
from replayer.analysis.events.rests import rests_of
from replayer.analysis.events.scene import EntityLifetime, Scene
from replayer.analysis.events.towers import Stacks
from replayer.formats.recording.model import Log
from replayer.tracks.tracks import Tracks

KINDS: tuple[EventKind, ...] = get_args(EventKind)


@dataclass(frozen=True)
class DetectedEvents:
    log: Log
    scene: Scene
    events: list[Event]
    outcomes: list[Outcome]  # One for each of the log's actions.
    holds: list[Hold]
    motions: list[BodyMotion]
    arrangements: list[Arrangement]
    most_blocks: int
    tallest_towers: list[Event]  # One for each player who topped a tower, and one for nobody.


def detect_events(tracks: Tracks, log: Log) -> DetectedEvents:
    scene = Scene(tracks, log)
    holds = find_holds(scene)
    holds_of: dict[EntityLifetime, list[Hold]] = defaultdict(list)
    for hold in holds:
        holds_of[hold.thing].append(hold)
    rests = {thing: rests_of(thing, holds_of[thing], scene) for thing in scene.loose}

    events = [
        event
        for thing in scene.loose
        for event in object_events_of(holds_of[thing], rests[thing], scene)
    ]
    recent = RecentActions(events, scene)
    events += spawns(scene, recent)
    for thing in scene.loose:
        events += falls_of_thing(thing, holds_of[thing], scene, recent)

    every_rest = [rest for own in rests.values() for rest in own]
    stacks = Stacks([rest for rest in every_rest if rest.thing in scene.blocks], scene, recent)
    events += [*stacks.records, *stacks.collapses()]

    # Last, because it lengthens throws, and the causes above go by the thrown thing alone.
    add_contacts(events, rests, holds_of, scene)

    motions = [BodyMotion(body, scene) for body in scene.bodies]
    for motion in motions:
        jumps = list(motion.jumps())
        events += [*jumps, *motion.summits(jumps)]
        events += falls_of_body(motion.body, scene)

    places = {event.action for event in events if event.kind == "place"}
    placed = [
        rest
        for rest in every_rest
        if rest in stacks.tower_of or (rest.put_by and rest.put_by.release in places)
    ]
    return DetectedEvents(
        log=log,
        scene=scene,
        events=_in_order(events),
        outcomes=find_outcomes(log, events, motions, scene),
        holds=holds,
        motions=motions,
        arrangements=find_arrangements(placed),
        most_blocks=_most_blocks(scene),
        tallest_towers=list(stacks.tallest.values()),
    )


def _in_order(events: list[Event]) -> list[Event]:
    """Sorts the events, and keeps only each player's first ascent of each part."""
    ordered, climbed = [], set()
    for event in sorted(events, key=lambda event: (event.start, KINDS.index(event.kind))):
        if event.kind == "summit":
            if (ascent := (event.player, event.entities[0])) in climbed:
                continue
            climbed.add(ascent)
        ordered.append(event)
    return ordered


def _most_blocks(scene: Scene) -> int:
    appearances = [(block.start, 1) for block in scene.blocks]
    removals = [(block.end, -1) for block in scene.blocks if block.end < scene.end]
    return max(accumulate(change for _, change in sorted(appearances + removals)), default=0)
