"""The routes under one hour."""

from django.http import HttpRequest
from ninja import Path, Status

from replayer.accounts.visitors import visitor_of
from replayer.ingest.deleting import delete_hours
from replayer.library import shapes
from replayer.library.models import Hour
from replayer.library.reading import catalogue
from replayer.library.reading.footage import WholeHour
from replayer.viewer.api.footage import FootageAddress, footage_router
from replayer.viewer.api.organizing import HourMove, Moved, managed_hours, move


class Address(FootageAddress):
    run: str
    agent: str
    hour: int

    def find(self, request: HttpRequest) -> Hour:
        return visitor_of(request).hour(self.run, self.agent, self.hour)

    def footage(self, request: HttpRequest) -> WholeHour:
        return WholeHour(self.find(request))


router = footage_router(Address, "hours")


@router.get("", response=shapes.HourItem)
def get_hour(request: HttpRequest, at: Path[Address]) -> shapes.HourItem:
    return catalogue.hour_item(at.find(request))


@router.patch("", response=Moved)
def move_hour(request: HttpRequest, at: Path[Address], to: HourMove) -> Moved:
    """Moves the hour with its clips. What is not given stays the same."""
    return move(request, managed_hours(request, at.run, at.agent, at.hour), to, to.hour)


@router.delete("", response={204: None})
def delete_hour(request: HttpRequest, at: Path[Address]) -> Status[None]:
    """Its clips go with it, and so does an agent or a run that has no other hour."""
    delete_hours(managed_hours(request, at.run, at.agent, at.hour))
    return Status(204, None)
