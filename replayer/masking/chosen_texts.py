"""Masks text that a run's owner has chosen. No hour is served again until it has been masked."""

import msgspec
from django.db import transaction

from replayer.formats.secrets.chosen_text import ChosenText
from replayer.importing.delete import lock_runs
from replayer.importing.updates import queue_updates
from replayer.library.models import Hour, Run, new_key
from replayer.masking.models import MaskingReview


@transaction.atomic
def choose_text(run: Run, text: str) -> None:
    chosen = msgspec.json.decode(msgspec.json.encode(ChosenText.of(text)))
    for locked in lock_runs([run]):
        if chosen not in locked.chosen_texts:
            locked.chosen_texts.append(chosen)
            locked.save(update_fields=["chosen_texts"])
            hours = Hour.objects.filter(agent__run=locked)
            MaskingReview.objects.filter(hour__in=hours).delete()
            # A new revision makes any masking that began without this text give up.
            hours.update(masking_version=0, revision=new_key())
    queue_updates()
