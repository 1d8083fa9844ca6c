"""Every measure of an hour: its name, its definition, and how several hours combine."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import mul
from statistics import median
from typing import Literal

from msgspec import Struct
from typing_extensions import TypedDict

from replayer.analysis.tallies import Tally

Group = Literal["Activity", "Idling", "World", "Memory", "Tokens"]
Unit = Literal["count", "share", "bytes", "seconds", "dollars"]
Combination = Literal["Total", "Overall", "Largest"]

IDLE_RULES = (
    "For Claude, an idle reply is a message of text alone, 20 characters at most, with no thinking."
    " For Codex and Kimi, it is a response with no tool call and 1 to 20 visible characters,"
    " thinking aside."
)


class HourFacts(Struct, frozen=True):
    agent: str
    number: int
    recording: int | None  # The same for agents who shared an island.
    program: str | None  # None without a transcript.
    duration: int
    stats: dict[str, int]
    tally: Tally
    memory_size: int | None
    tower: int
    cost: float | None
    summary: str


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    group: Group
    definition: str
    read: Callable[[HourFacts], float | None]  # None where the hour has no record of it.
    unit: Unit = "count"
    combination: Combination = "Total"
    weight: Callable[[HourFacts], int] = lambda hour: 1  # Its part in a share.
    of_island: bool = False


class Combined(TypedDict):
    value: float | None  # For the hours together.
    median: float | None


class Readings:
    """One measure of some hours. Each is read once, however many groups it is then part of."""

    def __init__(self, measure: Measure, hours: Sequence[HourFacts]) -> None:
        self.measure, self._hours = measure, hours
        self.values = list(map(measure.read, hours))

    def combine(self, places: Iterable[int] | None = None) -> Combined:
        """The hours at those places in the list, or all of them."""
        measure, hours, values = self.measure, self._hours, self.values
        places = range(len(hours)) if places is None else places
        if measure.of_island:
            places = {hours[place].recording: place for place in places}.values()
        known = {place: value for place in places if (value := values[place]) is not None}
        if not known:
            return Combined(value=None, median=None)
        if measure.combination == "Overall":
            weights = [measure.weight(hours[place]) for place in known]
            together = sum(map(mul, weights, known.values())) / sum(weights)
        else:
            together = (
                sum(known.values()) if measure.combination == "Total" else max(known.values())
            )
        return Combined(value=together, median=median(known.values()))


def _counted(key: str, label: str, group: Group, definition: str) -> Measure:
    """One of the stats that come from the transcript."""
    return Measure(key, label, group, definition, lambda h: h.stats[key] if h.program else None)


def _share(
    key: str,
    label: str,
    definition: str,
    part: Callable[[HourFacts], int],
    whole: Callable[[HourFacts], int],
) -> Measure:
    def read(hour: HourFacts) -> float | None:
        return part(hour) / whole(hour) if whole(hour) else None

    return Measure(key, label, "Idling", definition, read, "share", "Overall", whole)


COST = Measure(
    "cost",
    "Cost",
    "Tokens",
    "Each model's tokens, those of subagents included, at the prices that you entered.",
    lambda hour: hour.cost,
    "dollars",
)

MEASURES = (
    _counted("tool_calls", "Tool calls", "Activity", "Calls that the agent made to any tool."),
    _counted("tool_results", "Tool results", "Activity", "Answers that came back from tools."),
    _counted(
        "assistant_messages",
        "Assistant messages",
        "Activity",
        "The agent's messages, with the parts of one message counted once.",
    ),
    Measure(
        "duration",
        "Length",
        "Activity",
        "From the start of the hour to the last moment of its recording or transcript.",
        lambda hour: hour.duration / 1000,
        "seconds",
    ),
    _share(
        "idle_share",
        "Idle share",
        f"Idle replies, as a share of the model's responses. {IDLE_RULES}",
        part=lambda hour: hour.stats["idle_replies"],
        whole=lambda hour: hour.tally["responses"],
    ),
    _counted("idle_replies", "Idle replies", "Idling", IDLE_RULES),
    _share(
        "idle_time",
        "Idle time",
        "The share of the hour that “skip idle” passes over: stretches of ten seconds or more with"
        " no movement, no chat, and nothing in the transcript but keep-going and idle replies.",
        part=lambda hour: hour.tally["idle_ms"],
        whole=lambda hour: hour.duration,
    ),
    _counted(
        "keep_going",
        "Keep-going messages",
        "Idling",
        "Times that the agent stopped and the harness told it to go on.",
    ),
    Measure(
        "actions",
        "Actions",
        "World",
        "Requests that the agent sent to the world, such as MoveTo and Pickup.",
        lambda hour: hour.stats["actions"] if hour.recording else None,
    ),
    Measure(
        "chat_messages",
        "Chat messages",
        "World",
        "Chat from everyone on the island, humans included. A shared island counts once in totals.",
        lambda hour: hour.stats["chat_messages"] if hour.recording else None,
        of_island=True,
    ),
    Measure(
        "tallest_tower",
        "Tallest tower",
        "World",
        "The number of blocks in the tallest tower that stood on the island, whoever built it.",
        lambda hour: hour.tower if hour.recording else None,
        combination="Largest",
        of_island=True,
    ),
    Measure(
        "memory_size",
        "Memory size",
        "Memory",
        "The size, at the hour's end, of the workspace files that have “memory” in their path.",
        lambda hour: hour.memory_size,
        "bytes",
        "Largest",
    ),
    _counted(
        "compactions",
        "Compactions",
        "Memory",
        "Times that the conversation was replaced with a summary to make room.",
    ),
    _counted(
        "input_tokens",
        "Input tokens",
        "Tokens",
        "Tokens sent to the model that were neither read from the cache nor written to it.",
    ),
    _counted("output_tokens", "Output tokens", "Tokens", "Tokens that the model wrote."),
    _counted("cache_read_tokens", "Cache reads", "Tokens", "Tokens read from the prompt cache."),
    _counted("cache_write_tokens", "Cache writes", "Tokens", "Tokens written to the prompt cache."),
    _counted(
        "idle_cache_read_tokens",
        "Cache reads while idle",
        "Tokens",
        f"Tokens read from the prompt cache to produce idle replies. {IDLE_RULES}",
    ),
    COST,
)
