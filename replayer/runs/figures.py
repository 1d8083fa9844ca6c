"""A run's measures: for each hour, for each agent, and in all."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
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
    agents: list[AgentFigure]


class Breakdown(Total):
    """One measure in detail. Its lists follow the run's `hours`, `agents` and `columns`."""

    hours: list[float | None]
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


def agent_figures(measure: Measure, hours: Sequence[HourFacts]) -> Total:
    return _with_agents(MeasureValues(measure, hours), _places_by_agent(hours), hours)


def breakdowns(measures: Iterable[Measure], hours: Sequence[HourFacts]) -> list[Breakdown]:
    agents = _places_by_agent(hours)
    columns: dict[int, list[int]] = {n: [] for n in columns_for(hour.number for hour in hours)}
    for place, hour in enumerate(hours):
        columns[hour.number].append(place)
    return [
        Breakdown(
            **_with_agents(measured, agents, hours),
            hours=measured.values,
            columns=[measured.combine(own) for own in columns.values()],
            partial_hours=sorted(measured.partial),
        )
        for measured in (MeasureValues(measure, hours) for measure in measures)
    ]


def run_figures(hours: Sequence[HourFacts], tags: Sequence[Measure]) -> RunFigures:
    agents = _places_by_agent(hours)
    return RunFigures(
        agents=list(agents),
        names={agent: _names([hours[place] for place in own]) for agent, own in agents.items()},
        columns=columns_for(hour.number for hour in hours),
        hours=[Cell(agent=hour.agent, hour=hour.number, summary=hour.summary) for hour in hours],
        measures=breakdowns([*measures_for(hours), *tags], hours),
        **pricing(hours),
    )


def columns_for(hours: Iterable[int]) -> list[int]:
    """The hours' numbers, and one more to show each gap among them."""
    numbers = sorted(set(hours))
    return sorted({*numbers, *(number + 1 for number, _ in pairwise(numbers))})


def _places_by_agent(hours: Sequence[HourFacts]) -> dict[str, list[int]]:
    agents = defaultdict(list)
    for place, hour in enumerate(hours):
        agents[hour.agent].append(place)
    return agents


def _with_agents(
    measured: MeasureValues, agents: dict[str, list[int]], hours: Sequence[HourFacts]
) -> Total:
    measure, whole = measured.measure, measured.combine()
    divisible = (
        measure.combination == "Total"
        and not (measure.of_island and _islands_are_shared(hours))
        and min(filter(None, measured.values), default=0) >= 0
    )
    divisor = whole["value"] if divisible else None
    return Total(
        key=measure.key,
        label=measure.label,
        group=measure.group,
        definition=measure.definition,
        unit=measure.unit,
        combination=measure.combination,
        agents=[_with_share(measured.combine(own), divisor) for own in agents.values()],
        **whole,
    )


def _islands_are_shared(hours: Sequence[HourFacts]) -> bool:
    recordings = [hour.recording for hour in hours if hour.recording]
    return len(set(recordings)) < len(recordings)


def _names(own: Sequence[HourFacts]) -> Names:
    return Names(title=own[0].title, player=next((hour.player for hour in own if hour.player), ""))


def _with_share(own: Combined, whole: float | None) -> AgentFigure:
    share = own["value"] / whole if whole and own["value"] is not None else None
    return AgentFigure(**own, share=share)
