"""Remembers where moved hours were, so that old links can lead to them."""

from collections.abc import Iterable, Mapping

from replayer.importing.deletion_log import digest_of_label, with_enclosing
from replayer.importing.models import FormerAddress
from replayer.library.access import Visitor
from replayer.library.models import Hour


def remember(hours: Mapping[str, Hour]) -> None:
    """Records that each key, `RUN`, `RUN/AGENT` or `RUN/AGENT/HOUR`, has moved to its hour."""
    for label, hour in hours.items():
        FormerAddress.objects.update_or_create(pk=digest_of_label(label), defaults={"hour": hour})


def forget(labels: Iterable[str]) -> None:
    """Drops redirects from these addresses, so that a link never leads to an earlier occupant."""
    for label in labels:
        FormerAddress.objects.filter(pk__in=map(digest_of_label, with_enclosing(label))).delete()


def moved_from(label: str, visitor: Visitor) -> Hour | None:
    """The hour that moved from this address. For a run or an agent, one of its hours."""
    visible = Hour.objects.filter(agent__run__in=visitor.runs())
    return visible.filter(former_addresses=digest_of_label(label)).first()
