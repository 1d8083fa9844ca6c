"""A file across hours: its versions, and where each line came from."""

from bisect import bisect_right
from typing import NotRequired

from django.http import HttpRequest
from ninja import Path, Query, Router
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.file_history.blame import Call, LineCalls
from replayer.file_history.lines import Line
from replayer.file_history.revisions import Revision, lines_of, revisions_of
from replayer.library.errors import NotFoundError
from replayer.replay.api import Address
from replayer.replay.routes import Moment
from replayer.server.paging import Listing, Paging

router = Router(tags=["file history"])


class BlamedWording(TypedDict):
    text: str
    hour: int
    t: float | None
    entry: int | None
    after_gap: bool
    url: str


class BlameLine(BlamedWording):
    wordings: list[BlamedWording]


class TracedWording(TypedDict):
    text: str
    added: int
    call: NotRequired[Call]


class TracedLine(TracedWording):
    removed: int | None
    wordings: NotRequired[list[TracedWording]]


class History(TypedDict):
    versions: list[Revision]
    lines: list[TracedLine]
    removed: list[TracedLine]


@router.get("runs/{run}/{agent}/{int:hour}/blame/{path:path}", response=Listing[BlameLine])
def list_blame(
    request: HttpRequest, at: Path[Address], path: str, moment: Query[Moment], paging: Query[Paging]
) -> Listing[BlameLine]:
    """When each line first appeared. Its `t` is null when only the hour is known.

    A reworded line dates from its first wording, and lists them all in `wordings`.
    """
    agent = at.find(request).agent
    until = (at.hour, float("inf") if moment.t is None else moment.t)
    revisions = revisions_of(agent, path)
    version = bisect_right(revisions, until, key=_shown_from) - 1
    if version < 0 or not revisions[version]["blob"]:
        raise NotFoundError("The workspace has no such file at that moment.")
    lines = lines_of(agent, revisions).at(version).lines
    calls = LineCalls(agent, path, revisions)

    def blamed(line: Line) -> BlameLine:
        wordings = [_blamed(each, revisions[each.added], calls) for each in line.wordings()]
        return {**wordings[0], "text": line.text, "wordings": wordings if line.earlier else []}

    return paging.of(request, [blamed(line) for line in lines])


@router.get("runs/{run}/{agent}/history/{path:path}", response=History)
def get_history(
    request: HttpRequest, run: str, agent: str, path: str, version: int | None = None
) -> History:
    """The lines of one version, by default the last, and those removed until then.

    `version`, `added` and `removed` are places in `versions`, from 0. A line has a `call` if that
    is better known than its version's, and `wordings` if it was reworded.
    """
    found = visitor_of(request).agent(run, agent)
    revisions = revisions_of(found, path)
    version = len(revisions) - 1 if version is None else version
    if version not in range(len(revisions)):
        raise NotFoundError("The file has no such version.")
    lines, removed = lines_of(found, revisions).at(version)
    calls = LineCalls(found, path, revisions)
    return History(
        versions=revisions,
        lines=[_traced(line, None, calls) for line in lines],
        removed=[
            _traced(line, removed[line], calls)
            for line in sorted(removed, key=lambda line: (line.added, line.number))
            if line.content.strip()
        ],
    )


def _shown_from(revision: Revision) -> tuple[int, float]:
    """When a version first applies. As in the replay, an assumed one does from the start."""
    return revision["hour"], 0 if revision["origin"] == "assumed" else revision["seen_at"]


def _blamed(line: Line, added: Revision, calls: LineCalls) -> BlamedWording:
    call = calls.call_of(line)
    source = call or added
    return BlamedWording(
        text=line.text,
        hour=added["hour"],
        t=source["t"],
        entry=source["entry"],
        after_gap=added["after_gap"] and not call,
        url=source["url"],
    )


def _traced(line: Line, removed: int | None, calls: LineCalls) -> TracedLine:
    """A removed line is listed without its earlier wordings, which are listed as removed too."""
    wordings = [_wording(each, calls) for each in (line.wordings() if removed is None else [line])]
    first = wordings[0]
    traced = TracedLine(text=line.text, added=first["added"], removed=removed)
    if "call" in first:
        traced["call"] = first["call"]
    if wordings[1:]:
        traced["wordings"] = wordings
    return traced


def _wording(line: Line, calls: LineCalls) -> TracedWording:
    wording = TracedWording(text=line.text, added=line.added)
    if call := calls.call_of(line):
        wording["call"] = call
    return wording
