"""Tells an open page whether a watcher has changed what it shows."""

from datetime import timedelta

from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db.models import Count, Max, Q, Sum
from django.http import HttpRequest
from django.utils import timezone
from ninja import Router
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.library.models import Hour

router = Router(tags=["live"])

_BETWEEN_HOURS = timedelta(minutes=1)


class LiveEdition(TypedDict):
    edition: str
    """Changes when an hour turns live, ends, or has its events and figures worked out again."""
    live: bool
    """Whether an hour is being followed, or was a moment ago."""


@router.get("", response=LiveEdition)
def live_edition(request: HttpRequest, run: str = "") -> LiveEdition:
    """Of one run, or of all that you can see. It is cheap, so it can be asked often."""
    visitor, now = visitor_of(request), timezone.now()
    watched = Hour.objects.filter(grew_at__isnull=False)
    if run:
        watched = watched.filter(agent__run=visitor.run(run))
    found = watched.filter(agent__run__in=visitor.runs()).aggregate(
        editions=Sum("overview_edition", default=0),
        unfinished=Count("live_until"),
        followed=Count("live_until", filter=Q(live_until__gt=now)),
        latest=Max("grew_at"),
    )
    latest = found.pop("latest")
    # Pages say how long ago an unfinished hour grew, so they are outdated when those words are.
    since = naturaltime(latest) if found["unfinished"] else ""
    return LiveEdition(
        edition=" ".join(map(str, [*found.values(), since])).strip(),
        live=bool(found["followed"] or (latest and now - latest < _BETWEEN_HOURS)),
    )
