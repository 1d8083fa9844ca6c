"""A file across hours: its versions, and where each line came from."""

from django.http import Http404, HttpRequest
from ninja import Path, Query, Router
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.analysis.line_history import Line
from replayer.search.file_history import Revision, find_agent, lines_after, revisions_of
from replayer.viewer.api.footage import Moment
from replayer.viewer.api.hours import Address
from replayer.viewer.api.listing import Listing, Paging

router = Router(tags=["file history"])


class BlameLine(TypedDict):
    text: str
    hour: int
    t: float | None
    entry: int | None
    after_gap: bool
    url: str


class TracedLine(TypedDict):
    text: str
    added: int
    removed: int | None


class History(TypedDict):
    versions: list[Revision]
    lines: list[TracedLine]
    removed: list[TracedLine]


@router.get("runs/{run}/{agent}/{int:hour}/blame/{path:path}", response=Listing[BlameLine])
def list_blame(
    request: HttpRequest, at: Path[Address], path: str, moment: Query[Moment], paging: Query[Paging]
) -> Listing[BlameLine]:
    """When each line first appeared. Its `t` is null when only the hour is known."""
    agent = at.find(request).agent
    until = (at.hour, float("inf") if moment.t is None else moment.t)
    # The replay shows a version that is only assumed from the hour's start.
    past = [
        revision
        for revision in revisions_of(agent, path)
        if (revision["hour"], 0 if revision["origin"] == "assumed" else revision["seen_at"])
        <= until
    ]
    if not (past and past[-1]["blob"]):
        raise Http404("The workspace has no such file at that moment.")
    lines = lines_after(agent, past).lines
    return paging.of(request, [_blamed(line, past[line.added]) for line in lines])


@router.get("runs/{run}/{agent}/history/{path:path}", response=History)
def get_history(
    request: HttpRequest, run: str, agent: str, path: str, version: int | None = None
) -> History:
    """The lines of one version, by default the last, and those removed until then.

    `version`, `added` and `removed` are places in `versions`, from 0.
    """
    found = find_agent(visitor_of(request), run, agent)
    revisions = revisions_of(found, path)
    if version is not None and version not in range(len(revisions)):
        raise Http404("The file has no such version.")
    history = lines_after(found, revisions if version is None else revisions[: version + 1])
    return History(
        versions=revisions,
        lines=[_traced(line) for line in history.lines],
        removed=[_traced(line) for line in history.removed if line.content.strip()],
    )


def _blamed(line: Line, added: Revision) -> BlameLine:
    return BlameLine(
        text=line.text,
        hour=added["hour"],
        t=added["t"],
        entry=added["entry"],
        after_gap=added["after_gap"],
        url=added["url"],
    )


def _traced(line: Line) -> TracedLine:
    return TracedLine(text=line.text, added=line.added, removed=line.removed)
