"""Runs as the library shows them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from heapq import nlargest
from typing import Any

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from replayer.analysis.explanation.schemas import Arrangement
from replayer.library.models import Hour, Run
from replayer.library.updates import UNMASKED
from replayer.replay.growth import QUIET_SECONDS

_MOST_PICTURES = 4
_HOUR_FIELDS = "number", "duration", "recording", "revision", "live_until", "grew_at"


@dataclass(frozen=True)
class Picture:
    agent: str  # Blank on a shared island, where the build may be anyone's.
    hour: int
    url: str
    image: str
    arrangement: Arrangement


@dataclass(frozen=True)
class LiveHour:
    """The latest hour that a watcher has begun and not finished."""

    hour: int
    followed: bool
    grew_at: datetime

    @property
    def is_growing(self) -> bool:
        return self.followed and (timezone.now() - self.grew_at).total_seconds() < QUIET_SECONDS


@dataclass(frozen=True)
class RunCard:
    run: Run
    agents: int
    hours: int  # Hours with the same number count once.
    duration: int  # A shared island's time counts once.
    programs: list[str]
    models: list[str]
    start_url: str  # The live edge, while the run is followed.
    live: LiveHour | None
    cover: str  # The address of a picture, or blank if no hour has a recording.
    pictures: list[Picture]  # The largest arrangements, each from a different recording.


def run_card(run: Run) -> RunCard | None:
    return next(iter(run_cards([run])), None)


def run_cards(runs: Sequence[Run]) -> list[RunCard]:
    """A card for each run that has hours, in one query."""
    rows = (
        Hour.objects.filter(agent__run__in=runs)
        .order_by("number", "agent__name")
        .annotate(waits=UNMASKED)
        .values(*_HOUR_FIELDS, "waits", "agent__run", "agent__name", "agent__title")
        .annotate(
            program=F("transcript__program"),
            models=F("transcript__model_names"),
            picture=F("explanation__summary__picture"),
        )
    )
    hours = defaultdict(list)
    for row in rows:
        # An hour that waits to be masked again shows none of its text.
        hidden = {"models": None, "picture": None} if row["waits"] else {}
        hours[row["agent__run"]].append({**row, **hidden})
    return [_card(run, hours[run.pk]) for run in runs if run.pk in hours]


def _card(run: Run, hours: Sequence[Any]) -> RunCard:
    def url(hour: Any) -> str:
        return reverse("replay", args=[run.name, hour["agent__name"], hour["number"]])

    def image(hour: Any) -> str:
        place = run.name, hour["agent__name"], hour["number"]
        return reverse("hour_picture", args=place, query={"v": hour["revision"]})

    # An hour without a recording shares its time with no other.
    islands = defaultdict(list)
    for hour in hours:
        islands[hour["recording"] or (hour["agent__name"], hour["number"])].append(hour)

    def picture(hour: Any) -> Picture:
        is_alone = len(islands[hour["recording"]]) == 1
        agent = (hour["agent__title"] or hour["agent__name"]) if is_alone else ""
        return Picture(agent, hour["number"], url(hour), image(hour), hour["picture"])

    pictured = [first for first, *_ in reversed(islands.values()) if first["picture"]]
    largest = nlargest(_MOST_PICTURES, pictured, lambda hour: len(hour["picture"]["entities"]))
    covers = largest or [hour for hour in hours if hour["recording"] and not hour["waits"]]
    now = timezone.now()
    unfinished = [hour for hour in hours if hour["live_until"]]
    latest = max(unfinished, key=lambda h: (h["live_until"] > now, h["number"]), default=None)
    live = None
    if latest:
        grew_at = max(hour["grew_at"] or run.created_at for hour in unfinished)
        live = LiveHour(latest["number"], latest["live_until"] > now, grew_at)
    return RunCard(
        run=run,
        agents=len({hour["agent__name"] for hour in hours}),
        hours=len({hour["number"] for hour in hours}),
        duration=sum(max(hour["duration"] for hour in own) for own in islands.values()),
        programs=sorted({hour["program"] for hour in hours if hour["program"]}),
        models=sorted({model for hour in hours for model in hour["models"] or []}),
        start_url=f"{url(latest)}?t=live" if live and live.followed else url(hours[0]),
        live=live,
        cover=image(covers[0]) if covers else "",
        pictures=list(map(picture, largest)),
    )
