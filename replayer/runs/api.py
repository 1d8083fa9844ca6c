from django.http import HttpRequest, HttpResponse
from ninja import Field, Query, Router, Schema, Status

from replayer.accounts.run_settings import RunSettings, settings_of
from replayer.accounts.visitors import visitor_of
from replayer.analysis.measures import HourFacts
from replayer.analysis.stats import API_KEYS, api_stats
from replayer.importing.delete import delete_run
from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.library.hour_range import hour_range
from replayer.library.models import Run, new_key
from replayer.library.schemas import HourItem, RunItem
from replayer.measures.facts import facts_of
from replayer.replay.items import hour_item, hours_of, run_item
from replayer.runs.downloads import agent_rows, hour_rows
from replayer.runs.figures import RunFigures, run_figures
from replayer.runs.saved_measures import tag_measures
from replayer.server.downloads import csv_file
from replayer.server.fields import Line
from replayer.server.paging import Listing, Paging

router = Router(tags=["runs"])


class RunChanges(Schema):
    title: Line | None = None
    visibility: Run.Visibility | None = None
    new_key: bool = Field(False, description="Revokes the link to an unlisted run.")


@router.get("", response=Listing[RunItem])
def list_runs(request: HttpRequest, paging: Query[Paging]) -> Listing[RunItem]:
    runs = visitor_of(request).runs().only("name", "title", "scripted").order_by("name")
    return paging.each(request, runs, run_item)


@router.patch("{run}", response=RunSettings)
def change_run(request: HttpRequest, run: str, changes: RunChanges) -> RunSettings:
    """Renames a run, or changes who may see it. Its name, and so its links, stay."""
    found = visitor_of(request).managed_run(run)
    # An old link must not come back to life when the run is unlisted once more.
    if changes.new_key or changes.visibility not in (None, found.visibility):
        found.key = new_key()
    found.title = changes.title or found.title
    found.visibility = changes.visibility or found.visibility
    same = Run.objects.filter(pk=found.pk)
    if not same.update(title=found.title, visibility=found.visibility, key=found.key):
        raise NotFoundError("The run has just been deleted.")
    return settings_of(request, found)


@router.delete("{run}", response={204: None})
def remove_run(request: HttpRequest, run: str) -> Status[None]:
    delete_run(visitor_of(request).managed_run(run))
    return Status(204, None)


@router.get("{run}/hours", response=Listing[HourItem])
def list_hours(request: HttpRequest, run: str, paging: Query[Paging]) -> Listing[HourItem]:
    return paging.each(request, hours_of(visitor_of(request).run(run)), hour_item)


@router.get("{run}/hours.csv")
def download_hours(request: HttpRequest, run: str, hours: str = "") -> HttpResponse:
    """Every hour of the run, or of a range such as `11-30`, with a column for each of its stats."""
    rows = [
        [hour.agent, hour.number, hour.duration / 1000, *api_stats(hour.stats).values()]
        for hour in _chosen(request, run, hours)[2]
    ]
    header = ["agent", "hour", "duration", *API_KEYS]
    return csv_file([header, *rows], f"{run}-hours.csv", for_scripts=True)


@router.get("{run}/figures", response=RunFigures)
def read_figures(request: HttpRequest, run: str, hours: str = "") -> RunFigures:
    """Each built-in measure and tag: for each hour, each agent, each hour number and in all."""
    visitor, found, facts = _chosen(request, run, hours)
    return run_figures(facts, tag_measures(visitor, [found]))


@router.get("{run}/figures.csv")
def download_figures(
    request: HttpRequest, run: str, agent: str = "", hours: str = ""
) -> HttpResponse:
    """Every measure of each hour. A cell is empty where the hour has no record of it.

    So that a column adds up, what belongs to a shared island is in the first of its rows alone.
    """
    return csv_file(hour_rows(*_chosen(request, run, hours, agent)), f"{agent or run}-figures.csv")


@router.get("{run}/agents.csv")
def download_agents(request: HttpRequest, run: str, hours: str = "") -> HttpResponse:
    """For each measure and agent: its hours together, its median and mean hour, and its share."""
    return csv_file(agent_rows(*_chosen(request, run, hours)), f"{run}-agents.csv")


@router.get("{run}/tools.csv")
def download_tools(
    request: HttpRequest, run: str, agent: str = "", hours: str = ""
) -> HttpResponse:
    """The calls to each tool in each hour, and the part of them that subagents made."""
    rows = [
        [hour.agent, hour.number, tool, calls, hour.stats["subagent_tools"].get(tool, 0)]
        for hour in _chosen(request, run, hours, agent)[2]
        for tool, calls in sorted(hour.stats["tools"].items())
    ]
    header = ["agent", "hour", "tool", "calls", "subagent_calls"]
    return csv_file([header, *rows], f"{agent or run}-tools.csv")


def _chosen(
    request: HttpRequest, run: str, hours: str, agent: str = ""
) -> tuple[Visitor, Run, list[HourFacts]]:
    visitor = visitor_of(request)
    found = visitor.run(run)
    everyone = facts_of(visitor, found, hour_range(hours))
    return visitor, found, [hour for hour in everyone if agent in ("", hour.agent)]
