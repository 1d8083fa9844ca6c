"""Puts subagents' conversations into their parent's transcript, under the calls that began them."""

import posixpath
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from replayer.formats.transcripts.edits import is_absolute, relative_path
from replayer.formats.transcripts.model import (
    Entry,
    FileEdit,
    Transcript,
    entries_with_ids,
    thread_of,
)
from replayer.formats.transcripts.selection import interleave, select

_STARTING_TOOLS = "Agent", "Task", "AgentSwarm", "spawn_agent"


def nest(parent: Transcript, subagents: Mapping[str, Transcript]) -> Transcript:
    """Adds subagents' entries. A subagent's own log replaces a shorter copy in the parent's."""
    if not subagents:
        return parent
    threads = [
        _as_subagent(name, transcript, parent.folder)
        for name, transcript in sorted(subagents.items(), key=lambda item: item[1].started_at)
        if len(transcript.entries) >= sum(entry.subagent == name for entry in parent.entries)
    ]
    names = {entry.subagent for thread in threads for entry in thread.entries}
    whole = interleave([only_threads(parent, thread_names(parent) - names), *threads])
    _guess_starts(whole.entries)
    return whole


def thread_names(transcript: Transcript) -> set[str]:
    return {"", *(entry.subagent for entry in transcript.entries)}


def only_threads(transcript: Transcript, names: Collection[str]) -> Transcript:
    threads = set(map(thread_of, names))
    return select(
        transcript,
        (entry for entry in transcript.entries if entry.subagent in names),
        [index for index, each in enumerate(transcript.responses) if each.thread in threads],
    )


def parent_ids(entries: Iterable[Entry]) -> list[int | None]:
    """For each entry of a subagent, the id of the latest call that started or resumed it."""
    calls: dict[str, int] = {}
    parents = []
    for entry_id, entry in entries_with_ids(entries):
        parents.append(calls.get(entry.subagent) if entry.subagent else None)
        if entry.call and entry.call.subagents:
            calls.update(dict.fromkeys(entry.call.subagents, entry_id))
    return parents


def missing_subagents(entries: Sequence[Entry]) -> set[str]:
    started = {name for entry in entries if entry.call for name in entry.call.subagents}
    return started - {entry.subagent for entry in entries}


def _as_subagent(name: str, transcript: Transcript, folder: str) -> Transcript:
    """Marks entries as a subagent's, and drops those that it copied from its parent."""
    entries = [
        replace(entry, subagent=entry.subagent or name)
        for entry in transcript.entries
        if not entry.is_copy
    ]
    for entry in entries:
        if entry.call and entry.call.edits and folder:
            edits = [_moved(edit, transcript.folder, folder) for edit in entry.call.edits]
            entry.call = replace(entry.call, edits=edits)
    responses = [
        replace(response, subagent=True, thread=response.thread or thread_of(name))
        for response in transcript.responses
    ]
    return replace(transcript, entries=entries, responses=responses)


def _moved(edit: FileEdit, old_folder: str, folder: str) -> FileEdit:
    """Rebases an edit's paths, since a subagent may work in another folder than its parent."""

    def spelled(path: str) -> str:
        return relative_path(
            path if is_absolute(path) else posixpath.join(old_folder, path), folder
        )

    return replace(edit, path=spelled(edit.path), moved_to=edit.moved_to and spelled(edit.moved_to))


def _guess_starts(entries: Sequence[Entry]) -> None:
    """Links subagents to calls that have not returned yet, by the call's prompt or time."""
    known = {"", *(name for entry in entries if entry.call for name in entry.call.subagents)}
    free: list[Entry] = []
    for entry in entries:
        if entry.subagent not in known:
            known.add(entry.subagent)
            if (starter := _starter(free, entry)) and (call := starter.call):
                starter.call = replace(call, subagents=[*call.subagents, entry.subagent])
        if entry.call and entry.call.name in _STARTING_TOOLS and not entry.call.subagents:
            free.append(entry)


def _starter(calls: Sequence[Entry], first: Entry) -> Entry | None:
    running = []
    for entry in reversed(calls):
        call = entry.call
        if not call or (call.subagents and call.name != "AgentSwarm"):
            continue
        match call.input:
            case {"prompt": str(prompt)} | {"message": str(prompt)} if prompt in first.text:
                return entry
        if call.ended_at is None or call.ended_at >= first.at:
            running.append(entry)
    return running[0] if len(running) == 1 else None
