"""Runs, agents and hours as lists name them."""

from dataclasses import dataclass

from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum

from replayer.library.models import Hour, Run, Transcript
from replayer.library.shapes import HourItem, RunItem


@dataclass(frozen=True)
class RunCard:
    run: Run
    agents: int
    hours: int
    duration: int
    programs: list[str]
    first_hour: Hour


def run_cards(runs: QuerySet[Run]) -> list[RunCard]:
    """Real runs first, and the newest of them first."""
    own_hours = Hour.objects.filter(agent__run=OuterRef("pk")).order_by("number", "agent__name")
    counted = runs.annotate(
        agent_count=Count("agents", distinct=True),
        hour_count=Count("agents__hours"),
        duration=Sum("agents__hours__duration"),
        first_hour=Subquery(own_hours.values("pk")[:1]),
    ).filter(hour_count__gt=0)
    found = sorted(counted, key=lambda run: (run.scripted, run.pk if run.scripted else -run.pk))
    first_hours = Hour.objects.select_related("agent__run").in_bulk([r.first_hour for r in found])
    programs = set(Transcript.objects.filter(run__in=runs).values_list("run", "program").distinct())
    return [
        RunCard(
            run=run,
            agents=run.agent_count,
            hours=run.hour_count,
            duration=run.duration,
            programs=sorted(program for pk, program in programs if pk == run.pk),
            first_hour=first_hours[run.first_hour],
        )
        for run in found
    ]


def run_item(run: Run) -> RunItem:
    return RunItem(
        name=run.name, title=run.title, url=run.get_absolute_url(), scripted=run.scripted
    )


def hours_of(run: Run) -> QuerySet[Hour]:
    hours = Hour.objects.filter(agent__run=run).select_related("agent__run")
    return hours.defer("snapshot", "history", "agent__run__token_digests").order_by(
        "agent__name", "number"
    )


def hour_item(hour: Hour) -> HourItem:
    return HourItem(
        agent=hour.agent.name,
        hour=hour.number,
        duration=hour.duration / 1000,
        stats=hour.stats,
        url=hour.get_absolute_url(),
    )


def api_root(hour: Hour) -> str:
    return f"/api/v1{hour.get_absolute_url()}"
