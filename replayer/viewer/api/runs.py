from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from replayer.accounts.visitors import visitor_of
from replayer.analysis.stats import hour_stats
from replayer.library.reading.catalogue import hour_item, hours_of, run_item
from replayer.library.shapes import HourItem, RunItem
from replayer.viewer.api.listing import Listing, Paging
from replayer.viewer.downloads import csv_file

router = Router(tags=["runs"])


@router.get("", response=Listing[RunItem])
def list_runs(request: HttpRequest, paging: Query[Paging]) -> Listing[RunItem]:
    return paging.of(
        request, [run_item(run) for run in visitor_of(request).runs().order_by("name")]
    )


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
