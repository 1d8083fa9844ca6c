"""Every measure of an hour: its name, its definition, and how several hours combine."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from operator import mul
from statistics import median
from typing import Literal, NotRequired

from msgspec import Struct
from typing_extensions import TypedDict

from replayer.analysis.cost import Prices, cost, unpriced, without
from replayer.analysis.stats import HourStats, Tokens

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
    stats: HourStats
    memory_size: int | None
    tower: int
    prices: Prices
    summary: str
    title: str = ""  # The agent's name as its files spell it.
    player: str = ""  # Its name on the island.
    messages_sent: int = 0

    @property
    def has_subagents(self) -> bool:
        return any(
            self.stats[k] for k in ("subagent_tokens", "subagent_tools", "missing_subagents")
        )


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    group: Group
    definition: str
    read: Callable[[HourFacts], float | None]  # None where the hour has no record of it.
    unit: Unit = "count"
    combination: Combination = "Total"
    weight: Callable[[HourFacts], int] = lambda hour: 1  # The hour's weight in a share.
    of_island: bool = False
    # Pages show the measure only if this is true of some hour.
    applies: Callable[[HourFacts], object] | None = None
    is_partial: Callable[[HourFacts], bool] | None = None  # The true figure is larger.


class Combined(TypedDict):
    value: float | None  # For the hours together.
    median: float | None
    partial: NotRequired[bool]


class MeasureValues:
    """One measure's value for each of some hours, read once and combined in many groups."""

    def __init__(self, measure: Measure, hours: Sequence[HourFacts]) -> None:
        self.measure, self._hours = measure, hours
        self.values = list(map(measure.read, hours))
        lacking = map(measure.is_partial, hours) if measure.is_partial else ()
        self.partial = {place for place, lacks in enumerate(lacking) if lacks}

    def combine(self, places: Collection[int] | None = None) -> Combined:
        """Combines the hours at those indexes, or all of them."""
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
        combined = Combined(value=together, median=median(known.values()))
        if not self.partial.isdisjoint(places):
            combined["partial"] = True
        return combined


def _counted(key: str, label: str, group: Group, definition: str) -> Measure:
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


def _of_subagents(
    key: str, label: str, group: Group, definition: str, count: Callable[[HourFacts], int]
) -> Measure:
    return Measure(
        key,
        label,
        group,
        definition,
        lambda hour: count(hour) if hour.program else None,
        applies=lambda hour: hour.has_subagents,
        is_partial=lambda hour: hour.stats["missing_subagents"] > 0,
    )


def _subagent_tokens(kind: str, name: str) -> Measure:
    return _of_subagents(
        f"subagent_{kind}_tokens",
        f"Subagents' {name}",
        "Tokens",
        f"The {name} of the agent's subagents and advisors. They are not part of its own.",
        lambda hour: _count(hour.stats["subagent_tokens"], kind),
    )


def _count(tokens: Tokens, kind: str) -> int:
    """Sums one kind of token over all models. Cache writes include the one-hour ones."""
    return sum(used.get(kind, 0) + used.get(f"{kind}_1h", 0) for used in tokens.values())


def _own_tokens(hour: HourFacts) -> Tokens:
    return without(hour.stats["tokens"], hour.stats["subagent_tokens"])


def _cost(key: str, label: str, whose: str, *, own: bool, subagents: bool) -> Measure:
    def tokens(hour: HourFacts) -> Tokens:
        stored: Tokens = hour.stats["tokens" if own else "subagent_tokens"]
        return stored if subagents else _own_tokens(hour)

    def is_partial(hour: HourFacts) -> bool:
        return bool(
            unpriced(tokens(hour), hour.prices) or (subagents and hour.stats["missing_subagents"])
        )

    def is_priced(hour: HourFacts) -> bool:
        return bool(hour.prices) and cost(hour.stats["tokens"], hour.prices) is not None

    def read(hour: HourFacts) -> float | None:
        if not is_priced(hour):
            return None
        return cost(tokens(hour), hour.prices) if any(tokens(hour).values()) else 0

    return Measure(
        key,
        label,
        "Tokens",
        f"The tokens of {whose}, at the prices that you entered.",
        read,
        "dollars",
        applies=lambda hour: ((own and subagents) or hour.has_subagents) and is_priced(hour),
        is_partial=is_partial,
    )


MEASURES = (
    _counted("tool_calls", "Tool calls", "Activity", "The agent's own calls to any tool."),
    _of_subagents(
        "subagent_tool_calls",
        "Subagents' tool calls",
        "Activity",
        "Calls that the agent's subagents made. They are not part of its own tool calls.",
        lambda hour: sum(hour.stats["subagent_tools"].values()),
    ),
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
        "From the start of the hour to the last moment of its recording or transcript."
        " Totals add up each agent's time, on a shared island too.",
        lambda hour: hour.duration / 1000,
        "seconds",
    ),
    _share(
        "idle_share",
        "Idle share",
        f"Idle replies, as a share of the model's responses. {IDLE_RULES}",
        part=lambda hour: hour.stats["idle_replies"],
        whole=lambda hour: hour.stats["responses"],
    ),
    _counted("idle_replies", "Idle replies", "Idling", IDLE_RULES),
    _share(
        "idle_time",
        "Idle time",
        "The share of the hour that “skip idle” passes over: stretches of ten seconds or more with"
        " no movement, no chat, and nothing in the transcript but keep-going and idle replies.",
        part=lambda hour: hour.stats["idle_ms"],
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
        "messages_sent",
        "Messages sent",
        "World",
        "Chat messages that the agent itself spoke.",
        lambda hour: hour.messages_sent if hour.recording else None,
    ),
    Measure(
        "tallest_tower",
        "Tallest tower",
        "World",
        "The number of blocks in the tallest tower that the agent built or topped.",
        lambda hour: hour.tower if hour.recording else None,
        combination="Largest",
    ),
    Measure(
        "memory_size",
        "Memory size",
        "Memory",
        "The size, at the hour's end, of what the agent keeps in writing: Markdown, text and JSON"
        " Lines files, and any with “memory”, “diary”, “journal” or “notes” in their path.",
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
    Measure(
        "cache_write_1h_tokens",
        "One-hour cache writes",
        "Tokens",
        "The part of the cache writes that is kept for an hour, and has a price of its own.",
        lambda hour: _count(_own_tokens(hour), "cache_write_1h") if hour.program else None,
        applies=lambda hour: _count(hour.stats["tokens"], "cache_write_1h"),
    ),
    _counted(
        "idle_cache_read_tokens",
        "Cache reads while idle",
        "Tokens",
        f"Tokens read from the prompt cache to produce idle replies. {IDLE_RULES}",
    ),
    _subagent_tokens("input", "input tokens"),
    _subagent_tokens("output", "output tokens"),
    _subagent_tokens("cache_read", "cache reads"),
    _subagent_tokens("cache_write", "cache writes"),
    _cost("cost", "Cost", "the agent and any subagents", own=True, subagents=True),
    _cost("own_cost", "Agent's own cost", "the agent itself", own=True, subagents=False),
    _cost(
        "subagent_cost",
        "Subagents' cost",
        "the agent's subagents and advisors",
        own=False,
        subagents=True,
    ),
)
