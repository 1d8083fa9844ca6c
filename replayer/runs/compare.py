"""Runs in one table."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_safe
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.analysis.measures import IDLE_RULES, HourFacts
from replayer.library.hour_range import hour_range
from replayer.library.models import Run
from replayer.measures.facts import facts_by_run
from replayer.runs.downloads import comparison_rows
from replayer.runs.figures import (
    Pricing,
    Total,
    agent_figures,
    measures_for,
    pricing,
    tokens_of,
)
from replayer.runs.finding import RUNS_PER_PAGE, find_runs
from replayer.runs.measures_api import SavedMeasureItem, saved_items
from replayer.runs.prices import chosen_runs
from replayer.runs.saved_measures import tag_measures
from replayer.server.downloads import csv_file
from replayer.server.templatetags.formatting import program_name


class ComparedRun(TypedDict):
    name: str
    title: str
    url: str
    about: list[str]
    agents: list[str]
    """Their titles."""
    totals: list[Total]


class Compared(Pricing):
    runs: list[ComparedRun]
    saved: list[SavedMeasureItem]


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    visitor, runs = visitor_of(request), chosen_runs(request)
    facts = facts_by_run(visitor, runs, hour_range(request.GET.get("hours", "")))
    everything = [hour for hours in facts.values() for hour in hours]
    measures = [*measures_for(everything), *tag_measures(visitor, runs)]
    columns: list[ComparedRun] = [
        {
            "name": run.name,
            "title": run.title,
            "url": run.get_absolute_url(),
            "about": _about(run, hours),
            "agents": list({hour.agent: hour.title for hour in hours}.values()),
            "totals": [agent_figures(measure, hours) for measure in measures],
        }
        for run, hours in facts.items()
    ]
    text, chosen = request.GET.get("q", "").strip(), {run.pk for run in runs}
    others = [run for run in find_runs(visitor, text) if run.pk not in chosen]
    context = {
        "chosen": runs,
        "text": text,
        "others": others[:RUNS_PER_PAGE],
        "more": len(others[RUNS_PER_PAGE:]),
        "compared": Compared(runs=columns, saved=saved_items(visitor), **pricing(everything)),
        "idle_rules": IDLE_RULES,
    }
    return render(request, "runs/compare.html", context)


@require_safe
def download_comparison(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    facts = facts_by_run(visitor, chosen_runs(request), hour_range(request.GET.get("hours", "")))
    return csv_file(comparison_rows(visitor, facts), "totals.csv")


def _about(run: Run, hours: Sequence[HourFacts]) -> list[str]:
    agents = len({hour.agent for hour in hours})
    programs = sorted({program_name(hour.program) for hour in hours if hour.program})
    numbers = len({hour.number for hour in hours})
    size = f"{agents} agent{pluralize(agents)} · {numbers} hour{pluralize(numbers)}"
    return [
        f"{size} · Scripted demo" if run.scripted else size,
        " · ".join(programs + sorted(tokens_of(hours))) or "No transcript",
    ]
