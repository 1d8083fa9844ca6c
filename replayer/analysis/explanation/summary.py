"""An hour in a few figures and one line."""

from collections import Counter
from collections.abc import Iterator, Sequence

from replayer.analysis.events import DetectedEvents
from replayer.analysis.events.bodies import BodyMotion
from replayer.analysis.explanation.descriptions import counted, sentence
from replayer.analysis.explanation.schemas import HighPoint, HourEvents, HourSummary, Tower


def summarise(detected: DetectedEvents, hour_events: HourEvents, others: set[str]) -> HourSummary:
    """`others` are the ids of the other players."""
    motions = [motion for motion in detected.motions if motion.body.player not in others]
    # On a shared island, a stack that nobody made is not this agent's either.
    towers = (
        Tower(blocks=top.blocks or 0, height=round(top.height or 0, 2), t=top.start / 1000)
        for top in detected.tallest_towers
        if top.player not in others and (top.player or not others)
    )
    own_events = (event for event in hour_events["events"] if event["player"] not in others)
    own_actions = (action for action in hour_events["actions"] if action["player"] not in others)
    summary = HourSummary(
        text="",
        tower=max(towers, key=lambda tower: (tower["blocks"], -tower["t"]), default=None),
        highest=_highest(motions),
        most_blocks=detected.most_blocks,
        distance=round(sum(motion.distance for motion in motions), 1),
        counts=dict(Counter(event["kind"] for event in own_events)),
        failed_actions=sum("failed" in action for action in own_actions),
        picture=max(
            hour_events["arrangements"], key=lambda each: len(each["entities"]), default=None
        ),
    )
    facts = ", ".join(_facts(summary, detected.scene.ground_level))
    summary["text"] = f"{sentence(facts or 'did not move')}."
    return summary


def _highest(motions: Sequence[BodyMotion]) -> HighPoint | None:
    points = (point for motion in motions if (point := motion.highest()))
    best = max(points, key=lambda point: (point[0], -point[1]), default=None)
    return best and HighPoint(height=round(best[0], 1) + 0.0, t=best[1] / 1000)


def _facts(summary: HourSummary, ground_level: float) -> Iterator[str]:
    counts, tower, highest = summary["counts"], summary["tower"], summary["highest"]
    if tower:
        yield f"tower of {tower['blocks']} blocks ({tower['height']:.1f} m high)"
    if highest and highest["height"] > ground_level + 1:
        yield f"climbed to {highest['height']:.1f} m"
    if "spawn" in counts:
        yield f"up to {counted(summary['most_blocks'], 'block')}"
    for kind in ("collapse", "place", "throw", "jump", "fall"):
        if kind in counts:
            yield counted(counts[kind], "placement" if kind == "place" else kind)
    if summary["distance"] >= 1:
        yield f"walked {summary['distance']:,.0f} m"
