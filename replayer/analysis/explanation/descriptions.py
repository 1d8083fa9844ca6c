"""Events and actions in words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from replayer.analysis.explanation.schemas import ExplainedAction, WorldEvent

_VERBS = {"pickup": "picked up", "place": "placed", "throw": "threw"}
_COUNTED = {"MoveTo": "move", "Jump": "jump", "Stop": "stop", "Reset": "reset"}
_MOST_NAMED = 3


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def describe(event: WorldEvent, names: Mapping[int, str]) -> str:
    name, blocks = names[event["entities"][0]], event.get("blocks", 0)
    match event["kind"]:
        case "jump":
            return f"Jumped {event['height']:.1f} m high"
        case "throw":
            flight = f"Threw {name}, {event['apex']:.1f} m high and {event['distance']:.1f} m far"
            return ". ".join([flight, *_after_landing(event, names)])
        case "place" if "on" in event:
            return f"Placed {name} on {support_name(event, names)}"
        case "spawn":
            return f"{name if blocks == 1 else counted(blocks, 'block')} appeared"
        case "fall":
            return f"{name} fell off the island"
        case "tower":
            in_all = f" ({len(event['entities'])} in all)" * (len(event["entities"]) != blocks)
            return f"Tower of {counted(blocks, 'block')}{in_all}, {event['height']:.1f} m high"
        case "collapse":
            return f"Collapse: {counted(blocks, 'block')} fell"
        case "summit":
            return f"Stood on {name}, {event['height']:.1f} m high"
        case kind:
            return sentence(f"{_VERBS[kind]} {name}")


def support_name(event: WorldEvent, names: Mapping[int, str]) -> str:
    return "the ground" if event.get("on_ground") else names[event["on"]]


def _after_landing(throw: WorldEvent, names: Mapping[int, str]) -> Iterator[str]:
    if "on" in throw:
        yield f"It came to rest on {support_name(throw, names)}"
    if struck := throw.get("struck"):
        went = [f"{names[piece['entity']]} went {piece['distance']:.1f} m" for piece in struck]
        more = f" and {len(went) - _MOST_NAMED:,} more moved" * (len(went) > _MOST_NAMED)
        yield f"It struck {counted(len(went), 'thing')}: {', '.join(went[:_MOST_NAMED])}{more}"


def effect_line(
    actions: Sequence[ExplainedAction], events: Sequence[WorldEvent], names: Mapping[int, str]
) -> str:
    """Such as "3 moves, picked up Block_4, placed it"."""
    worked = Counter(action["type"] for action in actions if "failed" not in action)
    failed = [action for action in actions if "failed" in action]
    parts = [
        *(counted(worked[type], noun) for type, noun in _COUNTED.items() if worked[type]),
        *_handling([event for event in events if event["kind"] in _VERBS], names),
        *_results(events, names),
    ]
    if len(failed) == 1:
        reason = failed[0]["failed"]
        parts.append(f"{failed[0]['type'][:40]} failed" + f" ({reason})" * bool(reason))
    elif failed:
        parts.append(f"{len(failed)} failed attempts")
    return ", ".join(parts) or counted(len(actions), "action")


def _handling(events: Sequence[WorldEvent], names: Mapping[int, str]) -> Iterator[str]:
    if len(events) > _MOST_NAMED:
        kinds = Counter(event["kind"] for event in events)
        yield from (f"{_VERBS[kind]} {count}" for kind, count in kinds.items())
        return
    last = None
    for event in events:
        thing = event["entities"][0]
        yield f"{_VERBS[event['kind']]} {'it' if thing == last else names[thing]}"
        last = thing


def _results(events: Sequence[WorldEvent], names: Mapping[int, str]) -> Iterator[str]:
    last = {event["kind"]: event for event in events}
    if struck := {piece["entity"] for event in events for piece in event.get("struck", ())}:
        yield f"struck {counted(len(struck), 'thing')}"
    if spawned := sum(event["blocks"] for event in events if event["kind"] == "spawn"):
        yield f"made {counted(spawned, 'block')}"
    if "tower" in last:
        yield f"tower of {counted(last['tower']['blocks'], 'block')}"
    if "collapse" in last:
        yield "a tower collapsed"
    if "summit" in last:
        yield f"reached {names[last['summit']['entities'][0]]}"
    if "fall" in last:
        yield f"{names[last['fall']['entities'][0]]} fell off"
