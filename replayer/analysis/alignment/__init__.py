"""Puts a transcript on its recording's clock.

World and agent share a machine, so the wall clock normally runs in step with the recording's. It
is trusted unless the clues are clearly against it. Then it has drifted, been set, or run on while
the machine slept, and the clock is fitted to the clues instead.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from replayer.analysis.alignment.beam_search import find_sync_points
from replayer.analysis.alignment.clock_fit import fit_clock
from replayer.analysis.alignment.clues import Clue, find_clues, own_actions
from replayer.analysis.alignment.sync_points import SyncPoint, wall_times_at
from replayer.analysis.alignment.wall_clock import WallClock
from replayer.analysis.clock import Clock
from replayer.analysis.commands import commands_in
from replayer.formats.recording.outline import Outline
from replayer.formats.transcripts.model import Entry


@dataclass(frozen=True)
class Alignment:
    clock: Clock
    basis: Literal["transcript", "wall_clock", "ticks", "assumed"]
    sync_points: Sequence[SyncPoint] = ()  # Empty if the wall clock is fully trusted.
    fitted_clock: Clock | None = None  # The same clock, from `WallClock` times.

    def window(self, moment: int) -> tuple[int, int]:
        """The range of moments in which a row that was logged at this moment may appear."""
        if self.fitted_clock is None:
            return moment, moment
        earliest, latest = wall_times_at(self.sync_points, moment)
        return self.fitted_clock.moment(earliest), self.fitted_clock.moment(latest)


def align(
    entries: Sequence[Entry], started_at: int, world: Outline | None, others: Container[str] = ()
) -> Alignment:
    """`others` are the players that the transcript's agent is known not to be."""
    if world is None:
        return Alignment(Clock.steady(started_at), "transcript")
    created_at, ended_at = world.created_at, entries[-1].at if entries else started_at
    if created_at is not None and (ended_at < created_at or started_at > created_at + world.end):
        created_at = None

    wall = WallClock(entries)
    clues = find_clues(entries, wall, world, own_actions(world, others), created_at)
    sync_points = find_sync_points(clues, created_at, np.array(wall.steps_back, float))
    if created_at is None and not any(sync_point.kind == "tick" for sync_point in sync_points):
        return Alignment(Clock.steady(started_at), "assumed")
    if created_at is not None and not sync_points:
        return _by_wall_clock(created_at, clues, entries)

    if created_at is not None and created_at < sync_points[0].latest:
        sync_points.insert(0, SyncPoint("start", 0, created_at, created_at))
    fitted_clock = fit_clock(sync_points, wall)
    return Alignment(wall.as_logged(fitted_clock), "ticks", sync_points, fitted_clock)


def _by_wall_clock(created_at: int, clues: Sequence[Clue], entries: Sequence[Entry]) -> Alignment:
    """Uses the wall clock. If half the actions miss every call, trusts it only near good clues."""
    clock = Clock.steady(created_at)
    fits = [(clue, clue.score_if(created_at) > 0) for clue in clues]
    hits = [fit for clue, fit in fits if clue.kind == "action"]
    has_scripts = any(command.detaches for _, _, command in commands_in(entries))
    if has_scripts or hits.count(False) < max(hits.count(True), 2):
        return Alignment(clock, "wall_clock")
    sure = [SyncPoint("start", 0, created_at, created_at)]
    sure += [
        SyncPoint(clue.kind, clue.moment, created_at + clue.moment, created_at + clue.moment)
        for clue, fit in fits
        if fit and clue.kind != "action"
    ]
    return Alignment(clock, "wall_clock", sure, clock)
