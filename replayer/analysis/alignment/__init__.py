"""Puts a transcript on its recording's clock.

World and agent share a machine, so the wall clock normally runs in step with the recording's. It
is trusted unless the clues are clearly against it. Then it has drifted, been set, or run on while
the machine slept, and the clock is fitted to the clues instead.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from replayer.analysis.alignment.clues import Clue, find_clues, own_actions
from replayer.analysis.alignment.fitting import fit_clock
from replayer.analysis.alignment.search import find_ties
from replayer.analysis.alignment.ties import Tie, wall_times_at
from replayer.analysis.alignment.wall_clock import WallClock
from replayer.analysis.clock import Clock
from replayer.analysis.commands import commands_in
from replayer.formats.recording.outline import Outline
from replayer.formats.transcripts.model import Entry


@dataclass(frozen=True)
class Alignment:
    clock: Clock
    basis: Literal["transcript", "wall_clock", "ticks", "assumed"]
    ties: Sequence[Tie] = ()  # Empty if the wall clock is fully trusted.
    tied_clock: Clock | None = None  # The same clock, from `WallClock` times.

    def window(self, moment: int) -> tuple[int, int]:
        """The range of moments in which a row that was logged at this moment may appear."""
        if self.tied_clock is None:
            return moment, moment
        earliest, latest = wall_times_at(self.ties, moment)
        return self.tied_clock.moment(earliest), self.tied_clock.moment(latest)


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
    ties = find_ties(clues, created_at, np.array(wall.steps_back, float))
    if created_at is None and not any(tie.kind == "tick" for tie in ties):
        return Alignment(Clock.steady(started_at), "assumed")
    if created_at is not None and not ties:
        return _by_wall_clock(created_at, clues, entries)

    if created_at is not None and created_at < ties[0].latest:
        ties.insert(0, Tie("start", 0, created_at, created_at))
    tied_clock = fit_clock(ties, wall)
    return Alignment(wall.as_logged(tied_clock), "ticks", ties, tied_clock)


def _by_wall_clock(created_at: int, clues: Sequence[Clue], entries: Sequence[Entry]) -> Alignment:
    """Uses the wall clock. If half the actions miss every call, trusts it only near good clues."""
    clock = Clock.steady(created_at)
    fits = [(clue, clue.score_if(created_at) > 0) for clue in clues]
    hits = [fit for clue, fit in fits if clue.kind == "action"]
    has_scripts = any(command.detaches for _, _, command in commands_in(entries))
    if has_scripts or hits.count(False) < max(hits.count(True), 2):
        return Alignment(clock, "wall_clock")
    sure = [Tie("start", 0, created_at, created_at)]
    sure += [
        Tie(clue.kind, clue.moment, created_at + clue.moment, created_at + clue.moment)
        for clue, fit in fits
        if fit and clue.kind != "action"
    ]
    return Alignment(clock, "wall_clock", sure, clock)
