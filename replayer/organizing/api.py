"""Moving and deleting one hour, or all of an agent's."""

from django.db import transaction
from django.http import HttpRequest
from ninja import Field, Path, Router, Schema, Status
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.importing.delete import Scope, delete_hours
from replayer.library.errors import NotFoundError
from replayer.library.schemas import HourItem
from replayer.organizing.contents import RunContents, contents_of
from replayer.organizing.move import LAST_HOUR, MoveError, move_hours, new_run
from replayer.replay.api import Address
from replayer.replay.api import router as hour_router
from replayer.replay.items import hour_item
from replayer.server.fields import Line

router = Router(tags=["runs"])


class AgentMove(Schema):
    run: Line = Field("", description="Another run of yours.")
    new_run: Line = Field("", description="The title of a run to make, in place of `run`.")
    agent: Line = Field("", description="An agent of that run, or a name for a new one.")


class HourMove(AgentMove):
    hour: int | None = Field(None, ge=1, le=LAST_HOUR)


class Moved(TypedDict):
    run: str
    hours: list[HourItem]


@router.get("{run}/contents", response=RunContents)
def get_contents(request: HttpRequest, run: str) -> RunContents:
    """The hours that the run's owner can move or delete, and the runs that they can go to."""
    return contents_of(visitor_of(request), run)


@router.patch("{run}/{agent}/hours", response=Moved)
def move_agent(request: HttpRequest, run: str, agent: str, to: AgentMove) -> Moved:
    """Moves all of an agent's hours, which keep their numbers. This also renames an agent."""
    return move(request, managed_hours(request, run, agent), to)


@router.delete("{run}/{agent}/hours", response={204: None})
def delete_agent(request: HttpRequest, run: str, agent: str) -> Status[None]:
    """Deletes an agent's hours, notes and clips, and its run if that has no other agent."""
    delete_hours(managed_hours(request, run, agent))
    return Status(204, None)


# Django gives a path to one router only, so these two join the one that reads an hour.
@hour_router.patch("", response=Moved)
def move_hour(request: HttpRequest, at: Path[Address], to: HourMove) -> Moved:
    """Moves the hour with its notes and clips. What is not given stays the same."""
    return move(request, managed_hours(request, at.run, at.agent, at.hour), to, to.hour)


@hour_router.delete("", response={204: None})
def delete_hour(request: HttpRequest, at: Path[Address]) -> Status[None]:
    """Deletes the hour, its notes and clips, and its agent or run if that has no other hour."""
    delete_hours(managed_hours(request, at.run, at.agent, at.hour))
    return Status(204, None)


def managed_hours(request: HttpRequest, run: str, agent: str, hour: int | None = None) -> Scope:
    scope = Scope(visitor_of(request).managed_run(run), agent, hour)
    if not scope.hours().exists():
        raise NotFoundError(f"There is no such {'agent' if hour is None else 'hour'}.")
    return scope


@transaction.atomic
def move(request: HttpRequest, source: Scope, to: AgentMove, number: int | None = None) -> Moved:
    if to.run and to.new_run:
        raise MoveError("Give either run or new_run.")
    run = visitor_of(request).managed_run(to.run) if to.run else source.run
    if to.new_run:
        run = new_run(to.new_run, source.run)
    target = move_hours(source, run, to.agent, number)
    return Moved(run=run.name, hours=[hour_item(hour) for hour in target.hours()])
