"""Runs, agents and hours as items of the API's lists."""

from django.db.models import QuerySet

from replayer.analysis.stats import api_stats
from replayer.library.models import Hour, Run
from replayer.library.schemas import HourItem, RunItem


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
        stats=api_stats(hour.stats),
        url=hour.get_absolute_url(),
        live=hour.is_live,
    )


def api_root(hour: Hour) -> str:
    return f"/api/v1{hour.get_absolute_url()}"
