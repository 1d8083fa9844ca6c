"""Works out everything that follows from an hour's stored record."""

from collections.abc import Iterator

import numpy as np
from django.utils.text import slugify

from replayer.analysis.activity import Span, idle_spans
from replayer.analysis.alignment import WorldClock, align
from replayer.analysis.file_history import TimedEdit, file_versions
from replayer.analysis.stats import hour_stats
from replayer.formats.recording.model import Action, Log, Player
from replayer.formats.transcripts.model import Transcript
from replayer.ingest.storing import store_blobs
from replayer.library.models import FileVersion, Hour, new_key
from replayer.library.reading import workspace


def derive_summary(hour: Hour, transcript: Transcript | None) -> None:
    """Sets the hour's derived fields, and leaves saving to the caller."""
    log = hour.recording.log if hour.recording else None
    hour.duration = hour.recording.end if hour.recording else 0
    if transcript:
        clock = _world_clock(log, hour.duration) if log else None
        alignment = align(transcript.entries, transcript.started_at, clock)
        hour.origin, hour.alignment = alignment.origin, alignment.basis
        ends = (end for _, end in _entry_spans(hour, transcript, idle_too=True))
        hour.duration = max(hour.duration, max(ends, default=0))

    player = _player_of(hour, log) if log else None
    hour.player = player.id if player else ""
    actions, chat = (_actions_of(player, log), log.chat) if log else ([], [])
    hour.stats = hour_stats(transcript, len(actions), len(chat))

    busy = [(message.ms, message.ms) for message in chat]
    if hour.recording:
        movement = hour.recording.movement
        busy += movement.players + movement.objects
    if transcript:
        busy += [(start, start) for start, _ in _entry_spans(hour, transcript, idle_too=False)]
    hour.idle = idle_spans(busy, hour.duration)
    hour.revision = new_key()


def derive_file_versions(hour: Hour, transcript: Transcript | None) -> None:
    """The caller holds the run's lock, since this reads the hour before."""
    before = hour.agent.hours.filter(number=hour.number - 1, snapshot__isnull=False).first()
    edits = [
        TimedEdit(max((entry.call.ended_at or entry.at) - hour.origin, 0), number, edit)
        for number, entry in enumerate(transcript.entries if transcript else [])
        if entry.call
        for edit in entry.call.edits
    ]
    versions = file_versions(
        workspace.snapshot(before) if before else None,
        edits,
        None if hour.snapshot is None else workspace.snapshot(hour),
        hour.duration,
    )
    digests = store_blobs(hour.agent.run, (v.content for v in versions if v.content is not None))
    hour.file_versions.all().delete()
    FileVersion.objects.bulk_create(
        FileVersion(
            hour=hour,
            path=version.path,
            ms=version.ms,
            blob="" if version.content is None else digests[version.content],
            size=len(version.content or b""),
            origin=version.origin,
            entry=version.entry,
        )
        for version in versions
    )


def _world_clock(log: Log, end: int) -> WorldClock:
    first_reset = next((action.ms for action in log.actions if action.type == "Reset"), None)
    ticks, times = np.array(log.checkpoint_ticks), np.array(log.checkpoint_times)
    return WorldClock(log.created_at, ticks, times, end, first_reset)


def _entry_spans(hour: Hour, transcript: Transcript, *, idle_too: bool) -> Iterator[Span]:
    for entry in transcript.entries:
        idle = entry.response is not None and transcript.responses[entry.response].idle
        if idle_too or not (idle or entry.kind == "keep_going"):
            ended_at = entry.call.ended_at if entry.call else None
            yield entry.at - hour.origin, (ended_at or entry.at) - hour.origin


def _player_of(hour: Hour, log: Log) -> Player | None:
    """The player with the agent's name, or else the only one who did anything."""
    acting = {action.player for action in log.actions}
    named = [p for p in log.players if slugify(p.name, allow_unicode=True) == hour.agent.name]
    candidates = named or [p for p in log.players if p.id in acting] or log.players
    return candidates[0] if len({player.name for player in candidates}) == 1 else None


def _actions_of(player: Player | None, log: Log) -> list[Action]:
    """All but those of other players. One who joins again has a new id and the same name."""
    others = {other.id for other in log.players if player and other.name != player.name}
    return [action for action in log.actions if action.player not in others]
