"""Masks and derives stored hours again, from nothing but the database."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet

from replayer.analysis.activity import movement
from replayer.analysis.events import Findings, survey
from replayer.formats.masking import Masker
from replayer.formats.recording.model import Log
from replayer.formats.secrets import MASKING_VERSION
from replayer.ingest import storing
from replayer.ingest.deriving import (
    ANALYSIS_VERSION,
    derive_summary,
    save_with_files,
    stored_transcript,
)
from replayer.ingest.parts import TranscriptPart, WorkspacePart, masked_tracks
from replayer.ingest.processes import process_pool, processes_for
from replayer.library.models import Hour, MaskingReview, Recording, Run
from replayer.library.packing import pack
from replayer.library.reading import workspace
from replayer.library.signals import masking_again
from replayer.tracks import codec
from replayer.tracks.tracks import Tracks, join

logger = logging.getLogger(__name__)


def reindex_hours(hours: Sequence[int]) -> Iterator[bool]:
    """Takes primary keys, and yields for each whether it went well. The log says why not."""
    if processes_for(len(hours)) < 2:
        yield from map(attempt_reindex, hours)
    else:
        with process_pool(len(hours)) as pool:
            try:
                yield from pool.map(attempt_reindex, hours)
            except BrokenProcessPool:
                logger.error("Reindexing was killed, perhaps for want of memory. Nothing is lost.")
    reopen_masked_runs()


def outdated_hours() -> list[int]:
    older = Hour.objects.filter(analysis_version__lt=ANALYSIS_VERSION)
    for run in closed_runs():
        older |= hours_to_mask(run)
    return list(older.values_list("pk", flat=True))


def closed_runs() -> QuerySet[Run]:
    return Run.objects.filter(masking_version__lt=MASKING_VERSION)


def hours_to_mask(run: Run) -> QuerySet[Hour]:
    """Those that were masked by older rules, or before the run's owner chose more text."""
    return Hour.objects.filter(agent__run=run).exclude(masking_edition=run.masker().edition)


def reopen_masked_runs() -> None:
    for pk in closed_runs().values_list("pk", flat=True):
        with transaction.atomic():
            for run in closed_runs().filter(pk=pk).select_for_update(no_key=True):
                if not hours_to_mask(run).exists():
                    run.masking_version = MASKING_VERSION
                    run.save(update_fields=["masking_version"])


def reindex(pk: int) -> None:
    """Does nothing if another process deletes the hour, or derives it again, in the meantime."""
    hours = Hour.objects.select_related("agent__run", "recording", "transcript")
    if (seen := hours.filter(pk=pk).first()) is None:
        return
    # The slow part comes before any lock is taken.
    run, recording, stored = seen.agent.run, seen.recording, seen.transcript
    masker = run.masker()
    seen.masking_edition = masker.edition
    findings, chunks = _read_again(recording, masker) if recording else (None, [])
    original = stored_transcript(seen)
    transcript = original and masker.transcript(original)

    with transaction.atomic():
        unchanged = Hour.objects.filter(pk=seen.pk, revision=seen.revision)
        if not unchanged.select_for_update(no_key=True):
            return
        # Only now, since whoever else masks this hour deletes its old blobs.
        files = _workspace_if_changed(seen, masker)
        masking_again.send(None, hour=seen, masker=masker)
        if stored and transcript and transcript != original:
            part = TranscriptPart(Path(), stored.digest, transcript)
            seen.transcript = storing.store_transcript(run, part)
        derive_summary(seen, transcript, findings)
        save_with_files(seen, transcript, files)
        if stored and stored != seen.transcript:
            stored.delete()
        if recording:
            recording.save(force_update=True)
            if chunks:
                recording.chunks.all().delete()
                storing.store_chunks(recording, chunks)
        if masker.count or seen.sightings.filter(digest__in=run.token_digests).exists():
            storing.drop_unused_blobs(run)
        MaskingReview.objects.filter(hour=seen).delete()
        seen.sightings.all().delete()
        storing.store_sightings(seen, masker.kept_uuids)


def attempt_reindex(pk: int) -> bool:
    try:
        reindex(pk)
    except Exception:
        hour = Hour.objects.filter(pk=pk).first()
        logger.exception("Reindexing %s went wrong, and it is as it was.", hour)
        return False
    return True


def _read_again(recording: Recording, masker: Masker) -> tuple[Findings, list[Tracks]]:
    """Sets the recording's fields. Returns its chunks too, if masking has changed any."""
    stored = recording.chunks.order_by("number").values_list("data", flat=True)
    before = [codec.decode(bytes(data)) for data in stored]
    chunks = [masked_tracks(chunk, masker) for chunk in before]
    changed = [chunk.looks for chunk in chunks] != [chunk.looks for chunk in before]
    tracks, log = join(chunks), masker.record(recording.log, Log)
    recording.world_name = log.world_name
    recording.packed_log, recording.packed_movement = pack(log), pack(movement(tracks))
    return survey(tracks, log), chunks if changed else []


def _workspace_if_changed(hour: Hour, masker: Masker) -> WorkspacePart | None:
    history = None if hour.history is None else workspace.history(hour)
    stored = WorkspacePart(Path(), workspace.snapshot(hour), history, [])
    masked = stored.masked(masker)
    return None if masked == stored else masked
