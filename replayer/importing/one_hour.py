"""Imports one hour: whole, or not at all."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error as DatabaseError
from django.db import close_old_connections
from msgspec import Struct

from replayer.analysis.events import DetectedEvents, detect_events
from replayer.formats.masking import Masker
from replayer.formats.recording.container import has_unfitting_wal
from replayer.formats.recording.model import Log
from replayer.formats.secrets import MASKING_VERSION
from replayer.formats.transcripts.entry_ids import with_ids_of
from replayer.formats.transcripts.model import Transcript
from replayer.importing import growth, parts, tokens
from replayer.importing.behaviour_notes import add_behaviour_notes
from replayer.importing.deletion_log import check_not_deleted
from replayer.importing.derived_data import derive_hour, save_with_files, stored_transcript
from replayer.importing.files import InputError, check_transcript_size
from replayer.importing.planning import Excerpt, PlannedHour
from replayer.importing.store import (
    store_agent,
    store_recording,
    store_transcript,
    store_unmasked_uuids,
)
from replayer.library.blobs import drop_unused_blobs
from replayer.library.locks import long_transaction
from replayer.library.models import Hour, Recording, Run, new_key
from replayer.library.queries import world

logger = logging.getLogger(__name__)

Status = Literal["imported", "extended", "corrected", "unchanged", "failed"]

_UNFITTING_WAL = (
    "its -wal file was copied at another moment, and was left out, so the last seconds may be "
    "missing. To add them, import both again once the world has stopped."
)


class Outcome(Struct):
    label: str
    status: Status
    url: str = ""
    error: str = ""
    warnings: list[str] = []
    masked: int = 0
    retryable: bool = False  # It failed through no fault of the files.


@dataclass(frozen=True)
class _Parts:
    """What the files hold. A file that is already stored is not read again."""

    recording: parts.RecordingPart | Recording | None
    transcript: parts.TranscriptPart | None
    workspace: parts.WorkspacePart | None
    detected: DetectedEvents | None  # Only for a recording that was just read.

    @property
    def warnings(self) -> list[str]:
        warnings = list(self.workspace.warnings) if self.workspace else []
        if isinstance(self.recording, parts.RecordingPart) and has_unfitting_wal(
            self.recording.path
        ):
            warnings.append(f"{self.recording.path}: {_UNFITTING_WAL}")
        if part := self.transcript:
            warnings += [f"{part.path}: {warning}" for warning in part.transcript.warnings]
        return warnings


def import_hour(
    planned: PlannedHour, before_commit: Callable[[Outcome], None] = lambda outcome: None
) -> Outcome:
    """`before_commit` runs inside the hour's transaction, and may abort it."""
    try:
        # Try once more if the run is deleted meanwhile, or gains more to mask.
        with suppress(ObjectDoesNotExist, tokens.ExposedTokenError):
            return _attempt(planned, before_commit)
        return _attempt(planned, before_commit)
    except InputError as error:
        return Outcome(planned.label, "failed", error=str(error))
    except MemoryError:
        cause = f"{planned.label}: there is not enough memory to import it"
        return Outcome(planned.label, "failed", error=cause, retryable=True)
    except Exception as error:
        if isinstance(error, DatabaseError):
            close_old_connections()  # The next hour may find the database back.
        else:
            logger.exception("Importing %s went wrong.", planned.label)
        cause = f"{planned.label}: could not be stored: {type(error).__name__}: {error}"
        return Outcome(planned.label, "failed", error=cause, retryable=True)


def _attempt(planned: PlannedHour, before_commit: Callable[[Outcome], None]) -> Outcome:
    masker = tokens.mask_new_tokens(planned.run, planned.tokens)
    read = _read(planned, masker)
    with long_transaction():
        hour, created = lock_hour(planned)
        hour.masking_version = MASKING_VERSION
        if planned.since_deletion is not None:
            check_not_deleted(planned.label, planned.since_deletion)
        _check_still_stored(hour, read, planned)
        outcome = Outcome(planned.label, "unchanged", planned.url)
        corrected = _is_corrected(hour, planned)
        if _merge(hour, read, planned, masker, replacing=corrected):
            outcome.status = "imported" if created else "corrected" if corrected else "extended"
            outcome.warnings, outcome.masked = read.warnings, masker.count
        added, warnings = add_behaviour_notes(hour, planned.recording)
        outcome.warnings = [*outcome.warnings, *warnings]
        if added and outcome.status == "unchanged":
            outcome.status = "extended"
        if planned.hub_hash:
            Hour.objects.filter(pk=hour.pk).update(hub_hash=planned.hub_hash)
        before_commit(outcome)
    return outcome


def _read(planned: PlannedHour, masker: Masker) -> _Parts:
    hour = Hour.objects.filter(
        agent__run__name=planned.run, agent__name=planned.agent, number=planned.number
    )
    known = hour.filter(live_until=None).values_list("workspace_digest", flat=True).first() or ""
    workspace = parts.workspace_part(planned.workspace, planned.history, masker, known)
    transcript = None
    if planned.transcripts:
        for excerpt in planned.transcripts:
            check_transcript_size(excerpt.path)
        digest = parts.transcript_digest(planned.transcripts)
        if not hour.filter(transcript__digest=digest).exists():
            transcript = parts.transcript_part(planned.transcripts, digest, masker)

    path = planned.recording
    digest = parts.digest_of([Excerpt(path)]) if path else planned.stored_recording
    stored = Recording.objects.filter(run__name=planned.run, digest=digest).first()
    recording = stored or (parts.recording_part(path, digest, masker) if path else None)
    detected = (
        detect_events(recording.tracks, recording.log)
        if isinstance(recording, parts.RecordingPart)
        else None
    )
    return _Parts(recording, transcript, workspace, detected)


def lock_hour(planned: PlannedHour) -> tuple[Hour, bool]:
    defaults = {"title": planned.title[:200], "owner_id": planned.owner}
    run, _ = Run.objects.get_or_create(name=planned.run, defaults=defaults)
    agent = store_agent(run, planned.agent, planned.agent_title)
    return Hour.objects.select_for_update(no_key=True).get_or_create(
        agent=agent, number=planned.number
    )


def _check_still_stored(hour: Hour, read: _Parts, planned: PlannedHour) -> None:
    """Raises ObjectDoesNotExist if a stored part, which was skipped, has been deleted since."""
    if isinstance(read.recording, Recording):
        read.recording.refresh_from_db(fields=["digest"])
    if planned.transcripts and not (read.transcript or hour.transcript_id):
        raise ObjectDoesNotExist("its transcript was deleted")
    if planned.history and not (read.workspace or hour.workspace_digest):
        raise ObjectDoesNotExist("its files were deleted")


def _is_corrected(hour: Hour, planned: PlannedHour) -> bool:
    """Whether the hour came from this same folder of the hub, whose files have changed since."""
    (folder, _, old), (same, _, new) = (each.hub_hash.rpartition(" ") for each in (hour, planned))
    return folder == same and old != new


def _merge(
    hour: Hour, read: _Parts, planned: PlannedHour, masker: Masker, *, replacing: bool
) -> bool:
    """Stores the parts that are new or have grown, and says whether any was."""
    run, old_recording, old_transcript = hour.agent.run, hour.recording_id, hour.transcript
    if finishing := growth.finishes_live_hour(hour, read.recording, read.transcript):
        hour.live_until, replacing, read = None, True, _with_other_sessions(hour, read)
    if replacing:
        read = _unset_replaced(hour, read)
    of_recording = growth.of_recording(hour, read.recording)
    of_transcript, merged = growth.merge_transcript(hour, read.transcript, joins=planned.joins)
    of_workspace = growth.of_workspace(hour, read.workspace, {of_recording, of_transcript})
    if read.workspace and of_workspace is growth.Growth.SAME:
        hour.workspace_digest = read.workspace.digest
        hour.save(update_fields=["workspace_digest"])
    if not (of_recording.adds or of_transcript.adds or of_workspace.adds):
        return False

    if read.recording and of_recording.adds:
        hour.recording = store_recording(run, read.recording)
        if finishing:
            _share_recording(hour, old_recording)
    if merged and of_transcript.adds:
        hour.transcript = store_transcript(run, merged)
        transcript: Transcript | None = merged.transcript
    else:
        transcript = stored_transcript(hour)
    hour.player = planned.player or hour.player
    detected = read.detected if of_recording.adds else None
    derive_hour(hour, transcript, detected or _detect_stored_events(hour))
    store_unmasked_uuids(hour, masker.kept_uuids)
    run = save_with_files(hour, transcript, read.workspace if of_workspace.adds else None)
    tokens.confirm_masked(run, planned.tokens, masker)

    if old_transcript and old_transcript != hour.transcript:
        old_transcript.delete()
    Recording.objects.filter(pk=old_recording or 0, hours=None).delete()
    if replacing:
        drop_unused_blobs(run)
    return True


def _with_other_sessions(hour: Hour, read: _Parts) -> _Parts:
    """Keeps the sessions that a watcher stored, and whose files have gone since."""
    if (part := read.transcript) and (stored := stored_transcript(hour)):
        whole = growth.with_other_sessions(stored, part)
        return replace(read, transcript=replace(part, transcript=whole))
    return read


def _share_recording(hour: Hour, old_recording: int | None) -> None:
    """Keeps a world's agents on one recording, even if the import ends before all are finished."""
    others = Hour.objects.filter(recording_id=old_recording or 0).exclude(pk=hour.pk)
    # A locked one is being finished by another process.
    free = list(
        others.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True)
    )
    Hour.objects.filter(pk__in=free).update(recording=hour.recording, revision=new_key())


def _unset_replaced(hour: Hour, read: _Parts) -> _Parts:
    """Unsets the parts that are being replaced. Entries that remain keep their ids."""
    if read.recording:
        hour.recording = None
    if read.workspace:
        hour.snapshot = hour.history = None
    if (part := read.transcript) and (stored := stored_transcript(hour)):
        hour.transcript = None
        return replace(
            read, transcript=replace(part, transcript=with_ids_of(stored, part.transcript))
        )
    return read


def _detect_stored_events(hour: Hour) -> DetectedEvents | None:
    """Analyses the stored recording. Also notes its UUIDs, as another hour may have stored it."""
    if hour.recording is None:
        return None
    masker = Masker(())
    tracks = parts.masked_tracks(world.tracks(hour.recording), masker)
    log = masker.record(hour.recording.log, Log)
    store_unmasked_uuids(hour, masker.kept_uuids)
    return detect_events(tracks, log)
