"""What an hour's picture shows: its largest build, or else its best event, or else its agent."""

from dataclasses import dataclass

from replayer.analysis.events.model import Box
from replayer.analysis.explanation.highlights import interest
from replayer.analysis.explanation.schemas import Arrangement, HourEvents, WorldEvent

_TRAIL_MS = 20_000


@dataclass(frozen=True)
class Subject:
    ms: int
    box: Box | None = None  # Without one, the picture is of whatever leaves the trail.
    from_above: bool = False
    with_players: bool = True
    trail_of: int | None = None  # An entity. By default, the agent's body.
    trail_ms: int = _TRAIL_MS


def subject_of_hour(found: HourEvents, player: str, duration: int) -> Subject:
    """`player` is the agent's id, or blank if that is not known."""
    if builds := found["arrangements"]:
        return subject_of_build(max(builds, key=lambda build: len(build["entities"])))
    own = [
        event
        for event in found["events"]
        if event["kind"] in ("throw", "spawn", "summit", "collapse")
        and player in ("", event["player"])
    ]
    return _subject_of_event(max(own, key=interest)) if own else Subject(duration)


def subject_of_build(build: Arrangement) -> Subject:
    middle = round(500 * (build["t"] + build["end"]))
    # The builder often stands in front of the blocks.
    return Subject(middle, Box(*build["box"]), build["view"] == "above", with_players=False)


def _subject_of_event(event: WorldEvent) -> Subject:
    start, end, box = round(event["t"] * 1000), round(event["end"] * 1000), Box(*event["box"])
    if event["kind"] == "throw":
        return Subject(end, box, trail_of=event["entities"][0], trail_ms=end - start)
    return Subject(end, box)
