"""Writes an hour's parts as rows."""

from collections.abc import Iterable, Sequence

import orjson

from replayer.analysis.activity import movement
from replayer.file_history.versions import line_counts
from replayer.formats.transcripts import model
from replayer.formats.transcripts.response_texts import texts_of
from replayer.formats.transcripts.subagents import parent_ids
from replayer.importing.models import UnmaskedUuid
from replayer.importing.parts import RecordingPart, TranscriptPart, WorkspacePart
from replayer.library.batches import batches
from replayer.library.models import (
    Agent,
    Chunk,
    Entry,
    Hour,
    Recording,
    ResponseTexts,
    Run,
    Transcript,
)
from replayer.library.packed_json import pack
from replayer.library.schemas import EditCount, EntryListing

_LISTED_CHARACTERS = {"assistant": 2000, "user": 2000}
_LISTED_CHARACTERS_OTHERWISE = 400


def store_agent(run: Run, name: str, title: str) -> Agent:
    """Finds or creates an agent. The first title that it is given is kept."""
    agent, _ = run.agents.get_or_create(name=name, defaults={"title": title})
    if title and not agent.title:
        agent.title = title
        agent.save(update_fields=["title"])
    return agent


def inherit_names(agent: Agent, gone: Agent) -> None:
    """Records a renamed agent's former names, so that later imports of its files find it."""
    agent.refresh_from_db(fields=["former_names"])
    agent.former_names = sorted({*agent.former_names, *gone.former_names, gone.name} - {agent.name})
    agent.save(update_fields=["former_names"])


def store_recording(run: Run, part: RecordingPart | Recording) -> Recording:
    if isinstance(part, Recording):
        return part
    recording, created = Recording.objects.get_or_create(
        run=run,
        digest=part.digest,
        defaults={
            "world_name": part.log.world_name,
            "end": part.tracks.end,
            "chunk_starts": list(part.chunks),
            "packed_log": pack(part.log),
            "packed_movement": pack(movement(part.tracks)),
        },
    )
    if created:
        store_chunks(recording, part.chunks.values())
    return recording


def store_chunks(recording: Recording, chunks: Iterable[bytes]) -> None:
    Chunk.objects.bulk_create(
        Chunk(recording=recording, number=number, data=data) for number, data in enumerate(chunks)
    )


def store_transcript(run: Run, part: TranscriptPart) -> Transcript:
    entries, responses = part.transcript.entries, part.transcript.responses
    fields = transcript_fields(part.transcript)
    transcript = Transcript.objects.create(run=run, digest=part.digest, **fields)
    ResponseTexts.objects.create(transcript=transcript, packed=pack(texts_of(part.transcript)))
    rows = (
        entry_row(transcript, number, entry, responses, parent)
        for number, (entry, parent) in enumerate(zip(entries, parent_ids(entries), strict=True))
    )
    for batch in batches(rows):
        Entry.objects.bulk_create(batch)
    return transcript


def transcript_fields(transcript: model.Transcript) -> dict[str, object]:
    return {
        "program": transcript.program,
        "version": transcript.version,
        "model_names": sorted({response.model for response in transcript.responses} - {""}),
        "session_id": transcript.session_id,
        "prompt": transcript.prompt,
        "started_at": transcript.started_at,
        "length": len(transcript.entries),
        "page_starts": [entry.at for entry in transcript.entries[:: Entry.PAGE_SIZE]],
        "warnings": transcript.warnings,
        "packed_responses": pack(transcript.responses),
        "places": transcript.places,
        "reader_version": transcript.reader_version,
    }


def entry_row(
    transcript: Transcript,
    number: int,
    entry: model.Entry,
    responses: Sequence[model.Response],
    parent: int | None,
) -> Entry:
    return Entry(
        transcript=transcript,
        number=number,
        kind=entry.kind,
        at=entry.at,
        ended_at=entry.call.ended_at if entry.call else None,
        listing=orjson.dumps({**_listing(entry, responses, parent), **_id(entry)}),
        packed_entry=pack(entry),
    )


def store_workspace(hour: Hour, part: WorkspacePart) -> None:
    """Sets the hour's fields, and leaves saving to the caller, who holds the run's lock."""
    part.blobs.add(part.versions())
    part.blobs.store(hour.agent.run)
    digests, hour.workspace_digest = part.blobs.digests, part.digest
    hour.snapshot = {path: digests[content] for path, content in part.files.items()}
    if part.history is not None:
        hour.history = [
            (at, path, None if content is None else digests[content])
            for at, path, content in part.history
        ]


def store_unmasked_uuids(hour: Hour, digests: Iterable[str]) -> None:
    unmasked_uuids = (UnmaskedUuid(hour=hour, digest=digest) for digest in digests)
    UnmaskedUuid.objects.bulk_create(unmasked_uuids, batch_size=2000, ignore_conflicts=True)


def _listing(
    entry: model.Entry, responses: Sequence[model.Response], parent: int | None
) -> EntryListing:
    limit = _LISTED_CHARACTERS.get(entry.kind, _LISTED_CHARACTERS_OTHERWISE)
    listing = EntryListing(kind=entry.kind, text=entry.text)
    if len(entry.text) > limit:
        listing.update({"text": f"{entry.text[:limit]}…", "cut": True})
    if label := entry.call.name if entry.call else entry.label:
        listing["label"] = label[:100]
    if entry.response is not None and responses[entry.response].idle:
        listing["idle"] = True
    if entry.subagent:
        listing["subagent"] = entry.subagent[:100]
    if parent is not None:
        listing["parent"] = parent
    if entry.call and entry.call.subagents:
        listing["subagents"] = len(entry.call.subagents)
    if entry.rewound:
        listing["rewound"] = True
    if entry.images:
        listing["images"] = len(entry.images)
    if entry.call and entry.call.failed:
        listing["failed"] = True
    if entry.call and entry.call.edits:
        listing["edits"] = [_edit_count(edit) for edit in entry.call.edits]
    return listing


def _id(entry: model.Entry) -> dict[str, int]:
    return {} if entry.id is None else {"id": entry.id}


def _edit_count(edit: model.FileEdit) -> EditCount:
    added, removed = line_counts(edit)
    return EditCount(path=edit.moved_to or edit.path, added=added, removed=removed)
