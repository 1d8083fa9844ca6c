"""What happened in an hour, and how it compares with the run's other hours."""

from dataclasses import dataclass

from django.db.models import QuerySet

from replayer.analysis.explanation import schemas
from replayer.analysis.explanation.firsts import find_firsts
from replayer.analysis.explanation.landmarks import Names, apply_run_names, pooled_names
from replayer.library.models import Explanation, Hour, Run
from replayer.library.packed_json import unpack
from replayer.library.updates import unmasked_hours

NO_EVENTS = schemas.HourEvents(
    events=[], actions=[], calls=[], holds=[], entities=[], arrangements=[], highlights=[]
)


@dataclass(frozen=True)
class SummaryWithFirsts:
    summary: schemas.HourSummary
    firsts: list[schemas.First]


def hour_summaries(run: Run) -> dict[tuple[str, int], SummaryWithFirsts]:
    """Each hour's summary, by agent name and hour number. An hour without a recording has none."""
    rows = _explanations(run.pk)
    firsts = _firsts(rows, _names(rows))
    summaries = rows.values_list("hour__agent__name", "hour__number", "summary")
    return {
        (agent, number): SummaryWithFirsts(summary, firsts.get((agent, number), []))
        for agent, number, summary in summaries
    }


def hour_events(hour: Hour) -> schemas.HourEvents:
    """The hour's stored events, without the names and firsts that depend on other hours."""
    packed = Explanation.objects.filter(hour=hour).values_list("packed_events", flat=True).first()
    return NO_EVENTS if packed is None else unpack(packed, schemas.HourEvents)


def explanation(hour: Hour) -> schemas.Explanation:
    rows = _explanations(hour.agent.run_id)
    own, names = hour_events(hour), _names(rows)
    apply_run_names(own, names)
    firsts = _firsts(rows.filter(hour__number__lte=hour.number), names)
    return {
        **own,
        "summary": rows.filter(hour=hour).values_list("summary", flat=True).first(),
        "firsts": firsts.get((hour.agent.name, hour.number), []),
    }


def run_names(run: str) -> Names:
    """The names of the island's fixed parts, as the run with this name has revealed them."""
    rows = Explanation.objects.filter(hour__agent__run__name=run)
    return _names(rows.exclude(hour__in=unmasked_hours()))


def _explanations(run: int) -> QuerySet[Explanation]:
    return Explanation.objects.filter(hour__agent__run=run).exclude(hour__in=unmasked_hours())


def _names(rows: QuerySet[Explanation]) -> Names:
    return pooled_names(rows.values_list("names", flat=True))


def _firsts(
    rows: QuerySet[Explanation], names: Names
) -> dict[tuple[str, int], list[schemas.First]]:
    found = rows.order_by("hour__agent__name").values_list(
        "hour__agent__name", "hour__number", "milestones"
    )
    return find_firsts({(agent, hour): milestones for agent, hour, milestones in found}, names)
