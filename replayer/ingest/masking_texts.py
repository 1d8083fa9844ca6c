"""Masks text that a run's owner has chosen. The run is closed until a worker has finished."""

import msgspec
from django.db import transaction

from replayer.formats.secrets.chosen import ChosenText
from replayer.ingest.processes import start_process
from replayer.ingest.reindexing import (
    attempt_reindex,
    closed_runs,
    hours_to_mask,
    reopen_masked_runs,
)
from replayer.library.models import Run


@transaction.atomic
def choose_text(run: Run, text: str) -> None:
    chosen = msgspec.json.decode(msgspec.json.encode(ChosenText.of(text)))
    for locked in Run.objects.filter(pk=run.pk).select_for_update(no_key=True):
        if chosen not in locked.chosen_texts:
            locked.chosen_texts.append(chosen)
            locked.masking_version = 0
            locked.save(update_fields=["chosen_texts", "masking_version"])


def start_masking(begun: set[tuple[int, int]]) -> None:
    """`begun` keeps a worker from starting twice for one text, even if an hour fails."""
    waiting = {(pk, len(texts)) for pk, texts in closed_runs().values_list("pk", "chosen_texts")}
    if waiting - begun:
        begun |= waiting
        start_process(f"{__name__}.mask_closed_runs")


def mask_closed_runs() -> None:
    failed: list[int] = []
    while waiting := [pk for run in closed_runs() for pk in _next_hour(run, failed)]:
        failed += [pk for pk in waiting if not attempt_reindex(pk)]
        reopen_masked_runs()
    reopen_masked_runs()


def _next_hour(run: Run, failed: list[int]) -> list[int]:
    """At random, so that several workers share the run instead of repeating each other."""
    hours = hours_to_mask(run).exclude(pk__in=failed).order_by("?")
    return list(hours.values_list("pk", flat=True)[:1])
