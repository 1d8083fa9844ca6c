"""Reads a recording's tables into one record."""

import gc
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from replayer.formats.errors import FormatError
from replayer.formats.recording.changes import CheckpointCollector, DeltaCollector
from replayer.formats.recording.container import Container, open_container
from replayer.formats.recording.looks import LookTable
from replayer.formats.recording.model import (
    ANSWER_TICKS,
    Action,
    Log,
    Motion,
    Player,
    PlayerState,
    Recording,
    Scheme,
)
from replayer.formats.recording.rows import Checkpoint, Delta, PlayerRow, Row, RowDecoder
from replayer.formats.recording.scheme import SchemeDetector

MAX_DAYS = 7

_SCHEME_OF_VERSION: dict[str, Scheme | None] = {"1": "A", "2": "A", "3": None}


def read_recording(path: Path) -> Recording:
    with open_container(path) as container, _without_cycle_collection():
        return RecordingReader(container).read()


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Decoding makes millions of short-lived tuples, and no cycles among them to look for."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class RecordingReader:
    def __init__(self, container: Container, scheme: Scheme | None = None) -> None:
        """`scheme` is what earlier rows of the same recording have shown."""
        self._container = container
        self._meta = container.meta()
        version = self._meta.get("version", "3").strip()
        if version not in _SCHEME_OF_VERSION:
            raise FormatError(f"recording version {version[:20]} is not supported, only 1 to 3")
        self.scheme = _SCHEME_OF_VERSION[version] or scheme
        self._looks = LookTable()
        self._checkpoints = CheckpointCollector(self._looks)
        self._deltas = DeltaCollector(self._looks)
        self._player_lists: list[tuple[int, Sequence[PlayerRow]]] = []

    def read(self) -> Recording:
        try:
            return self._read()
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise FormatError(f"an entity is unreadable: {error}") from error

    def _read(self) -> Recording:
        checkpoint_ticks, checkpoint_times = self._read_checkpoints()
        delta_ticks, delta_times = self._read_deltas(checkpoint_ticks.tolist())

        # A stable sort keeps a checkpoint ahead of the deltas that share its tick.
        row_ticks = np.concatenate([checkpoint_ticks, delta_ticks])
        order = np.argsort(row_ticks, kind="stable")
        checkpoint_rows, delta_rows = np.split(np.argsort(order), [len(checkpoint_ticks)])
        row_times = np.maximum.accumulate(np.concatenate([checkpoint_times, delta_times])[order])
        end = max(int(row_times[-1]), self._container.last_delta_time())
        if row_times[0] < 0 or end > MAX_DAYS * 86_400_000:
            raise FormatError(f"its times do not lie between 0 and {MAX_DAYS} days, the limit")

        log = Log(
            world_name=self._meta.get("world_name", ""),
            created_at=self._container.created_at(),
            checkpoint_ticks=checkpoint_ticks.tolist(),
            checkpoint_times=row_times[checkpoint_rows].tolist(),
            player_states=_player_states(self._player_lists),
            actions=timed_by_ticks(self._container.actions(), row_ticks[order], row_times),
            chat=self._container.chat(),
        )
        motion = Motion(
            scheme=self.scheme or "B",  # With no sign of either, B is the safe reading.
            row_times=row_times,
            checkpoint_rows=checkpoint_rows,
            end=end,
            looks=self._looks.looks,
            checkpoints=self._checkpoints.changes(checkpoint_rows),
            deltas=self._deltas.changes(delta_rows),
        )
        return Recording(log, motion)

    def _read_checkpoints(self) -> NDArray[np.int64]:
        clock = _RowClock()
        player_list: Sequence[PlayerRow] = ()
        for rows, batch in RowDecoder(Checkpoint).batches(self._container.checkpoints()):
            clock.add(rows)
            self._checkpoints.add([checkpoint.entities for checkpoint in batch])
            for row, checkpoint in zip(rows, batch, strict=True):
                # Nearly all are equal to the one before, and can share its memory.
                player_list = (
                    player_list if checkpoint.players == player_list else checkpoint.players
                )
                self._player_lists.append((row[1], player_list))
        if not clock.ticks:
            raise FormatError("the recording has no checkpoints, so there is nothing to play")
        return np.array([clock.ticks, clock.times], np.int64)

    def _read_deltas(self, checkpoint_ticks: list[int]) -> NDArray[np.int64]:
        clock = _RowClock()
        detector = SchemeDetector(checkpoint_ticks, self._container.is_repeated)
        cursor = self._container.deltas(first_tick=checkpoint_ticks[0])
        for rows, batch in RowDecoder(Delta).batches(cursor):
            clock.add(rows)
            self._deltas.add(batch)
            self.scheme = self.scheme or detector.examine(rows, batch)
            self._player_lists += [
                (row[1], change.replace)
                for row, delta in zip(rows, batch, strict=True)
                for change in delta.players or ()
                if change.replace is not None
            ]
        return np.array([clock.ticks, clock.times], np.int64)


class _RowClock:
    """Collects rows' ticks and times. Unlike NumPy, `array` refuses anything but whole numbers."""

    def __init__(self) -> None:
        self.ticks, self.times = array("q"), array("q")

    def add(self, rows: Sequence[Row]) -> None:
        try:
            self.ticks.fromlist([row[0] for row in rows])
            self.times.fromlist([row[1] for row in rows])
        except TypeError as error:
            raise FormatError("a row's tick or time_ms is not a whole number") from error


def timed_by_ticks(
    actions: list[Action], ticks: NDArray[np.int64], times: NDArray[np.int64]
) -> list[Action]:
    """Sets `earliest` from ticks. In a slow world an action is logged well after its effect."""
    effects = np.array([(action.tick or 0) - ANSWER_TICKS for action in actions], float)
    moments = np.interp(effects, ticks, times).astype(int).tolist()
    return [
        action if action.tick is None else replace(action, earliest=moment)
        for action, moment in zip(actions, moments, strict=True)
    ]


def _player_states(player_lists: list[tuple[int, Sequence[PlayerRow]]]) -> list[PlayerState]:
    states = []
    latest: dict[str, PlayerRow] = {}
    for ms, player_list in sorted(player_lists, key=lambda player_list: player_list[0]):
        for row in player_list:
            if latest.get(row.id) != row:
                latest[row.id] = row
                result = str(row.attributes.last_result) if row.attributes else ""
                player = Player(row.id, row.name)
                states.append(
                    PlayerState(ms, player, row.root_part_id, row.humanoid_state or "", result)
                )
    return states
