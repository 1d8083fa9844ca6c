"""Masks and derives stored hours again, from nothing but the database."""

import logging
from collections.abc import Iterator, Sequence, Set
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path

from replayer.analysis.activity import movement
from replayer.analysis.events import DetectedEvents, detect_events
from replayer.formats.masking import Masker
from replayer.formats.recording.model import Log
from replayer.formats.secrets import MASKING_VERSION
from replayer.importing import store
from replayer.importing.derived_data import derive_hour, save_with_files, stored_transcript
from replayer.importing.parts import TranscriptPart, WorkspacePart, masked_tracks, stored_workspace
from replayer.jobs import queue
from replayer.jobs.models import Job
from replayer.jobs.processes import process_pool, processes_for
from replayer.library.blobs import drop_unused_blobs
from replayer.library.locks import long_transaction
from replayer.library.models import Hour, Recording
from replayer.library.packed_json import pack
from replayer.library.queries import world
from replayer.library.stages import outdated_stages
from replayer.library.updates import OUTDATED, masking_again
from replayer.tracks import codec
from replayer.tracks.tracks import join

logger = logging.getLogger(__name__)


def reindex_hours(hours: Sequence[int], *, only_outdated: bool = False) -> Iterator[bool]:
    """Takes primary keys, and yields for each whether it went well. The log says why not."""
    attempt = partial(attempt_reindex, only_outdated=only_outdated)
    if processes_for(len(hours)) < 2:
        yield from map(attempt, hours)
    else:
        with process_pool(len(hours)) as pool:
            try:
                yield from pool.map(attempt, hours)
            except BrokenProcessPool:
                logger.error("Reindexing was killed, perhaps for want of memory. Nothing is lost.")


def update_hour(job: Job) -> None:
    # Checked again each time, since `reindex` does nothing if the hour changes meanwhile.
    while Hour.objects.filter(OUTDATED, pk=int(job.subject)).exists():
        reindex(int(job.subject), only_outdated=True)
    queue.remove(job)


def reindex(pk: int, *, only_outdated: bool = False) -> None:
    """Does nothing if another process deletes the hour, or derives it again, in the meantime."""
    hours = Hour.objects.select_related("agent__run", "recording", "transcript")
    if (seen := hours.filter(pk=pk).first()) is None:
        return
    if only_outdated and seen.is_masked:
        _derive_stages(seen, outdated_stages(seen.stage_versions))
    else:
        _mask_and_derive(seen)


def _derive_stages(seen: Hour, stages: Set[str]) -> None:
    # The slow part comes before any lock is taken.
    recording, transcript, detected = seen.recording, stored_transcript(seen), None
    if recording and "events" in stages:
        tracks = world.tracks(recording)
        recording.packed_movement = pack(movement(tracks))
        detected = detect_events(tracks, recording.log)
    with long_transaction():
        if _lock_if_unchanged(seen):
            derive_hour(seen, transcript, detected, stages)
            save_with_files(seen, transcript, None, stages)
            if recording and detected:
                recording.save(update_fields=["packed_movement"])


def _mask_and_derive(seen: Hour) -> None:
    run, recording, stored = seen.agent.run, seen.recording, seen.transcript
    masker, seen.masking_version = run.masker(), MASKING_VERSION
    detected, chunks = _read_again(recording, masker) if recording else (None, [])
    original = stored_transcript(seen)
    transcript = original and masker.transcript(original)

    with long_transaction():
        if not _lock_if_unchanged(seen):
            return
        # Done under the lock, since another process that masks this hour deletes its old blobs.
        files = _workspace_if_changed(seen, masker)
        masking_again.send(None, hour=seen, masker=masker)
        if stored and transcript and transcript != original:
            part = TranscriptPart(Path(), stored.digest, transcript)
            seen.transcript = store.store_transcript(run, part)
        derive_hour(seen, transcript, detected)
        save_with_files(seen, transcript, files)
        if stored and stored != seen.transcript:
            stored.delete()
        if recording:
            recording.save(force_update=True)
            if chunks:
                recording.chunks.all().delete()
                store.store_chunks(recording, chunks)
        if masker.count or seen.unmasked_uuids.filter(digest__in=run.token_digests).exists():
            drop_unused_blobs(run)
        seen.unmasked_uuids.all().delete()
        store.store_unmasked_uuids(seen, masker.kept_uuids)


def attempt_reindex(pk: int, *, only_outdated: bool) -> bool:
    try:
        reindex(pk, only_outdated=only_outdated)
    except Exception:
        hour = Hour.objects.filter(pk=pk).first()
        logger.exception("Reindexing %s failed. The hour is unchanged.", hour)
        return False
    return True


def _lock_if_unchanged(seen: Hour) -> bool:
    unchanged = Hour.objects.filter(pk=seen.pk, revision=seen.revision)
    return bool(unchanged.select_for_update(no_key=True).values_list("pk"))


def _read_again(recording: Recording, masker: Masker) -> tuple[DetectedEvents, list[bytes]]:
    """Masks and analyses a recording, and sets its fields. Also returns any changed chunks."""
    stored = recording.chunks.order_by("number").values_list("data", flat=True)
    before = [codec.decode(bytes(data)) for data in stored]
    chunks = [masked_tracks(chunk, masker) for chunk in before]
    changed = [chunk.looks for chunk in chunks] != [chunk.looks for chunk in before]
    tracks, log = join(chunks), masker.record(recording.log, Log)
    recording.world_name = log.world_name
    recording.packed_log, recording.packed_movement = pack(log), pack(movement(tracks))
    return detect_events(tracks, log), list(map(codec.encode, chunks)) if changed else []


def _workspace_if_changed(hour: Hour, masker: Masker) -> WorkspacePart | None:
    stored = stored_workspace(hour)
    masked = stored.masked(masker)
    return None if masked == stored else masked
