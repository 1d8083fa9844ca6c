"""What happened in an hour, and how it compares with the run's other hours."""

from dataclasses import dataclass

from replayer.analysis.explanation import shapes
from replayer.analysis.explanation.firsts import find_firsts
from replayer.library.models import Explanation, Hour, Run
from replayer.library.packing import unpack

_NOTHING = shapes.Account(
    events=[], actions=[], calls=[], holds=[], entities=[], arrangements=[], highlights=[]
)


@dataclass(frozen=True)
class Glance:
    summary: shapes.HourSummary
    firsts: list[shapes.First]


def glances(run: Run) -> dict[tuple[str, int], Glance]:
    """By agent name and hour number, in one query. An hour without a recording has none."""
    rows = Explanation.objects.filter(hour__agent__run=run).order_by("hour__agent__name")
    found = rows.values_list("hour__agent__name", "hour__number", "summary", "feats")
    firsts = find_firsts({(agent, number): feats for agent, number, _, feats in found})
    return {
        (agent, number): Glance(summary, firsts[agent, number])
        for agent, number, summary, _ in found
    }


def account(hour: Hour) -> shapes.Account:
    packed = Explanation.objects.filter(hour=hour).values_list("packed_account", flat=True).first()
    return _NOTHING if packed is None else unpack(packed, shapes.Account)


def explanation(hour: Hour) -> shapes.Explanation:
    glance = glances(hour.agent.run).get((hour.agent.name, hour.number))
    return {
        **account(hour),
        "summary": glance.summary if glance else None,
        "firsts": glance.firsts if glance else [],
    }
