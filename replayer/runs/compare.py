"""Runs in one table."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_safe
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.analysis.measures import IDLE_RULES, MEASURES, HourFacts, MeasureValues
from replayer.library.models import Run
from replayer.measures.facts import facts_by_run
from replayer.runs.figures import (
    Pricing,
    Total,
    measures_for,
    pricing,
    tokens_of,
    total,
)
from replayer.runs.prices import chosen_runs
from replayer.server.downloads import csv_file
from replayer.server.templatetags.formatting import program_name


class ComparedRun(TypedDict):
    title: str
    url: str
    about: list[str]
    totals: list[Total]


class Compared(Pricing):
    runs: list[ComparedRun]


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    runs = chosen_runs(request)
    facts = facts_by_run(visitor_of(request), runs)
    everything = [hour for hours in facts.values() for hour in hours]
    measures = measures_for(everything)
    columns: list[ComparedRun] = [
        {
            "title": run.title,
            "url": run.get_absolute_url(),
            "about": _about(run, hours),
            "totals": [total(MeasureValues(measure, hours)) for measure in measures],
        }
        for run, hours in facts.items()
    ]
    context = {
        "chosen": runs,
        "choices": visitor_of(request).runs().only("name", "title").order_by("scripted", "title"),
        "compared": Compared(runs=columns, **pricing(everything)),
        "idle_rules": IDLE_RULES,
    }
    return render(request, "runs/compare.html", context)


@require_safe
def download_comparison(request: HttpRequest) -> HttpResponse:
    facts = facts_by_run(visitor_of(request), chosen_runs(request))
    header = [f"{run.name} {part}" for run in facts for part in ("in all", "median hour")]
    rows = []
    for measure in MEASURES:
        runs = [MeasureValues(measure, hours).combine() for hours in facts.values()]
        figures = [figure for run in runs for figure in (run["value"], run["median"])]
        partial = [run.name for run, own in zip(facts, runs, strict=True) if "partial" in own]
        rows.append([measure.key, *figures, measure.definition, " ".join(partial)])
    return csv_file([["measure", *header, "definition", "partial in"], *rows], "totals.csv")


def _about(run: Run, hours: Sequence[HourFacts]) -> list[str]:
    agents = len({hour.agent for hour in hours})
    programs = sorted({program_name(hour.program) for hour in hours if hour.program})
    numbers = len({hour.number for hour in hours})
    size = f"{agents} agent{pluralize(agents)} · {numbers} hour{pluralize(numbers)}"
    return [
        f"{size} · Scripted demo" if run.scripted else size,
        " · ".join(programs + sorted(tokens_of(hours))) or "No transcript",
    ]
