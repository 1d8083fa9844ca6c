"""A run's measures: for each hour, for each agent, and in all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from typing_extensions import TypedDict

from replayer.analysis.cost import added_up, describe_unpriced, unpriced
from replayer.analysis.measures import (
    MEASURES,
    Combination,
    Combined,
    Group,
    HourFacts,
    Measure,
    MeasureValues,
    Unit,
)
from replayer.analysis.stats import Tokens


class AgentFigure(Combined):
    share: float | None


class Total(Combined):
    key: str
    label: str
    group: Group
    definition: str
    unit: Unit
    combination: Combination
    """What `value` is, as a heading."""


class Breakdown(Total):
    """One measure in detail. Its lists follow the run's `hours`, `agents` and `columns`."""

    hours: list[float | None]
    agents: list[AgentFigure]
    columns: list[Combined]
    partial_hours: list[int]
    """Places in `hours`."""


class Cell(TypedDict):
    agent: str
    hour: int
    summary: str


class Names(TypedDict):
    title: str
    player: str
    """The agent's name on the island, or blank."""


class Pricing(TypedDict):
    unpriced: list[str]
    """The models that lack a price for some of their tokens."""
    left_out: str
    """What cost leaves out. Blank until one of the models has a price."""
    missing_subagents: int
    """Subagents that were started, but whose logs were not imported."""


class RunFigures(Pricing):
    agents: list[str]
    names: dict[str, Names]
    columns: list[int]
    hours: list[Cell]
    measures: list[Breakdown]


def measures_for(hours: Sequence[HourFacts]) -> list[Measure]:
    """The measures that apply to these hours. Cost, for one, needs a price."""
    return [each for each in MEASURES if not each.applies or any(map(each.applies, hours))]


def tokens_of(hours: Sequence[HourFacts]) -> Tokens:
    return added_up(hour.stats["tokens"] for hour in hours)


def pricing(hours: Sequence[HourFacts]) -> Pricing:
    runs = [list(own) for _, own in groupby(hours, lambda hour: hour.run)]
    # Runs of different owners may have different prices.
    used = [(tokens_of(own), own[0].prices) for own in runs]
    has_prices = any(tokens.keys() & prices for tokens, prices in used)
    lacking = (part for each in used for part in describe_unpriced(*each).split("; ") if part)
    return Pricing(
        unpriced=sorted({model for each in used for model in unpriced(*each)}),
        left_out="; ".join(sorted(set(lacking))) if has_prices else "",
        missing_subagents=sum(hour.stats["missing_subagents"] for hour in hours),
    )


def total(measured: MeasureValues) -> Total:
    measure = measured.measure
    return Total(
        key=measure.key,
        label=measure.label,
        group=measure.group,
        definition=measure.definition,
        unit=measure.unit,
        combination=measure.combination,
        **measured.combine(),
    )


def run_figures(hours: Sequence[HourFacts]) -> RunFigures:
    agents: dict[str, list[int]] = defaultdict(list)
    numbers = columns_for(hour.number for hour in hours)
    columns: dict[int, list[int]] = {number: [] for number in numbers}
    for place, hour in enumerate(hours):
        agents[hour.agent].append(place)
        columns[hour.number].append(place)
    recordings = [hour.recording for hour in hours if hour.recording]
    islands_are_shared = len(set(recordings)) < len(recordings)

    def breakdown(measure: Measure) -> Breakdown:
        measured = MeasureValues(measure, hours)
        whole = total(measured)
        divisible = measure.combination == "Total" and not (
            measure.of_island and islands_are_shared
        )
        divisor = whole["value"] if divisible else None
        return Breakdown(
            **whole,
            hours=measured.values,
            agents=[_with_share(measured.combine(own), divisor) for own in agents.values()],
            columns=[measured.combine(own) for own in columns.values()],
            partial_hours=sorted(measured.partial),
        )

    return RunFigures(
        agents=list(agents),
        names={agent: _names([hours[place] for place in own]) for agent, own in agents.items()},
        columns=numbers,
        hours=[Cell(agent=hour.agent, hour=hour.number, summary=hour.summary) for hour in hours],
        measures=[breakdown(measure) for measure in measures_for(hours)],
        **pricing(hours),
    )


def figure_rows(hours: Sequence[HourFacts]) -> Iterator[list[object]]:
    keys = [measure.key for measure in MEASURES]
    caveats = "island_counted_under", "cost_leaves_out", "missing_subagents"
    yield ["agent", "hour", *keys, "summary", *caveats]
    first_on: dict[int, HourFacts] = {}
    for hour in hours:
        first = first_on.setdefault(hour.recording, hour) if hour.recording else hour
        figures = (None if m.of_island and first is not hour else m.read(hour) for m in MEASURES)
        counted_under = "" if first is hour else first.agent
        left_out = describe_unpriced(hour.stats["tokens"], hour.prices) if hour.prices else ""
        notes = counted_under, left_out, hour.stats["missing_subagents"]
        yield [hour.agent, hour.number, *figures, hour.summary, *notes]


def columns_for(hours: Iterable[int]) -> list[int]:
    """The hours' numbers, and one more to show each gap among them."""
    numbers = sorted(set(hours))
    return sorted({*numbers, *(number + 1 for number, _ in pairwise(numbers))})


def _names(own: Sequence[HourFacts]) -> Names:
    return Names(title=own[0].title, player=next((hour.player for hour in own if hour.player), ""))


def _with_share(own: Combined, whole: float | None) -> AgentFigure:
    share = own["value"] / whole if whole and own["value"] is not None else None
    return AgentFigure(**own, share=share)
