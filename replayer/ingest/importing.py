"""Imports one hour: whole, or not at all."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from django.db import transaction
from django.utils.text import slugify

from replayer.formats.layouts import FoundHour
from replayer.formats.masking import Masker
from replayer.formats.transcripts.model import Transcript
from replayer.ingest import growth, parts
from replayer.ingest.deriving import derive_file_versions, derive_summary
from replayer.ingest.errors import HourError
from replayer.ingest.storing import store_blobs, store_recording, store_transcript
from replayer.library.models import Agent, Hour, Recording, Run
from replayer.library.reading import transcript as stored_transcripts

Status = Literal["imported", "extended", "unchanged", "failed"]


@dataclass(frozen=True)
class Outcome:
    label: str
    status: Status
    url: str = ""
    error: str = ""
    warnings: list[str] = field(default_factory=list)
    masked: int = 0


@dataclass(frozen=True)
class _Parts:
    """What the files hold. A file that the hour already has is not read again, and is None."""

    recording: parts.RecordingPart | None
    transcript: parts.TranscriptPart | None
    workspace: parts.WorkspacePart | None

    @property
    def warnings(self) -> list[str]:
        warnings = []
        if part := self.transcript:
            warnings += [f"{part.path}: {warning}" for warning in part.transcript.warnings]
        if folder := self.workspace:
            warnings += [f"{folder.path / path}: left out: {why}" for path, why in folder.left_out]
        return warnings


def slug(name: str, fallback: str) -> str:
    return slugify(name.replace(".", "-"), allow_unicode=True)[:80] or fallback


def import_hour(found: FoundHour, token_digests: Collection[str]) -> Outcome:
    masker = Masker(token_digests)
    try:
        read = _read(found, masker)
        with transaction.atomic():
            hour, created = _claim(found, read)
            changed = _merge(hour, read, token_digests)
    except HourError as error:
        label = "/".join(filter(None, [slug(found.run, "run"), found.agent, str(found.number)]))
        return Outcome(label, "failed", error=str(error))
    if not changed:
        return Outcome(str(hour), "unchanged", hour.get_absolute_url())
    status: Status = "imported" if created else "extended"
    return Outcome(str(hour), status, hour.get_absolute_url(), "", read.warnings, masker.count)


def _read(found: FoundHour, masker: Masker) -> _Parts:
    if not (found.recording or found.transcript or found.workspace):
        raise HourError(f"{found.folder}: holds no recording.clawrec, session.jsonl or workspace")
    stored = Hour.objects.filter(
        agent__run__name=slug(found.run, "run"),
        agent__name=_agent_name(found, None),
        number=found.number,
    )
    known = stored.values_list("recording__digest", "transcript__digest").first() or ()
    recording = transcript = None
    if found.transcript and (digest := parts.file_digest(found.transcript)) not in known:
        transcript = parts.transcript_part(found.transcript, digest, masker)
    if found.recording and (digest := parts.file_digest(found.recording)) not in known:
        recording = parts.recording_part(found.recording, digest, masker)
    workspace = parts.workspace_part(found.workspace, masker) if found.workspace else None
    return _Parts(recording, transcript, workspace)


def _agent_name(found: FoundHour, read: _Parts | None) -> str:
    """Files that name no agent belong to the run's only one, or else to their only player."""
    if found.agent:
        return slug(found.agent, "agent")
    agents = Agent.objects.filter(run__name=slug(found.run, "run"))
    names = set(agents.values_list("name", flat=True))
    if len(names) != 1 and read and read.recording:
        names = {player.name for player in read.recording.log.players}
    return slug(names.pop(), "agent") if len(names) == 1 else "agent"


def _claim(found: FoundHour, read: _Parts) -> tuple[Hour, bool]:
    """Finds or makes the hour's row, and holds it against other imports."""
    defaults = {"title": Masker(()).text(found.run)[:200]}
    run, _ = Run.objects.get_or_create(name=slug(found.run, "run"), defaults=defaults)
    agent, _ = run.agents.get_or_create(name=_agent_name(found, read))
    return Hour.objects.select_for_update().get_or_create(agent=agent, number=found.number)


def _merge(hour: Hour, read: _Parts, token_digests: Collection[str]) -> bool:
    """Stores the parts that are new or have grown, and says whether any was."""
    of_recording = growth.of_recording(hour, read.recording)
    of_transcript = growth.of_transcript(hour, read.transcript)
    of_workspace = growth.of_workspace(hour, read.workspace, {of_recording, of_transcript})
    if not (of_recording.adds or of_transcript.adds or of_workspace.adds):
        return False

    run, old_recording, old_transcript = hour.agent.run, hour.recording_id, hour.transcript
    if read.recording and of_recording.adds:
        hour.recording = store_recording(run, read.recording)
    if read.transcript and of_transcript.adds:
        hour.transcript = store_transcript(run, read.transcript)
        transcript: Transcript | None = read.transcript.transcript
    else:
        transcript = _stored_transcript(hour)
    derive_summary(hour, transcript)

    # Hours are stored side by side up to here. What follows is shared with their neighbours.
    run = Run.objects.select_for_update(no_key=True).get(pk=run.pk)
    run.token_digests = sorted({*run.token_digests, *token_digests})
    run.save(update_fields=["token_digests"])
    if read.workspace and of_workspace.adds:
        digests = store_blobs(run, read.workspace.files.values())
        hour.snapshot = {path: digests[content] for path, content in read.workspace.files.items()}
    hour.save()
    derive_file_versions(hour, transcript)
    if of_workspace.adds and (after := hour.agent.hours.filter(number=hour.number + 1).first()):
        derive_file_versions(after, _stored_transcript(after))

    if old_transcript and old_transcript != hour.transcript:
        old_transcript.delete()
    Recording.objects.filter(pk=old_recording or 0, hours=None).delete()
    return True


def _stored_transcript(hour: Hour) -> Transcript | None:
    return stored_transcripts.whole(hour.transcript) if hour.transcript else None
