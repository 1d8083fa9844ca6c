"""Appends a growing recording to its stored chunks. Only the last one is ever written again."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

import numpy as np
from msgspec import structs

from replayer.analysis.activity import Movement
from replayer.formats.masking import Masker
from replayer.formats.recording.growing import GrowingRecording, NewRows
from replayer.formats.recording.model import Log, Look, PlayerState
from replayer.importing.files import errors_name_file
from replayer.importing.parts import masked_tracks
from replayer.library.models import Chunk, Recording, Run, new_key
from replayer.library.packed_json import pack
from replayer.live.masker import LiveMasker
from replayer.tracks import codec
from replayer.tracks.resolve import resolve
from replayer.tracks.tracks import Tracks, join

CHANGES_PER_CHUNK = 1000
"""Fewer than in an import, because viewers are sent the last chunk whenever it grows."""


class LiveRecording:
    def __init__(self, path: Path, masker: Masker) -> None:
        self.path = path
        self.log = Log("", None, [], [], [], [], [])
        self.end = -1
        self.players: set[str] = set()  # The ids of all who have been in the world.
        self.actors: set[str] = set()  # Of those who have acted.
        self.has_unsaved_log = False
        self._masker, self._file = masker, GrowingRecording(path)
        self._tail: Tracks | None = None  # The last chunk, not yet masked.
        self._looks: Sequence[Look] = ()
        self._masked_looks: Sequence[Look] = ()
        self._states: dict[str, PlayerState] = {}
        self._starts: list[int] = []
        self._unsaved: dict[int, bytes] = {}

    def read(self) -> bool:
        """Takes the file's new rows, and says whether there were any."""
        grew = False
        with errors_name_file(self.path):
            for rows in self._file.new_rows():
                self._add_to_log(rows)
                if rows.end > self.end:
                    self._add_motion(resolve(rows.recording), rows.end)
                    self.end = rows.end
                grew = True
        return grew

    def create(self, run: Run) -> Recording:
        """Stores all that has been read. Its digest matches no file, so an import reads them."""
        stored = Recording.objects.create(
            run=run,
            digest=f"live-{new_key()}",
            world_name=self.log.world_name,
            end=self.end,
            chunk_starts=[],
            packed_movement=pack(Movement()),
        )
        self.has_unsaved_log = True
        self.save(stored)
        return stored

    def save(self, stored: Recording) -> None:
        for number, data in self._unsaved.items():
            if number < len(stored.chunk_starts):
                Chunk.objects.filter(recording=stored, number=number).update(data=data)
            else:
                Chunk.objects.create(recording=stored, number=number, data=data)
        stored.end, fields = self.end, ["end"]
        if len(stored.chunk_starts) != len(self._starts):
            stored.chunk_starts = list(self._starts)
            fields.append("chunk_starts")
        if self.has_unsaved_log:
            stored.packed_log = pack(self.log)
            fields.append("packed_log")
        stored.save(update_fields=fields)
        self._unsaved, self.has_unsaved_log = {}, False

    def _add_to_log(self, rows: NewRows) -> None:
        log, read = self.log, rows.recording.log
        for tick, ms in zip(read.checkpoint_ticks, read.checkpoint_times, strict=True):
            if self.end < ms <= rows.end:
                log.checkpoint_ticks.append(tick)
                log.checkpoint_times.append(ms)
        states = [s for s in read.player_states if self.end < s.ms <= rows.end and self._is_new(s)]
        if not (states or rows.actions or rows.chat or self.end < 0):
            return
        self.actors.update(action.player for action in rows.actions)
        self.players.update(self.actors, self._states, (each.player for each in rows.chat))
        new = Log(read.world_name, read.created_at, [], [], states, rows.actions, rows.chat)
        new = LiveMasker(self._masker, self.players).record(new, Log)
        log.world_name, log.created_at = new.world_name, new.created_at
        log.player_states += new.player_states
        log.actions = sorted(log.actions + new.actions, key=attrgetter("ms"))
        log.chat = sorted(log.chat + new.chat, key=attrgetter("ms"))
        self.has_unsaved_log = True

    def _is_new(self, state: PlayerState) -> bool:
        """Each read starts at a checkpoint, which states every player again."""
        last, self._states[state.player.id] = self._states.get(state.player.id), state
        return last is None or structs.replace(last, ms=state.ms) != state

    def _add_motion(self, tracks: Tracks, end: int) -> None:
        tail = self._tail
        if tail is None or len(tail) >= CHANGES_PER_CHUNK + 8 * len(tail.ids):
            tail = tracks.cut(max(self.end, tracks.start), end)
            self._starts.append(tail.start)
        else:
            tail = _extended(tail, tracks.cut(self.end, end))
        if tail.looks != self._looks:
            masked = masked_tracks(tail, LiveMasker(self._masker, self.players))
            self._looks, self._masked_looks = tail.looks, masked.looks
        self._tail = tail
        self._unsaved[len(self._starts) - 1] = codec.encode(replace(tail, looks=self._masked_looks))


def _extended(tail: Tracks, more: Tracks) -> Tracks:
    both = join([tail, more])
    # Where the two disagree about the moment that they share, the later has seen more rows.
    is_last = (np.diff(both.entity, append=-1) != 0) | (np.diff(both.ms, append=-1) != 0)
    return both.take(is_last).cut(both.start, both.end)
