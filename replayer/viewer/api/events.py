"""The routes that explain one hour."""

from django.http import HttpRequest, HttpResponse
from ninja import Field, Path, Query, Router, Schema

from replayer.analysis.events.model import Kind
from replayer.analysis.explanation.shapes import Explanation, WorldEvent
from replayer.library.reading import explanation, world
from replayer.library.shapes import Track
from replayer.viewer.api.hours import Address
from replayer.viewer.api.listing import Listing, Paging
from replayer.viewer.downloads import csv_file

router = Router(tags=["events"])


class Kinds(Schema):
    kind: list[Kind] = Field([], description="Only these kinds. Repeat it for several.")


@router.get("events", response=Listing[WorldEvent])
def list_events(
    request: HttpRequest, at: Path[Address], only: Query[Kinds], paging: Query[Paging]
) -> Listing[WorldEvent]:
    """What happened in the world. `entry` is the tool call behind it, where that is certain."""
    events = explanation.account(at.find(request))["events"]
    return paging.of(request, [e for e in events if not only.kind or e["kind"] in only.kind])


@router.get("explanation", response=Explanation)
def get_explanation(request: HttpRequest, at: Path[Address]) -> Explanation:
    """Events, actions and their tool calls, holds, names, highlights, summary and firsts."""
    return explanation.explanation(at.find(request))


@router.get("tracks/{int:entity}", response=Track)
def get_track(request: HttpRequest, at: Path[Address], entity: int) -> Track:
    """A sample for each change of one entity's pose. A null pose means that it is gone."""
    return world.track(at.find(request), entity)


@router.get("tracks/{int:entity}.csv")
def download_track(request: HttpRequest, at: Path[Address], entity: int) -> HttpResponse:
    """The same as a table, in which a gone entity has only a time."""
    track = world.track(at.find(request), entity)
    samples = zip(track["t"], track["position"], track["quaternion"], strict=True)
    rows = [[t, *(position or ()), *(turn or ())] for t, position, turn in samples]
    name = f"{at.run}-{at.agent}-{at.hour}-entity-{entity}.csv"
    return csv_file([["t", "x", "y", "z", "qx", "qy", "qz", "qw"], *rows], name)
