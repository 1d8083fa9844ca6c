"""Firsts and records. Each hour stores its milestones, which are compared when they are read."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Literal, TypeVar

from replayer.analysis.events.scene import Scene
from replayer.analysis.explanation.landmarks import Names, landmark_of
from replayer.analysis.explanation.schemas import Feat, First, NamedEntity, Tower, WorldEvent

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


def feats_of(
    events: Sequence[WorldEvent], tower: Tower | None, entities: Sequence[NamedEntity], scene: Scene
) -> Iterator[Feat]:
    """One agent's milestones, from its own events and its own tallest tower."""
    earliest = {event["kind"]: event for event in reversed(events)}
    for kind, event in earliest.items():
        if kind in _FIRSTS:
            yield _feat(kind, _FIRSTS[kind], event)

    if tower:
        t, blocks = tower["t"], tower["blocks"]
        same = (e["id"] for e in events if e["kind"] == "tower" and e["blocks"] == blocks)
        text = f"Tallest tower: {blocks} blocks"
        yield Feat(key="blocks", text=text, t=t, event=next(same, None), score=blocks)

    for of_kind, figure, text in _RECORDS:
        if rivals := [event for event in events if event["kind"] == of_kind]:
            best = max(rivals, key=lambda event: event[figure])
            feat = _feat(figure, text.format(best[figure]), best)
            yield {**feat, "score": round(best[figure], 1)}

    named = {entity["id"]: entity for entity in entities}
    for event in events:
        if event["kind"] == "summit":
            part = named[event["entities"][0]]
            landmark = landmark_of(scene.life_of(part["id"], round(event["t"] * 1000)))
            unnamed = part["source"] == "role"
            name = f"a part {event['height']:g} m high" if unnamed else part["name"]
            feat = _feat(f"summit {landmark}", _ASCENT.format(name), event)
            yield {**feat, "landmark": landmark} if unnamed and landmark else feat


def _feat(key: str, text: str, event: WorldEvent) -> Feat:
    return Feat(key=key, text=text, t=event["t"], event=event["id"])


def find_firsts(
    hours: Mapping[tuple[Agent, int], Sequence[Feat]], names: Names
) -> dict[tuple[Agent, int], list[First]]:
    """The firsts of each agent and hour. Hours with the same number count as simultaneous."""
    feats = [(hour, feat) for hour, own in hours.items() for feat in own]
    feats.sort(key=lambda item: (item[0][1], item[1]["t"]))
    firsts: dict[tuple[Agent, int], list[First]] = {hour: [] for hour in hours}
    best: dict[tuple[Agent | None, str], float] = {}

    def beats(who: Agent | None, feat: Feat) -> bool:
        score, before = feat.get("score", 0), best.get((who, feat["key"]))
        if improves := before is None or score > before:
            best[who, feat["key"]] = score
        return improves

    for hour, feat in feats:
        if beats(hour[0], feat):
            name = names.get(feat.get("landmark", ""))
            firsts[hour].append(
                First(
                    kind="record" if "score" in feat else "first",
                    scope="run" if beats(None, feat) else "agent",
                    text=_ASCENT.format(name) if name else feat["text"],
                    t=feat["t"],
                    event=feat["event"],
                )
            )
    return firsts
