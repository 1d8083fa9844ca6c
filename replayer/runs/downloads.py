"""The rows of the CSV files that hold every measure, a user's own too."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from time import monotonic

from replayer.analysis.cost import describe_unpriced
from replayer.analysis.measures import MEASURES, HourFacts, Measure
from replayer.library.access import Visitor
from replayer.library.models import Run
from replayer.runs.figures import agent_figures, breakdowns, measures_for
from replayer.runs.saved_measures import MeasureError, saved_by, tag_measures, work_out

SECONDS_FOR_SAVED_MEASURES = 30

Rows = Iterator[list[object]]


def hour_rows(visitor: Visitor, run: Run, hours: Sequence[HourFacts]) -> Rows:
    own, problems = _own_measures(visitor, [run])
    measures = [*MEASURES, *own]
    caveats = "island_counted_under", "cost_leaves_out", "missing_subagents", "failed_measures"
    yield ["agent", "hour", *(measure.key for measure in measures), "summary", *caveats]
    first_on: dict[int, HourFacts] = {}
    for hour in hours:
        first = first_on.setdefault(hour.recording, hour) if hour.recording else hour
        figures = (None if m.of_island and first is not hour else m.read(hour) for m in measures)
        counted_under = "" if first is hour else first.agent
        left_out = describe_unpriced(hour.stats["tokens"], hour.prices) if hour.prices else ""
        notes = counted_under, left_out, hour.stats["missing_subagents"], " ".join(problems)
        yield [hour.agent, hour.number, *figures, hour.summary, *notes]


def agent_rows(visitor: Visitor, run: Run, hours: Sequence[HourFacts]) -> Rows:
    own, _ = _own_measures(visitor, [run])
    agents = dict.fromkeys(hour.agent for hour in hours)
    yield ["measure", "agent", "value", "median", "share", "partial", "mean"]
    for measure in breakdowns([*measures_for(hours), *own], hours):
        for agent, each in zip(agents, measure["agents"], strict=True):
            figures = each["value"], each["median"], each["share"], "partial" in each, each["mean"]
            yield [measure["key"], agent, *figures]


def comparison_rows(visitor: Visitor, facts: Mapping[Run, Sequence[HourFacts]]) -> Rows:
    own, _ = _own_measures(visitor, list(facts))
    parts = "in all", "median hour", "mean hour", "lowest agent", "highest agent"
    header = [f"{run.name} {part}" for run in facts for part in parts]
    yield ["measure", *header, "definition", "partial in"]
    for measure in *MEASURES, *own:
        figures: list[object] = []
        partial = []
        for run, hours in facts.items():
            total = agent_figures(measure, hours)
            agents = [each["value"] for each in total["agents"] if each["value"] is not None]
            figures += total["value"], total["median"], total["mean"]
            figures += min(agents, default=None), max(agents, default=None)
            partial += [run.name] if "partial" in total else []
        yield [measure.key, *figures, measure.definition, " ".join(partial)]


def _own_measures(visitor: Visitor, runs: Sequence[Run]) -> tuple[list[Measure], list[str]]:
    """The tags and the saved measures, and why any failed. One that failed has no figures."""
    measures, problems = tag_measures(visitor, runs), []
    deadline = monotonic() + SECONDS_FOR_SAVED_MEASURES
    for saved in saved_by(visitor):
        key = f"saved:{saved.name}"
        try:
            if monotonic() >= deadline:
                raise MeasureError("The measures before it took too long.")
            measures.append(replace(work_out(visitor, saved, runs), key=key))
        except MeasureError as error:
            problems.append(f"{key} failed. {error}")
            measures.append(Measure(key, saved.name, "Saved", problems[-1], lambda hour: None))
    return measures, problems
