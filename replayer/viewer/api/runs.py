from django.http import HttpRequest, HttpResponse
from ninja import Field, Query, Router, Schema, Status
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.analysis.stats import hour_stats
from replayer.ingest.deleting import delete_run
from replayer.library.models import Run, new_key
from replayer.library.reading.catalogue import hour_item, hours_of, run_item
from replayer.library.shapes import HourItem, RunItem
from replayer.viewer.api.fields import Line
from replayer.viewer.api.listing import Listing, Paging
from replayer.viewer.downloads import csv_file

router = Router(tags=["runs"])


class RunChanges(Schema):
    title: Line | None = None
    visibility: Run.Visibility | None = None
    new_key: bool = Field(False, description="Revokes the link to an unlisted run.")


class RunSettings(TypedDict):
    title: str
    visibility: str
    link: str


@router.get("", response=Listing[RunItem])
def list_runs(request: HttpRequest, paging: Query[Paging]) -> Listing[RunItem]:
    return paging.of(
        request, [run_item(run) for run in visitor_of(request).runs().order_by("name")]
    )


@router.patch("{run}", response=RunSettings)
def change_run(request: HttpRequest, run: str, changes: RunChanges) -> RunSettings:
    """Renames a run, or changes who may see it. Its name, and so its links, stay."""
    found = visitor_of(request).managed_run(run)
    # An old link must not come back to life when the run is unlisted once more.
    if changes.new_key or changes.visibility not in (None, found.visibility):
        found.key = new_key()
    found.title = changes.title or found.title
    found.visibility = changes.visibility or found.visibility
    found.save(update_fields=["title", "visibility", "key"])
    key = f"?key={found.key}" if found.visibility == Run.Visibility.UNLISTED else ""
    link = request.build_absolute_uri(found.get_absolute_url() + key)
    return RunSettings(title=found.title, visibility=found.visibility, link=link)


@router.delete("{run}", response={204: None})
def remove_run(request: HttpRequest, run: str) -> Status[None]:
    delete_run(visitor_of(request).managed_run(run))
    return Status(204, None)


@router.get("{run}/hours", response=Listing[HourItem])
def list_hours(request: HttpRequest, run: str, paging: Query[Paging]) -> Listing[HourItem]:
    return paging.of(request, [hour_item(hour) for hour in hours_of(visitor_of(request).run(run))])


@router.get("{run}/hours.csv")
def download_hours(request: HttpRequest, run: str) -> HttpResponse:
    """Every hour of the run, with a column for each of its stats."""
    keys = list(hour_stats(None, 0, 0))
    rows = [
        [hour.agent.name, hour.number, hour.duration / 1000, *(hour.stats[key] for key in keys)]
        for hour in hours_of(visitor_of(request).run(run))
    ]
    return csv_file([["agent", "hour", "duration", *keys], *rows], f"{run}-hours.csv")
