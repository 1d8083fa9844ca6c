"""What a measure is, what it reads from an hour, and how several hours combine."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from operator import mul
from statistics import fmean, median
from typing import Literal, NotRequired

from msgspec import Struct
from typing_extensions import TypedDict

from replayer.analysis.cost import Prices, without
from replayer.analysis.stats import HourStats, Tokens

Group = Literal["Activity", "Idling", "World", "Memory", "Tokens", "Cost", "Tags", "Saved"]
Unit = Literal["count", "share", "bytes", "seconds", "metres", "dollars", "number"]
Combination = Literal["Total", "Overall", "Largest"]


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
    run: str = ""
    # These three are None without a recording.
    highest_footing: float | None = None
    most_blocks: int | None = None
    jumps: int | None = None

    @property
    def own_tokens(self) -> Tokens:
        return without(self.stats["tokens"], self.stats["subagent_tokens"])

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
    mean: float | None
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
            return Combined(value=None, median=None, mean=None)
        if measure.combination == "Overall":
            weights = [measure.weight(hours[place]) for place in known]
            together = sum(map(mul, weights, known.values())) / sum(weights)
        else:
            together = (
                sum(known.values()) if measure.combination == "Total" else max(known.values())
            )
        each = known.values()
        combined = Combined(value=together, median=median(each), mean=fmean(each))
        if not self.partial.isdisjoint(places):
            combined["partial"] = True
        return combined
