"""Saving, renaming and deleting measures, and reading their figures."""

from typing import Annotated

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.analysis.measures import Combination
from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.library.hour_range import hour_range
from replayer.measures.facts import facts_of
from replayer.measures.models import SavedMeasure
from replayer.runs.figures import Breakdown, breakdowns
from replayer.runs.saved_measures import MeasureError, saved_by, values_by_hour, work_out
from replayer.search.saved import check_search
from replayer.server.fields import Line
from replayer.server.paging import Listing

MOST_MEASURES = 50

Definition = Annotated[str, Field(max_length=20_000, pattern=r"^[^\x00]*$")]

router = Router(tags=["measures"])


class MeasureName(Schema):
    name: Line


class NewMeasure(MeasureName):
    search: Definition = Field("", description="A search page's query string, such as `q=tower`.")
    query: Definition = Field("", description="SQL with the columns `agent`, `hour` and `column`.")
    column: Definition = ""
    combination: Combination = Field("Total", description="`Overall` is the mean of the hours.")
    run: str = Field("", description="The run to try a query on. By default, the newest.")


class SavedMeasureItem(TypedDict):
    id: int
    key: str
    """For `measure=` in a run page's address."""
    name: str
    kind: str
    """`search` or `query`."""
    definition: str
    url: str
    """The page of its search or query."""


def saved_items(visitor: Visitor) -> list[SavedMeasureItem]:
    return list(map(_item, saved_by(visitor)))


@router.get("", response=Listing[SavedMeasureItem])
def list_measures(request: HttpRequest) -> Listing[SavedMeasureItem]:
    return Listing(items=saved_items(visitor_of(request)), next=None)


@router.post("", response={201: SavedMeasureItem})
def save_measure(request: HttpRequest, new: NewMeasure) -> Status[SavedMeasureItem]:
    """Takes either `search`, or `query` and `column`."""
    visitor = visitor_of(request)
    if not visitor.may_upload:
        raise PermissionDenied("Sign in to save a measure.")
    if bool(new.search) == bool(new.query) or bool(new.query) != bool(new.column):
        raise MeasureError("Give either a search, or a query and its column.")
    if saved_by(visitor).count() >= MOST_MEASURES:
        raise MeasureError(f"You have {MOST_MEASURES} measures, the limit. Delete one first.")
    saved = SavedMeasure(owner=visitor.user, **new.model_dump(exclude={"run"}))
    _check_name(visitor, saved)
    if saved.search:
        check_search(saved.search)
    elif run := visitor.run(new.run) if new.run else visitor.runs().order_by("pk").last():
        values_by_hour(visitor, saved, run)
    saved.save()
    return Status(201, _item(saved))


@router.patch("{int:measure}", response=SavedMeasureItem)
def rename_measure(request: HttpRequest, measure: int, change: MeasureName) -> SavedMeasureItem:
    visitor = visitor_of(request)
    saved = _find(visitor, measure)
    saved.name = change.name
    _check_name(visitor, saved)
    saved.save(update_fields=["name"])
    return _item(saved)


@router.delete("{int:measure}", response={204: None})
def delete_measure(request: HttpRequest, measure: int) -> Status[None]:
    _find(visitor_of(request), measure).delete()
    return Status(204, None)


@router.get("{int:measure}/figures", response=Breakdown)
def read_measure(request: HttpRequest, measure: int, run: str, hours: str = "") -> Breakdown:
    """As one of the `measures` of the run's `figures`, or 400 with the cause."""
    visitor = visitor_of(request)
    saved, found = _find(visitor, measure), visitor.run(run)
    facts = facts_of(visitor, found, hour_range(hours))
    return breakdowns([work_out(visitor, saved, [found])], facts)[0]


def _find(visitor: Visitor, pk: int) -> SavedMeasure:
    if saved := saved_by(visitor).filter(pk=pk).first():
        return saved
    raise NotFoundError("There is no such measure.")


def _check_name(visitor: Visitor, saved: SavedMeasure) -> None:
    if not saved.name:
        raise MeasureError("Give the measure a name.")
    if saved_by(visitor).filter(name=saved.name).exclude(pk=saved.pk).exists():
        raise MeasureError(f"You already have a measure named “{saved.name}”.")


def _item(saved: SavedMeasure) -> SavedMeasureItem:
    return SavedMeasureItem(
        id=saved.pk,
        key=saved.key,
        name=saved.name,
        kind="query" if saved.query else "search",
        definition=saved.definition,
        url=saved.get_absolute_url(),
    )
