"""The routes under one hour."""

from django.http import HttpRequest
from ninja import Path

from replayer.accounts.visitors import visitor_of
from replayer.library import shapes
from replayer.library.models import Hour
from replayer.library.reading import catalogue
from replayer.library.reading.footage import WholeHour
from replayer.viewer.api.footage import FootageAddress, footage_router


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
