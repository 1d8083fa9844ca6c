"""Whose prices apply to a run."""

from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from replayer.analysis.cost import Prices
from replayer.library.access import Visitor
from replayer.library.models import Run
from replayer.measures.models import PriceList


def prices_by_run(visitor: Visitor, runs: Sequence[Run]) -> dict[Run, Prices]:
    """For each model, the visitor's own prices, or else those of the run's owner."""
    user = visitor.user.pk if visitor.user else None
    lists = PriceList.objects.filter(
        Q(owner__in=[user, *(run.owner_id for run in runs)]) | Q(owner=None)
    )
    by_owner: dict[int | None, Prices] = dict(lists.values_list("owner", "prices"))
    own = by_owner.get(user, {}) if user or not settings.REPLAYER_URL else {}
    return {run: by_owner.get(run.owner_id, {}) | own for run in runs}


def own_prices(visitor: Visitor) -> Prices:
    saved = PriceList.objects.filter(owner=visitor.user).first()
    return saved.prices if saved else {}


@transaction.atomic
def save_prices(visitor: Visitor, changed: Prices) -> None:
    """Replaces the prices of these models, and keeps those of others."""
    saved, _ = PriceList.objects.select_for_update().get_or_create(owner=visitor.user)
    saved.prices = {model: own for model, own in (saved.prices | changed).items() if own}
    saved.save()
