"""Works out everything that follows from an hour's stored record."""

from collections.abc import Iterator, Sequence

from django.utils.text import slugify

from replayer.analysis.activity import Span, idle_spans
from replayer.analysis.alignment import Alignment, align
from replayer.analysis.clock import Clock
from replayer.analysis.events import Findings
from replayer.analysis.explanation import Witness, explain
from replayer.analysis.explanation.landmarks import observed_names
from replayer.analysis.file_history import TimedEdit, file_versions
from replayer.analysis.recorded_history import recorded_versions
from replayer.analysis.stats import hour_stats
from replayer.analysis.tallies import file_changes, memory_size, tally
from replayer.formats.recording.model import Action, Log, Player
from replayer.formats.recording.outline import outline_of
from replayer.formats.transcripts.model import Entry, Transcript, identified
from replayer.ingest.parts import WorkspacePart
from replayer.ingest.planning.plan import slug
from replayer.ingest.storing import store_blobs, store_workspace
from replayer.library.models import Explanation, FileVersion, Hour, Run, new_key
from replayer.library.packing import pack
from replayer.library.reading import transcript as transcripts
from replayer.library.reading import workspace
from replayer.search.blame import store_written_lines
from replayer.search.indexing import index_conversation, index_files

ANALYSIS_VERSION = 3
"""Raise it when masking or anything here would come out differently, to reindex older hours."""


def derive_summary(hour: Hour, transcript: Transcript | None, findings: Findings | None) -> None:
    """Stores the hour's explanation and sets its derived fields, which the caller saves."""
    log = findings.log if findings else None
    player = _player_of(hour, log) if log else None
    hour.player, hour.player_name = (player.id, player.name) if player else ("", "")
    hour.duration = hour.recording.end if hour.recording else 0
    alignment = _set_clock(hour, transcript, log, player)
    if transcript:
        ends = (end for _, end in _entry_spans(hour, transcript, idle_too=True))
        hour.duration = max(hour.duration, max(ends, default=0))

    actions, chat = (_actions_of(player, log), log.chat) if log else ([], [])
    hour.stats = hour_stats(transcript, len(actions), len(chat))
    hour.messages_sent = sum(message.name == player.name for message in chat) if player else 0

    busy = [(message.ms, message.ms) for message in chat]
    if hour.recording:
        movement = hour.recording.movement
        busy += movement.players + movement.objects
    if transcript:
        busy += [(start, start) for start, _ in _entry_spans(hour, transcript, idle_too=False)]
    hour.idle = idle_spans(busy, hour.duration)
    hour.tally = tally(transcript, hour.idle)
    hour.revision, hour.analysis_version = new_key(), ANALYSIS_VERSION
    if findings:
        _store_explanation(hour, findings, _witness(transcript, alignment, player, findings.log))
    index_conversation(hour, transcript)


def save_with_files(hour: Hour, transcript: Transcript | None, new: WorkspacePart | None) -> Run:
    """Saves a locked hour, with any new workspace. Returns its run, which is then locked too.

    Hours are stored side by side up to here, but their files are shared with their neighbours.
    Everyone locks hours in rising order, and then their run.
    """
    following = hour.agent.hours.filter(number=hour.number + 1, history__isnull=True)
    following.select_for_update(no_key=True).exists()
    run = Run.objects.select_for_update(no_key=True).get(pk=hour.agent.run_id)
    if new:
        store_workspace(hour, new)
    hour.save()
    if slug(hour.player_name, "") == hour.agent.name:
        run.agents.filter(pk=hour.agent_id, title="").update(title=hour.player_name[:100])
    _derive_file_versions(hour, transcript)
    if new and (after := following.first()):
        _derive_file_versions(after, stored_transcript(after))
    return run


def stored_transcript(hour: Hour) -> Transcript | None:
    return transcripts.whole(hour.transcript) if hour.transcript else None


def _derive_file_versions(hour: Hour, transcript: Transcript | None) -> None:
    entries = transcript.entries if transcript else []
    end = None if hour.snapshot is None else workspace.snapshot(hour)
    if hour.history is None:
        before = hour.agent.hours.filter(number=hour.number - 1, snapshot__isnull=False).first()
        start = workspace.snapshot(before) if before else None
        versions = file_versions(start, _edits(entries, hour.clock), end, hour.duration)
    else:
        changes = workspace.history(hour)
        versions = recorded_versions(changes, entries, hour.clock, end, hour.duration)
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
    is_known = hour.snapshot is not None or hour.history is not None
    hour.memory_size = memory_size(versions) if is_known else None
    hour.file_changes = file_changes(versions)
    hour.save(update_fields=["memory_size", "file_changes"])
    index_files(hour, versions)
    store_written_lines(hour, versions, entries, digests)


def _store_explanation(hour: Hour, findings: Findings, witness: Witness) -> None:
    told = explain(findings, witness)
    fields = {
        "summary": told.summary,
        "feats": told.feats,
        "packed_account": pack(told.account),
        "names": observed_names(told.account["entities"]),
    }
    Explanation.objects.update_or_create(hour=hour, defaults=fields)


def _set_clock(
    hour: Hour, transcript: Transcript | None, log: Log | None, player: Player | None
) -> Alignment:
    """Without a transcript, the chat can still place the files' changes."""
    entries = transcript.entries if transcript else []
    started_at = transcript.started_at if transcript else (log and log.created_at) or 0
    world = outline_of(log, hour.duration) if log else None
    alignment = align(entries, started_at, world, _others(player, log) if log else ())
    points = alignment.clock.points
    hour.origin, hour.alignment = alignment.clock.epoch(0), alignment.basis if transcript else ""
    hour.clock_points = points if len(points) > 1 else []
    return alignment


def _witness(
    transcript: Transcript | None, alignment: Alignment, player: Player | None, log: Log
) -> Witness:
    entries, others = transcript.entries if transcript else [], _others(player, log)
    if alignment.basis == "assumed":
        return Witness(entries, alignment, others, "clock")
    if player is None and len({action.player for action in log.actions}) > 1:
        return Witness(entries, alignment, others, "player")
    return Witness(entries, alignment, others)


def _edits(entries: Sequence[Entry], clock: Clock) -> Iterator[TimedEdit]:
    for id, entry in identified(entries):
        if entry.call:
            ms = clock.moment(entry.call.ended_at or entry.at)
            yield from (TimedEdit(ms, id, edit) for edit in entry.call.edits)


def _entry_spans(hour: Hour, transcript: Transcript, *, idle_too: bool) -> Iterator[Span]:
    clock = hour.clock
    for entry in transcript.entries:
        idle = entry.response is not None and transcript.responses[entry.response].idle
        if idle_too or not (idle or entry.kind == "keep_going"):
            ended_at = entry.call.ended_at if entry.call else None
            yield clock.moment(entry.at), clock.moment(ended_at or entry.at)


def _player_of(hour: Hour, log: Log) -> Player | None:
    """The player that the files named, or with the agent's name, or the only one who acted."""
    acting = {action.player for action in log.actions}
    listed = [p for p in log.players if p.id == hour.player]
    named = [p for p in log.players if slugify(p.name, allow_unicode=True) == hour.agent.name]
    candidates = listed or named or [p for p in log.players if p.id in acting] or log.players
    return candidates[0] if len({player.name for player in candidates}) == 1 else None


def _actions_of(player: Player | None, log: Log) -> list[Action]:
    others = _others(player, log)
    return [action for action in log.actions if action.player not in others]


def _others(player: Player | None, log: Log) -> set[str]:
    """The other players' ids. One who joins again has a new id and the same name."""
    return {other.id for other in log.players if player and other.name != player.name}
