"""Firsts and records. Each hour stores its milestones, which are compared when they are read."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Literal, TypeVar

from replayer.analysis.events.scene import Scene
from replayer.analysis.explanation.landmarks import Names, landmark_of
from replayer.analysis.explanation.schemas import First, Milestone, NamedEntity, Tower, WorldEvent

_FIRSTS = {
    "jump": "First jump",
    "pickup": "First pickup",
    "place": "First placement",
    "throw": "First throw",
    "spawn": "First new blocks",
    "fall": "First fall off the island",
    "collapse": "First collapse",
}
_ASCENT = "First ascent of {}"
_RECORDS: list[tuple[str, Literal["apex", "distance"], str]] = [
    ("throw", "apex", "Highest throw: {:.1f} m"),
    ("throw", "distance", "Longest throw: {:.1f} m"),
]

Agent = TypeVar("Agent", bound=Hashable)


def milestones_of(
    events: Sequence[WorldEvent], tower: Tower | None, entities: Sequence[NamedEntity], scene: Scene
) -> Iterator[Milestone]:
    earliest = {event["kind"]: event for event in reversed(events)}
    for kind, event in earliest.items():
        if kind in _FIRSTS:
            yield _milestone(kind, _FIRSTS[kind], event)

    if tower:
        t, blocks = tower["t"], tower["blocks"]
        same = (e["id"] for e in events if e["kind"] == "tower" and e["blocks"] == blocks)
        text = f"Tallest tower: {blocks} blocks"
        yield Milestone(key="blocks", text=text, t=t, event=next(same, None), score=blocks)

    for of_kind, figure, text in _RECORDS:
        if candidates := [event for event in events if event["kind"] == of_kind]:
            best = max(candidates, key=lambda event: event[figure])
            milestone = _milestone(figure, text.format(best[figure]), best)
            yield {**milestone, "score": round(best[figure], 1)}

    named = {entity["id"]: entity for entity in entities}
    for event in events:
        if event["kind"] == "summit":
            part = named[event["entities"][0]]
            landmark = landmark_of(scene.lifetime_at(part["id"], round(event["t"] * 1000)))
            unnamed = part["source"] == "role"
            name = f"a part {event['height']:g} m high" if unnamed else part["name"]
            milestone = _milestone(f"summit {landmark}", _ASCENT.format(name), event)
            yield {**milestone, "landmark": landmark} if unnamed and landmark else milestone


def _milestone(key: str, text: str, event: WorldEvent) -> Milestone:
    return Milestone(key=key, text=text, t=event["t"], event=event["id"])


def find_firsts(
    hours: Mapping[tuple[Agent, int], Sequence[Milestone]], names: Names
) -> dict[tuple[Agent, int], list[First]]:
    """The firsts of each agent and hour. Hours with the same number count as simultaneous."""
    milestones = [(hour, milestone) for hour, own in hours.items() for milestone in own]
    milestones.sort(key=lambda item: (item[0][1], item[1]["t"]))
    firsts: dict[tuple[Agent, int], list[First]] = {hour: [] for hour in hours}
    best: dict[tuple[Agent | None, str], float] = {}

    def beats(who: Agent | None, milestone: Milestone) -> bool:
        score, before = milestone.get("score", 0), best.get((who, milestone["key"]))
        if improves := before is None or score > before:
            best[who, milestone["key"]] = score
        return improves

    for hour, milestone in milestones:
        if beats(hour[0], milestone):
            name = names.get(milestone.get("landmark", ""))
            firsts[hour].append(
                First(
                    kind="record" if "score" in milestone else "first",
                    scope="run" if beats(None, milestone) else "agent",
                    text=_ASCENT.format(name) if name else milestone["text"],
                    t=milestone["t"],
                    event=milestone["event"],
                )
            )
    return firsts
