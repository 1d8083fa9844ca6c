"""Derives stored hours again, from nothing but the database."""

import logging
from collections.abc import Iterator, Sequence

from django.db import transaction

from replayer.analysis.activity import movement
from replayer.analysis.events import survey
from replayer.ingest.deriving import ANALYSIS_VERSION, derive_file_versions, derive_summary
from replayer.ingest.processes import pool_for
from replayer.library.models import Hour, Run
from replayer.library.packing import pack
from replayer.library.reading import transcript as stored_transcripts
from replayer.library.reading import world

logger = logging.getLogger(__name__)


def reindex_hours(hours: Sequence[int]) -> Iterator[bool]:
    """Takes primary keys, and yields for each whether it went well. The log says why not."""
    if (pool := pool_for(len(hours))) is None:
        yield from map(_attempt, hours)
        return
    with pool:
        yield from pool.map(_attempt, hours)


def outdated_hours() -> list[int]:
    older = Hour.objects.filter(analysis_version__lt=ANALYSIS_VERSION)
    return list(older.values_list("pk", flat=True))


def _attempt(pk: int) -> bool:
    hour = Hour.objects.select_related("agent__run", "recording").filter(pk=pk).first()
    try:
        if hour:
            _reindex(hour)
    except Exception:
        logger.exception("Reindexing %s went wrong, and it is as it was.", hour)
        return False
    return True


def _reindex(seen: Hour) -> None:
    # The slow part comes before any lock is taken.
    findings = None
    if recording := seen.recording:
        tracks = world.tracks(recording)
        findings = survey(tracks, recording.log)
        recording.packed_movement = pack(movement(tracks))
    transcript = stored_transcripts.whole(seen.transcript) if seen.transcript else None

    with transaction.atomic():
        # An hour that was deleted or derived again in the meantime needs nothing more.
        unchanged = Hour.objects.filter(pk=seen.pk, revision=seen.revision)
        if not unchanged.select_for_update(no_key=True):
            return
        derive_summary(seen, transcript, findings)
        Run.objects.select_for_update(no_key=True).get(pk=seen.agent.run_id)
        if recording:
            recording.save(update_fields=["packed_movement"])
        seen.save()
        derive_file_versions(seen, transcript)
