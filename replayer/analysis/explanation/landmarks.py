"""Shares the names of fixed parts among a run's hours, since those parts never change.

Each hour stores the names that it saw, and they are pooled when they are read.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from replayer.analysis.events.scene import EntityLifetime
from replayer.analysis.explanation.descriptions import describe, effect_line
from replayer.analysis.explanation.schemas import HourEvents, NamedEntity

Names = Mapping[str, str]
"""Names of fixed parts, keyed by position and size."""


def landmark_of(lifetime: EntityLifetime) -> str | None:
    """A fixed part's position and size, as a key. Unlike its id, that is the same every hour."""
    if lifetime.loose or lifetime.player:
        return None
    return " ".join(
        f"{number:g}" for number in (*lifetime.position[0].tolist(), *lifetime.look.size)
    )


def observed_names(entities: Iterable[NamedEntity]) -> Names:
    observed = (entity for entity in entities if entity["source"] == "observed")
    return {entity["landmark"]: entity["name"] for entity in observed if "landmark" in entity}


def pooled_names(hours: Iterable[Names]) -> Names:
    """Each part's name in the most hours, whatever their order."""
    votes = Counter(pair for names in hours for pair in names.items())
    return dict(sorted(votes, key=lambda pair: (votes[pair], pair)))


def apply_run_names(hour_events: HourEvents, known: Names) -> None:
    """Names the parts that the hour left unnamed, and rewrites the texts that mention them."""
    for entity in hour_events["entities"]:
        if entity["source"] == "role" and (name := known.get(entity.get("landmark", ""))):
            entity["name"], entity["source"] = name, "observed"
    names = {entity["id"]: entity["name"] for entity in hour_events["entities"]}
    events, actions = hour_events["events"], hour_events["actions"]

    # Only these events mention fixed parts.
    ascents = [event for event in events if event["kind"] == "summit"]
    landings = [event for event in events if "on" in event and "on_ground" not in event]
    texts = {event["text"]: describe(event, names) for event in (*ascents, *landings)}
    for worded in (*ascents, *landings, *hour_events["highlights"]):
        worded["text"] = texts.get(worded["text"], worded["text"])
    climbing = {event["entry"] for event in ascents}
    for call in hour_events["calls"]:
        if call["entry"] in climbing:
            sent, caused = (
                [actions[i] for i in call["actions"]],
                [events[i] for i in call["events"]],
            )
            call["text"] = effect_line(sent, caused, names)
