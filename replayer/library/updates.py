"""Keeps readers from hours that newer rules, or their owner's choices, would mask further.

A worker updates outdated hours in the background. A reader who needs a few of them does it at once.
"""

from django.db.models import Q, QuerySet
from django.dispatch import Signal

from replayer.formats.secrets import MASKING_VERSION
from replayer.library.errors import UpdatingError
from replayer.library.models import Hour
from replayer.library.stages import STAGE_VERSIONS

MOST_ON_DEMAND = 30

UNMASKED = Q(masking_version__lt=MASKING_VERSION)
OUTDATED = UNMASKED | ~Q(stage_versions=STAGE_VERSIONS)

update_wanted = Signal()
"""Sent with the `pk` of an hour. `importing`, which this package cannot import, updates it."""

masking_again = Signal()
"""Sent with a stored `hour` and its `masker`, in the transaction that replaces its files."""

hours_leaving = Signal()
"""Sent with a `run`, in the transaction that deletes or moves some or all of its hours."""

hours_deleted = Signal()
"""Sent with a `run` and its `hours`, just before they are deleted."""


def update_if_few(hours: QuerySet[Hour]) -> None:
    outdated = hours.filter(OUTDATED).order_by("agent", "number").values_list("pk", flat=True)
    if len(few := outdated[: MOST_ON_DEMAND + 1]) <= MOST_ON_DEMAND:
        for pk in few:
            update_wanted.send(None, pk=pk)


def require_masked(hours: QuerySet[Hour]) -> None:
    update_if_few(hours)
    if hours.filter(UNMASKED).exists():
        raise UpdatingError


def updated(hour: Hour) -> Hour:
    if not hour.is_outdated:
        return hour
    require_masked(same := Hour.objects.filter(pk=hour.pk))
    return same.get()


def unmasked_hours() -> QuerySet[Hour]:
    return Hour.objects.filter(UNMASKED)
