"""Works out everything that follows from an hour's stored record."""

from collections.abc import Iterator, Set
from pathlib import Path

from django.utils.text import slugify

from replayer.alerts.hours import store_conduct
from replayer.analysis.activity import Span, idle_spans
from replayer.analysis.alignment import Alignment, align
from replayer.analysis.events import DetectedEvents
from replayer.analysis.explanation import AgentContext, explain
from replayer.analysis.explanation.landmarks import observed_names
from replayer.analysis.explanation.schemas import HourEvents
from replayer.analysis.stats import hour_stats
from replayer.file_history.stored_versions import store_versions, versions_of
from replayer.formats.recording.model import Action, Log, Player
from replayer.formats.recording.outline import outline_of
from replayer.formats.transcripts.model import Transcript
from replayer.importing.parts import WorkspacePart, stored_workspace
from replayer.importing.planning.plan import slug
from replayer.importing.store import store_agent, store_workspace
from replayer.library.locks import lock_run
from replayer.library.models import Explanation, Hour, Run, new_key
from replayer.library.packed_json import pack
from replayer.library.queries import transcript as transcripts
from replayer.library.queries import workspace
from replayer.library.queries.explanation import hour_events
from replayer.library.stages import ALL_STAGES, STAGE_VERSIONS
from replayer.notes.placement import follow_clock
from replayer.search.index_writer import index_conversation, index_events, index_files


def derive_hour(
    hour: Hour,
    transcript: Transcript | None,
    detected: DetectedEvents | None,
    stages: Set[str] = ALL_STAGES,
) -> None:
    """Derives these stages, except for the files. The caller then calls `save_with_files`."""
    log = detected.log if detected else hour.recording.log if hour.recording else None
    player = _player_of(hour, log) if log else None
    happened = None
    if stages & {"timeline", "events"}:
        alignment = _set_timeline(hour, transcript, log, player)
        follow_clock(hour)
        if detected:
            context = _agent_context(transcript, alignment, player, detected.log)
            happened = _store_explanation(hour, detected, context)
    if "statistics" in stages:
        _set_statistics(hour, transcript, log, player)
    if "search" in stages:
        index_conversation(hour, transcript)
    # Events that were worded again are indexed again.
    if log and stages & {"events", "search"}:
        index_events(hour, happened or hour_events(hour), log.players)
    hour.revision, hour.stage_versions = new_key(), dict(STAGE_VERSIONS)


def save_with_files(
    hour: Hour,
    transcript: Transcript | None,
    new: WorkspacePart | None,
    stages: Set[str] = ALL_STAGES,
) -> Run:
    """Saves a locked hour, with any new workspace. Returns its run, which is then locked too.

    Hours are stored side by side up to here, but their files are shared with their neighbours.
    Everyone locks hours in rising order, and then their run.
    """
    following = hour.agent.hours.filter(number=hour.number + 1, history__isnull=True)
    following.select_for_update(no_key=True).exists()
    run = lock_run(hour.agent.run_id)
    if new:
        store_workspace(hour, new)
    hour.save()
    if slug(hour.player_name, "") == hour.agent.name:
        store_agent(run, hour.agent.name, hour.player_name[:100])
    if stages & {"files", "search"}:
        is_whole = new and (new.history is not None or hour.history is None)
        files = new if new and is_whole else stored_workspace(hour)
        _derive_files(hour, transcript, files, run, stages)
    if new and (after := following.first()):
        _derive_files(after, stored_transcript(after), stored_workspace(after), run, ALL_STAGES)
    return run


def stored_transcript(hour: Hour) -> Transcript | None:
    return transcripts.whole(hour.transcript) if hour.transcript else None


def _derive_files(
    hour: Hour, transcript: Transcript | None, files: WorkspacePart, run: Run, stages: Set[str]
) -> None:
    entries = transcript.entries if transcript else []
    end = None if hour.snapshot is None else files.files
    versions = versions_of(hour, entries, _files_at_start(hour, run), files.history, end)
    if "files" in stages:
        files.blobs.add((version.path, version.content) for version in versions)
        files.blobs.store(run)
        store_versions(hour, versions, entries, files.blobs.digests)
    index_files(hour, versions)


def _files_at_start(hour: Hour, run: Run) -> dict[str, bytes] | None:
    """The files that the hour before ended with. None if this hour has a recorded history."""
    earlier = hour.agent.hours.filter(number=hour.number - 1, snapshot__isnull=False)
    if hour.history is not None or (before := earlier.first()) is None:
        return None
    part = WorkspacePart(Path(), workspace.snapshot(before), None, [])
    return (part if before.is_masked else part.masked(run.masker())).files


def _set_statistics(
    hour: Hour, transcript: Transcript | None, log: Log | None, player: Player | None
) -> None:
    actions, chat = (_actions_of(player, log), log.chat) if log else ([], [])
    hour.messages_sent = sum(message.name == player.name for message in chat) if player else 0

    busy = [(message.ms, message.ms) for message in chat]
    if hour.recording:
        movement = hour.recording.movement
        busy += movement.players + movement.objects
    if transcript:
        busy += [(start, start) for start, _ in _entry_spans(hour, transcript, idle_too=False)]
    hour.idle = idle_spans(busy, hour.duration)
    hour.stats = hour_stats(transcript, len(actions), len(chat), hour.idle, hour.clock)
    store_conduct(hour, transcript, actions)


def _store_explanation(hour: Hour, detected: DetectedEvents, context: AgentContext) -> HourEvents:
    explained = explain(detected, context)
    fields = {
        "summary": explained.summary,
        "milestones": explained.milestones,
        "packed_events": pack(explained.hour_events),
        "names": observed_names(explained.hour_events["entities"]),
    }
    Explanation.objects.update_or_create(hour=hour, defaults=fields)
    return explained.hour_events


def _set_timeline(
    hour: Hour, transcript: Transcript | None, log: Log | None, player: Player | None
) -> Alignment:
    """Sets the hour's player, clock and duration. Without a transcript, chat aligns the clock."""
    hour.player, hour.player_name = (player.id, player.name) if player else ("", "")
    hour.duration = hour.recording.end if hour.recording else 0
    entries = transcript.entries if transcript else []
    started_at = transcript.started_at if transcript else (log and log.created_at) or 0
    world = outline_of(log, hour.duration) if log else None
    alignment = align(entries, started_at, world, _others(player, log) if log else ())
    points = alignment.clock.points
    hour.origin, hour.alignment = alignment.clock.epoch(0), alignment.basis if transcript else ""
    hour.clock_points = points if len(points) > 1 else []
    if transcript:
        ends = (end for _, end in _entry_spans(hour, transcript, idle_too=True))
        hour.duration = max(hour.duration, max(ends, default=0))
    return alignment


def _agent_context(
    transcript: Transcript | None, alignment: Alignment, player: Player | None, log: Log
) -> AgentContext:
    entries, others = transcript.entries if transcript else [], _others(player, log)
    if alignment.basis == "assumed":
        return AgentContext(entries, alignment, others, "clock")
    if player is None and len({action.player for action in log.actions}) > 1:
        return AgentContext(entries, alignment, others, "player")
    return AgentContext(entries, alignment, others)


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
    """The other players' ids. A player who joins again has a new id and the same name."""
    return {other.id for other in log.players if player and other.name != player.name}
