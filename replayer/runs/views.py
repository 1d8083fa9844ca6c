"""The library, a run, an agent, and runs side by side.

The first three are never cached, so that Back after a change shows what is true now.
"""

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from typing_extensions import TypedDict

from replayer.accounts.run_settings import RunSettings, settings_of
from replayer.accounts.visitors import remembers_run_key, visitor_of
from replayer.analysis.measures import IDLE_RULES
from replayer.library.hour_range import hour_range
from replayer.library.models import Run
from replayer.measures.facts import facts_of
from replayer.runs.agent_page import agent_page
from replayer.runs.cards import run_card, run_cards
from replayer.runs.compare import compare, download_comparison
from replayer.runs.figures import RunFigures, run_figures
from replayer.runs.finding import ORDERS, RUNS_PER_PAGE, find_runs
from replayer.runs.measures_api import SavedMeasureItem, saved_items
from replayer.runs.prices import prices
from replayer.runs.saved_measures import tag_measures


class RunOverviewData(TypedDict):
    name: str
    figures: RunFigures
    saved: list[SavedMeasureItem]
    """The page asks for their figures later, so that a slow one holds up nothing."""


class RunSettingsData(TypedDict):
    name: str
    shared: bool
    """Whether the server has accounts."""
    settings: RunSettings


@require_safe
@never_cache
def library(request: HttpRequest) -> HttpResponse:
    text, order = request.GET.get("q", "").strip(), request.GET.get("order", "")
    found = find_runs(visitor_of(request), text, order)
    page = Paginator(found, RUNS_PER_PAGE).get_page(request.GET.get("page"))
    stored = Run.objects.defer("token_digests", "chosen_texts").in_bulk([run.pk for run in page])
    context = {
        "page": page,
        "cards": run_cards([stored[run.pk] for run in page if run.pk in stored]),
        "text": text,
        "order": order if order in ORDERS else ORDERS[0],
        "orders": ORDERS,
    }
    return render(request, "runs/library.html", context)


@require_safe
@never_cache
@remembers_run_key
def run(request: HttpRequest, run: str) -> HttpResponse:
    visitor = visitor_of(request)
    found = visitor.run(run)
    hours = facts_of(visitor, found, hour_range(request.GET.get("hours", "")))
    figures = run_figures(hours, tag_measures(visitor, [found]))
    context: dict[str, object] = {
        "run": found,
        "card": run_card(found),
        "overview": RunOverviewData(name=found.name, figures=figures, saved=saved_items(visitor)),
    }
    if visitor.may_manage(found):
        shared = bool(settings.REPLAYER_URL)
        context["managed"] = RunSettingsData(
            name=found.name, shared=shared, settings=settings_of(request, found)
        )
    return render(request, "runs/run.html", context)


@require_safe
@never_cache
@remembers_run_key
def agent(request: HttpRequest, run: str, agent: str) -> HttpResponse:
    found = visitor_of(request).agent(run, agent).run
    own = agent_page(found, agent)
    context = {
        "run": found,
        "agent": own.hours[0].hour.agent,
        "agent_page": own,
        "live_hour": next((row.hour for row in own.hours if row.hour.is_live), None),
        "duration": sum(row.hour.duration for row in own.hours),
        "idle_rules": IDLE_RULES,
        "calls_url": f"/search?{urlencode({'run': run, 'agent': agent, 'tool': ''})}",
    }
    return render(request, "runs/agent.html", context)


urlpatterns = [
    path("", library, name="library"),
    path("compare", compare, name="compare"),
    path("compare.csv", download_comparison, name="compare_csv"),
    path("prices", prices, name="prices"),
    path("runs/<run>", run, name="run"),
    path("runs/<run>/<agent>", agent, name="agent"),
]
