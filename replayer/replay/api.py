"""The routes under one hour."""

from django.http import HttpRequest
from ninja import Path

from replayer.accounts.visitors import visitor_of
from replayer.library import schemas
from replayer.library.models import Hour
from replayer.replay import items
from replayer.replay.data import HourData
from replayer.replay.routes import ReplayAddress, replay_router


class Address(ReplayAddress):
    run: str
    agent: str
    hour: int

    def find(self, request: HttpRequest) -> Hour:
        return visitor_of(request).hour(self.run, self.agent, self.hour)

    def replay_data(self, request: HttpRequest) -> HourData:
        return HourData(self.find(request))


router = replay_router(Address, "hours")


@router.get("", response=schemas.HourItem)
def get_hour(request: HttpRequest, at: Path[Address]) -> schemas.HourItem:
    return items.hour_item(at.find(request))
