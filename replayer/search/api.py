from itertools import islice

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.search.hits import Hit, hit_of
from replayer.search.passages import HitKind
from replayer.search.query import Search
from replayer.server.paging import Listing, Paging

MAX_QUERY_LENGTH = 1000
HITS_PER_PAGE, MAX_HITS_PER_PAGE = 50, 1000

router = Router(tags=["search"])


class Question(Schema):
    q: str = Field(
        "", max_length=MAX_QUERY_LENGTH, description="A substring, in any case and spacing."
    )
    run: str = ""
    agent: str = ""
    hour: int | None = Field(None, ge=0, le=2**30)
    kind: HitKind | None = None
    tool: str = Field("", description="Only this tool's calls and results. With no `q`, its calls.")
    heard: bool | None = Field(None, description="Only chat that others spoke, or all but that.")

    def search(self, request: HttpRequest) -> Search:
        scope = self.run, self.agent, self.hour
        return Search(visitor_of(request), self.q, *scope, self.kind, self.tool, self.heard)


class ShortPages(Paging):
    limit: int = Field(HITS_PER_PAGE, ge=1, le=MAX_HITS_PER_PAGE)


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
    tools: list[str]


@router.get("", response=Hits)
def list_hits(request: HttpRequest, question: Query[Question], paging: Query[ShortPages]) -> Hits:
    """By run, hour and moment. `highlights` are ranges of `snippet`, in code points."""
    search = question.search(request)
    matches = islice(search.matches(), paging.offset, None)
    page = [hit_of(match, question.q) for match in islice(matches, paging.limit)]
    has_more = next(matches, None) is not None
    listing = paging.around(request, page, paging.offset + len(page) + has_more)
    return Hits(**listing, hours_left_out=search.hours_left_out)


@router.get("counts", response=Counts)
def count_hits(request: HttpRequest, question: Query[Question]) -> Counts:
    """The number of hits in each hour in scope, and the tools that those hours used.

    `heard` is the part of `count` that is chat by a person, or by an agent outside the scope.
    """
    search = question.search(request)
    items = [
        HourCount(
            run=where.run,
            agent=where.agent,
            agent_title=where.title or where.agent,
            hour=where.hour,
            count=count.total(),
            heard=count[True],
        )
        for where, count in sorted(search.counts().items())
    ]
    return Counts(
        items=items, next=None, tools=search.tools(), hours_left_out=search.hours_left_out
    )


@router.get("moments", response=Listing[float])
def list_moments(request: HttpRequest, question: Query[Question]) -> Listing[float]:
    """The distinct moments of the first 10,000 hits, to mark on an hour's timeline."""
    matches = islice(question.search(request).matches(), 10_000)
    return Listing(items=sorted({match.ms / 1000 for match in matches}), next=None)
