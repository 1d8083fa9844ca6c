"""A run's measures: for each hour, for each agent, and in all."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import orjson
from django.db.models import TextField
from django.db.models.fields.json import KeyTextTransform, KeyTransform
from django.db.models.functions import Cast
from typing_extensions import TypedDict

from replayer.analysis.cost import Prices, cost, unpriced
from replayer.analysis.measures import (
    COST,
    MEASURES,
    Combination,
    Combined,
    Group,
    HourFacts,
    Measure,
    Readings,
    Unit,
)
from replayer.library.models import Hour, Run


class AgentFigure(Combined):
    share: float | None


class Total(Combined):
    key: str
    label: str
    group: Group
    definition: str
    unit: Unit
    combination: Combination


class Breakdown(Total):
    """Its lists follow the run's `hours`, `agents` and `columns`."""

    hours: list[float | None]
    agents: list[AgentFigure]
    columns: list[Combined]


class Cell(TypedDict):
    agent: str
    hour: int
    summary: str


class RunFigures(TypedDict):
    agents: list[str]
    columns: list[int]
    hours: list[Cell]
    measures: list[Breakdown]
    unpriced: list[str]


def facts_of(run: Run, prices: Prices) -> list[HourFacts]:
    return facts_by_run([run], prices)[run]


def facts_by_run(runs: Sequence[Run], prices: Prices) -> dict[Run, list[HourFacts]]:
    """By agent and number, in one query."""
    hours = Hour.objects.filter(agent__run__in=runs).order_by("agent__name", "number")
    rows = hours.values(
        *("agent__run", "agent__name", "number", "recording", "transcript__program"),
        *("duration", "memory_size"),
        # As text, since Django's own decoding would take longer than all the rest.
        stats_json=Cast("stats", TextField()),
        tally_json=Cast("tally", TextField()),
        # The whole summary holds a picture, which is far larger than the rest of the row.
        tower=KeyTextTransform("blocks", KeyTransform("tower", "explanation__summary")),
        summary=KeyTextTransform("text", "explanation__summary"),
    )
    found = defaultdict(list)
    for row in rows:
        tally = orjson.loads(row["tally_json"])
        found[row["agent__run"]].append(
            HourFacts(
                agent=row["agent__name"],
                number=row["number"],
                recording=row["recording"],
                program=row["transcript__program"],
                duration=row["duration"],
                stats=orjson.loads(row["stats_json"]),
                tally=tally,
                memory_size=row["memory_size"],
                tower=int(row["tower"] or 0),
                cost=cost(tally["tokens"], prices) if prices else None,
                summary=row["summary"] or "",
            )
        )
    return {run: found[run.pk] for run in runs}


def measures_for(hours: Sequence[HourFacts]) -> list[Measure]:
    """Cost is left out until some of it is known."""
    priced = any(hour.cost is not None for hour in hours)
    return [measure for measure in MEASURES if priced or measure is not COST]


def models_of(hours: Sequence[HourFacts]) -> list[str]:
    return sorted({model for hour in hours for model in hour.tally["tokens"]})


def unpriced_models(hours: Sequence[HourFacts], prices: Prices) -> list[str]:
    return sorted({model for hour in hours for model in unpriced(hour.tally["tokens"], prices)})


def total(readings: Readings) -> Total:
    measure = readings.measure
    return Total(
        key=measure.key,
        label=measure.label,
        group=measure.group,
        definition=measure.definition,
        unit=measure.unit,
        combination=measure.combination,
        **readings.combine(),
    )


def run_figures(hours: Sequence[HourFacts], prices: Prices) -> RunFigures:
    agents: dict[str, list[int]] = defaultdict(list)
    numbers = columns_for(hour.number for hour in hours)
    columns: dict[int, list[int]] = {number: [] for number in numbers}
    for place, hour in enumerate(hours):
        agents[hour.agent].append(place)
        columns[hour.number].append(place)
    recordings = [hour.recording for hour in hours if hour.recording]
    islands_are_shared = len(set(recordings)) < len(recordings)

    def breakdown(measure: Measure) -> Breakdown:
        readings = Readings(measure, hours)
        whole = total(readings)
        divisible = measure.combination == "Total" and not (
            measure.of_island and islands_are_shared
        )
        divisor = whole["value"] if divisible else None
        return Breakdown(
            **whole,
            hours=readings.values,
            agents=[_with_share(readings.combine(own), divisor) for own in agents.values()],
            columns=[readings.combine(own) for own in columns.values()],
        )

    return RunFigures(
        agents=list(agents),
        columns=numbers,
        hours=[Cell(agent=hour.agent, hour=hour.number, summary=hour.summary) for hour in hours],
        measures=[breakdown(measure) for measure in measures_for(hours)],
        unpriced=unpriced_models(hours, prices),
    )


def columns_for(hours: Iterable[int]) -> list[int]:
    """The hours' numbers, and one more to show each gap among them."""
    numbers = sorted(set(hours))
    return sorted({*numbers, *(number + 1 for number, _ in pairwise(numbers))})


def _with_share(own: Combined, whole: float | None) -> AgentFigure:
    share = own["value"] / whole if whole and own["value"] is not None else None
    return AgentFigure(**own, share=share)
