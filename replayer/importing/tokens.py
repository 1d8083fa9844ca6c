"""Keeps a run's session tokens masked in all of its hours, in whatever order they come.

A token is a UUID, and may be stored long before a file shows what it is. So each hour notes the
UUIDs that it holds, and is masked again when one of them proves to be a token.
"""

from collections.abc import Set

from django.db import transaction
from django.db.models import Q, QuerySet

from replayer.formats.masking import Masker
from replayer.importing.reindex import reindex
from replayer.library.locks import lock_run
from replayer.library.models import Hour, Run
from replayer.library.updates import UNMASKED


class ExposedTokenError(Exception):
    """A token or a chosen text became known during the import, and is not masked everywhere."""


def mask_new_tokens(run_name: str, digests: frozenset[str]) -> Masker:
    """Masks these tokens in what a run has stored, and returns a masker of all that it knows."""
    if (run := Run.objects.filter(name=run_name).first()) is None:
        return Masker(digests)
    if not digests.issubset(run.token_digests):
        with transaction.atomic():
            run = lock_run(run.pk)
            _add(run, digests)
    # Queried again each time, since another process may be reindexing the same hours.
    while pk := _exposed_hours(run).values_list("pk", flat=True).first():
        reindex(pk)
        run.refresh_from_db()
    return run.masker()


def confirm_masked(locked: Run, digests: Set[str], masker: Masker) -> None:
    """Raises if anything is left to mask. Also stores the tokens, in case the run is new."""
    _add(locked, digests)
    if locked.masker().chosen != masker.chosen or _exposed_hours(locked).exists():
        raise ExposedTokenError("more secrets to mask kept turning up during the import")


def _add(locked: Run, digests: Set[str]) -> None:
    if not digests <= set(locked.token_digests):
        locked.token_digests = sorted({*locked.token_digests, *digests})
        locked.save(update_fields=["token_digests"])


def _exposed_hours(run: Run) -> QuerySet[Hour]:
    hours = Hour.objects.filter(agent__run=run, unmasked_uuids__digest__in=run.token_digests)
    exposed = Hour.objects.filter(Q(pk__in=hours) | Q(UNMASKED, agent__run=run))
    return exposed.order_by("agent", "number")
