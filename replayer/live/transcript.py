"""Appends an hour's growing sessions to its stored entries. Only what changed is written."""

from collections.abc import Hashable, Sequence
from pathlib import Path

from msgspec.structs import replace

from replayer.formats.masking import Masker
from replayer.formats.transcripts import model
from replayer.formats.transcripts.entry_ids import with_ids_of
from replayer.formats.transcripts.excerpts import concatenate, excerpt
from replayer.formats.transcripts.growing import GrowingTranscript
from replayer.formats.transcripts.related_files import with_relatives
from replayer.formats.transcripts.response_texts import texts_of
from replayer.formats.transcripts.subagents import parent_ids
from replayer.importing import growth
from replayer.importing.derived_data import stored_transcript
from replayer.importing.files import check_transcript_size, errors_name_file, opened
from replayer.importing.parts import TranscriptPart
from replayer.importing.planning import Excerpt
from replayer.importing.store import entry_row, transcript_fields
from replayer.library.batches import batches
from replayer.library.models import Entry, Hour, ResponseTexts, Transcript
from replayer.library.packed_json import pack
from replayer.live.masker import LiveMasker

_Row = tuple[model.Entry, bool, int | None]
"""All that a stored entry depends on: itself, whether it is idle, and its parent's id."""


class LiveTranscript:
    def __init__(self, excerpts: Sequence[Excerpt], masker: Masker) -> None:
        self.current: model.Transcript | None = None  # Masked, with the ids that are stored.
        self._excerpts, self._masker = excerpts, masker
        self._files = {path: GrowingTranscript() for each in excerpts for path in each.related}
        self._files |= {each.path: GrowingTranscript(each.start) for each in excerpts}
        self._sizes: dict[Path, int] = {}
        self._other_sessions: list[model.Transcript] = []  # Stored, and in none of the files.
        self._masked: dict[Hashable, model.Entry] = {}
        self._saved: list[_Row] = []

    def read(self) -> bool:
        """Takes the files' new lines, and says whether there were any."""
        return any([self._read(path) for path in self._files])  # noqa: C419 (Each must be read.)

    def continue_from(self, hour: Hour, players: set[str], *, joins: bool) -> None:
        """Takes up what a locked hour already holds. Raises if that is another conversation."""
        self.current = stored = stored_transcript(hour)
        if stored is None:
            return
        self._saved, sessions = _rows(stored), self._sessions()
        spans = [(each.started_at, each.entries[-1].at) for each in sessions if each.entries]
        if sessions and hour.live_until is None:
            new = self._mask(concatenate(sessions), players)
            part = TranscriptPart(self._excerpts[0].path, "", new, spans=spans)
            growth.merge_transcript(hour, part, joins=joins)
        self._other_sessions = growth.other_sessions(stored, spans)

    def save(self, hour: Hour, players: set[str]) -> None:
        """Stores what has been read. The caller holds the hour's lock, and saves the hour."""
        if not (sessions := self._sessions()):
            return
        new = self._mask(concatenate([*sessions, *self._other_sessions]), players)
        if self.current and not _only_appends(self.current, new):
            new = with_ids_of(self.current, new)
        stored = hour.transcript or Transcript(run=hour.agent.run)
        # With no digest, the import that finishes the hour reads the files.
        fields = {**transcript_fields(new), "digest": "", "edition": stored.edition + 1}
        for name, value in fields.items():
            setattr(stored, name, value)
        stored.save()
        ResponseTexts(transcript=stored, packed=pack(texts_of(new))).save()
        self._save_entries(stored, new)
        self.current, hour.transcript = new, stored

    def _save_entries(self, stored: Transcript, new: model.Transcript) -> None:
        rows, saved = _rows(new), self._saved
        changed = [n for n, row in enumerate(rows) if n >= len(saved) or row != saved[n]]
        if len(rows) < len(saved):
            stored.entries.filter(number__gte=len(rows)).delete()
        for numbers in batches(changed):
            if numbers[0] < len(saved):
                stored.entries.filter(number__in=numbers).delete()
            entries = [entry_row(stored, n, rows[n][0], new.responses, rows[n][2]) for n in numbers]
            for entry in entries:
                entry.edition = stored.edition
            Entry.objects.bulk_create(entries)
        self._saved = rows

    def _read(self, path: Path) -> bool:
        with errors_name_file(path):
            if (size := path.stat().st_size) == self._sizes.get(path):
                return False
            self._sizes[path] = size
            check_transcript_size(path)
            with opened(path) as file:
                return self._files[path].read(file)

    def _sessions(self) -> list[model.Transcript]:
        read = {path: each for path, file in self._files.items() if (each := file.so_far())}
        return [
            excerpt(
                with_relatives(read[each.path], {p: read[p] for p in each.related if p in read}),
                each.start,
                each.end,
            )
            for each in self._excerpts
            if each.path in read
        ]

    def _mask(self, transcript: model.Transcript, players: set[str]) -> model.Transcript:
        """Masks only the entries that are new or have changed."""
        keys, known = list(map(_state_of, transcript.entries)), self._masked
        fresh = {k: e for k, e in zip(keys, transcript.entries, strict=True) if k not in known}
        masker = LiveMasker(self._masker, [*players, transcript.session_id])
        masked = masker.transcript(replace(transcript, entries=list(map(_copy, fresh.values()))))
        known.update(zip(fresh, masked.entries, strict=True))
        self._masked = {key: known[key] for key in keys}
        return replace(masked, entries=[known[key] for key in keys])


def _state_of(entry: model.Entry) -> Hashable:
    """Differs between entries, and once a later line has changed one. Quicker than its bytes."""
    own = entry.kind, entry.at, entry.text, entry.label, entry.response, entry.subagent
    marks = entry.rewound, entry.behind, *map(id, entry.images)
    if (call := entry.call) is None:
        return own, marks
    outcome = call.result, call.failed, call.ended_at, len(call.edits), *call.subagents
    return own, marks, id(call.input), outcome


def _copy(entry: model.Entry) -> model.Entry:
    """A copy that shares no list which the reader may add to."""
    call = entry.call and replace(entry.call, subagents=list(entry.call.subagents))
    return replace(entry, images=list(entry.images), call=call)


def _only_appends(old: model.Transcript, new: model.Transcript) -> bool:
    """Whether every entry's id is still its index."""
    if old.places is not None or len(new.entries) < len(old.entries):
        return False
    return all(
        one is other or (one.kind, one.at, one.subagent) == (other.kind, other.at, other.subagent)
        for one, other in zip(old.entries, new.entries, strict=False)
    )


def _rows(transcript: model.Transcript) -> list[_Row]:
    entries, responses = transcript.entries, transcript.responses
    return [
        (entry, entry.response is not None and responses[entry.response].idle, parent)
        for entry, parent in zip(entries, parent_ids(entries), strict=True)
    ]
