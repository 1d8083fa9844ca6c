from itertools import islice

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.search.hits import Hit, hits_of
from replayer.search.question import Question
from replayer.server.paging import Listing, Paging

HITS_PER_PAGE, MAX_HITS_PER_PAGE = 50, 1000
_MOST_CHOICES = 500

router = Router(tags=["search"])


class ShortPages(Paging):
    limit: int = Field(HITS_PER_PAGE, ge=1, le=MAX_HITS_PER_PAGE)


class CountLimit(Schema):
    enough_hours: int | None = Field(
        None, ge=1, description="After reading this many hours, leaves out the later runs."
    )


class HourCount(TypedDict):
    run: str
    agent: str
    agent_title: str
    hour: int
    count: int
    heard: int


# Not a subclass of `Listing[Hit]`, since Pydantic would lose the type of its items.
class SearchPage(TypedDict):
    next: str | None
    hours_left_out: int
    """How many hours were not searched, because they wait to be masked again."""


class Hits(SearchPage):
    items: list[Hit]


class Counts(SearchPage):
    items: list[HourCount]
    runs_left_out: int
    """How many runs were not counted, because of `enough_hours`."""
    tools: list[str]
    speakers: list[str]
    files: list[str]
    """The first 500 paths. Of speakers too, there are at most 500."""


@router.get("", response=Hits)
def list_hits(request: HttpRequest, question: Query[Question], paging: Query[ShortPages]) -> Hits:
    """By run, hour and moment. `highlights` are ranges of `snippet`, in code points."""
    search = question.search(visitor_of(request))
    hits = hits_of(search, paging.offset)
    page = list(islice(hits, paging.limit))
    has_more = next(hits, None) is not None
    listing = paging.around(request, page, paging.offset + len(page) + has_more)
    return Hits(**listing, hours_left_out=search.scope.hours_left_out)


@router.get("counts", response=Counts)
def count_hits(request: HttpRequest, question: Query[Question], limit: Query[CountLimit]) -> Counts:
    """The number of hits in each hour in scope, and those hours' tools, speakers and files.

    `heard` is the part of `count` that a person, or an agent outside the scope, said or did.
    """
    search = question.search(visitor_of(request))
    counts = search.counts(limit.enough_hours)
    runs = {each.where.run for each in search.scope.agent_hours}
    items = [
        HourCount(
            run=where.run,
            agent=where.agent,
            agent_title=where.title or where.agent,
            hour=where.hour,
            count=count.total(),
            heard=count[True],
        )
        for where, count in sorted(counts.items())
    ]
    labels = search.labels()
    return Counts(
        items=items,
        runs_left_out=len(runs - {where.run for where in counts}),
        next=None,
        tools=labels["call"],
        speakers=labels["chat"][:_MOST_CHOICES],
        files=labels["file"][:_MOST_CHOICES],
        hours_left_out=search.scope.hours_left_out,
    )


@router.get("moments", response=Listing[float])
def list_moments(request: HttpRequest, question: Query[Question]) -> Listing[float]:
    """The distinct moments of the first 10,000 hits, to mark on an hour's timeline."""
    matches = islice(question.search(visitor_of(request)).matches(), 10_000)
    return Listing(items=sorted({match.ms / 1000 for match in matches}), next=None)
