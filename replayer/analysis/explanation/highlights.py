"""The hour's best few minutes."""

from collections import Counter
from collections.abc import Sequence

from replayer.analysis.explanation.schemas import Highlight, WorldEvent

_BUDGET = 180
_LEAD, _TAIL, _LONGEST, _JOINED_GAP = 3, 2, 10, 2
_LEAST_INTEREST = 1


def pick_highlights(events: Sequence[WorldEvent], duration: float) -> list[Highlight]:
    """Each event scores less for every better one of its kind, so that the choice is varied."""
    seen = Counter[str]()
    scores = {}
    for event in sorted(events, key=interest, reverse=True):
        seen[event["kind"]] += 1
        scores[event["id"]] = interest(event) / seen[event["kind"]]

    chosen: list[WorldEvent] = []
    seconds: set[int] = set()
    for event in sorted(events, key=lambda event: -scores[event["id"]]):
        start, end = _span(event, duration)
        seconds.update(range(int(start), int(end) + 1))
        if scores[event["id"]] < _LEAST_INTEREST or len(seconds) > _BUDGET:
            break
        chosen.append(event)

    highlights: list[Highlight] = []
    for event in sorted(chosen, key=lambda event: event["id"]):
        start, end = _span(event, duration)
        if not highlights or start > highlights[-1]["end"] + _JOINED_GAP:
            highlights.append(Highlight(t=start, end=end, text="", events=[]))
        last = highlights[-1]
        last["events"].append(event["id"])
        last["end"] = max(last["end"], end)
    for highlight in highlights:
        highlight["text"] = events[max(highlight["events"], key=scores.__getitem__)]["text"]
    return highlights


def _span(event: WorldEvent, duration: float) -> tuple[float, float]:
    # A tower's event lasts for as long as it stands.
    end = event["t"] if event["kind"] == "tower" else min(event["end"], event["t"] + _LONGEST)
    return round(max(event["t"] - _LEAD, 0), 3), round(min(end + _TAIL, duration), 3)


def interest(event: WorldEvent) -> float:
    match event["kind"]:
        case "tower" | "collapse" | "spawn":
            return 3 + event["blocks"]
        case "summit":
            return 2 + event["height"] / 2
        case "throw":
            return 1 + max(event["apex"], event["distance"]) / 8 + len(event.get("struck", ()))
        case "fall":
            return 4
        case _:
            return 1
