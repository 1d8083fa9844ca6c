"""When a tick happened. Ticks come at no fixed rate, and the recorded ones can leap."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from replayer.formats.recording.model import Action

TICK_MS = 16
"""The engine's loop aims for this, and a heavy world takes longer."""

_SMALLEST_LEAP = 30
_MOST_SLOWNESS = 20


class TickNumbering(NamedTuple):
    since: int
    passed: float  # How many ticks had passed at its tick 0.


class Ticks:
    def __init__(self, ticks: Sequence[int], times: Sequence[int]) -> None:
        """Takes the ticks and times of the checkpoints."""
        self._times = np.maximum.accumulate(np.array(times or [0], float))
        recorded = np.array(ticks or [0], float)
        counted, took = np.diff(recorded), np.diff(self._times)
        leaps = counted > took / TICK_MS + _SMALLEST_LEAP
        paces = took / np.maximum(counted, 1)
        self._pace = max(float(np.median(paces[~leaps])), 1) if (~leaps).any() else TICK_MS
        paces = np.append(np.where(leaps, self._pace, paces), self._pace)
        self._slowness = np.clip(paces / TICK_MS, 1, _MOST_SLOWNESS)
        self._leapt = np.append(0, np.cumsum(np.where(leaps, counted - took / self._pace, 0)))
        self._passed = recorded - self._leapt

    def slowness(self, moments: ArrayLike) -> NDArray[np.float64]:
        """How many times as long as usual everything took, at each moment."""
        return self._slowness[self._times[1:].searchsorted(moments, "right")]

    def numberings(self, actions: Sequence[Action]) -> list[TickNumbering]:
        """Every numbering: from the start, from each Reset, and after each leap in the ticks."""
        resets = [action.ms for action in actions if action.type == "Reset"]
        passed = np.interp(resets, self._times, self._passed).tolist()
        leaps = np.flatnonzero(np.diff(self._leapt)).tolist()
        return [
            TickNumbering(0, 0),
            *map(TickNumbering, resets, passed),
            *(TickNumbering(int(self._times[leap]), -self._leapt[leap + 1]) for leap in leaps),
        ]

    def seen_at(self, ticks: Sequence[int], numbering: TickNumbering) -> Iterator[tuple[int, int]]:
        """Each tick that an agent can have been shown under this numbering, with its moment."""
        passed = np.array(ticks, float) + numbering.passed
        inside = passed.clip(self._passed[0], self._passed[-1])
        moments = np.interp(inside, self._passed, self._times) + (passed - inside) * self._pace
        for tick, moment in zip(ticks, moments.tolist(), strict=True):
            if moment >= numbering.since:
                yield tick, round(moment)
