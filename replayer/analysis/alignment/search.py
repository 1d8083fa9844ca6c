"""Decides which clues to believe, and in which window each lies.

A hypothesis gains the score of every window that it uses. It loses for every step that the clock
needs, beyond drift, to get from one window to the next. A beam search finds the best one. If a
nearly as good hypothesis puts a clue elsewhere, the clue's range covers both places.

An offset here is wall-clock time less the moment.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from replayer.analysis.alignment.clues import Clue
from replayer.analysis.alignment.ties import MOST_DRIFT, SLACK_MS, Tie

_DECISIVE = 10  # How much better than the plain wall clock a hypothesis must be.
_NEARLY_AS_GOOD = 4.5
_FEW_TIES = 20  # Fewer than this can agree by chance, so they need a wider margin.
_STEP = 6  # What it costs to suppose that the clock was set, or that the machine slept.
_CHANCE = 0.2  # The share of unexplained clues that a fitted clock matches by chance.
_BEAM = 24
_ANY_TIME_MS = 10**15
_NEARBY = np.arange(-2, 3)
_CALLS_AHEAD = 64

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


class _Readings(NamedTuple):
    """Hypotheses so far, each given by its last tie. Each field is an array over them."""

    id: Indexes
    moment: Floats
    low: Floats  # The offsets that it allows.
    high: Floats
    score: Floats

    def take(self, rows: Indexes) -> "_Readings":
        return _Readings(self.id[rows], *(column[rows] for column in self[1:]))

    def joined(self, others: "_Readings") -> "_Readings":
        return _Readings(*(np.concatenate(pair) for pair in zip(self, others, strict=True)))


class _Use(NamedTuple):
    """The ways of using one clue, and what each adds to each earlier hypothesis."""

    clue: Clue
    windows: Indexes
    readings: _Readings
    earlier: Indexes
    gains: Floats


def find_ties(clues: Sequence[Clue], created_at: int | None, set_back: Floats) -> list[Tie]:
    """Returns ties in order, or none if the clues give no good reason to doubt `created_at`.

    `set_back` lists the steps that the transcript itself shows. Assuming those costs nothing.
    """
    to_beat, chance = 0.0, 0.0
    if created_at is not None and not len(set_back):
        to_beat, chance = _DECISIVE + sum(clue.score_if(created_at) for clue in clues), _CHANCE
    possible = sum(clue.weight * clue.windows.scores.max() for clue in clues)
    if possible <= to_beat:
        return []
    uses = _search(clues, created_at, set_back)
    totals = _best_totals(uses)
    best = max((float(total.max()) for total in totals), default=0)
    if best - chance * (possible - best) <= to_beat:
        return []
    used = [pair for pair in zip(uses, totals, strict=True) if pair[1].max() > best - 1e-6]
    margin = _NEARLY_AS_GOOD + _STEP * (len(used) < _FEW_TIES)
    return [_tie(use, total > best - margin) for use, total in used]


def _search(clues: Sequence[Clue], created_at: int | None, set_back: Floats) -> list[_Use]:
    low, high = (-_ANY_TIME_MS, _ANY_TIME_MS) if created_at is None else (created_at, created_at)
    beam = _Readings(np.zeros(1, np.intp), *np.array([[0], [low], [high], [0]], float))
    uses, next_id = [], 1
    for clue in clues:
        use = _use(clue, beam, next_id, set_back)
        if len(use.windows):
            uses.append(use)
            next_id += len(use.windows)
            # The newest hypotheses stay whatever their score, since a step pays off only later.
            beam = beam.take(_best(beam.score)).joined(use.readings)
    return uses


def _use(clue: Clue, beam: _Readings, first_id: int, set_back: Floats) -> _Use:
    windows = _worth_trying(clue, beam)
    low = clue.windows.starts[windows] - SLACK_MS - clue.moment
    high = clue.windows.ends[windows] + SLACK_MS - clue.moment
    elapsed = np.abs(clue.moment - beam.moment)
    least, most = beam.low - MOST_DRIFT * elapsed, beam.high + MOST_DRIFT * elapsed
    back, forward = least[:, None] - high, low - most[:, None]
    step = np.maximum(back, forward)
    # A clock that is set at all may be set by any amount, so a large step costs little more.
    costs = np.where(step > 0, _STEP + np.log1p(step.clip(0) / 1000), 0)
    passed = set_back.searchsorted(beam.low + beam.moment)[:, None]
    costs[(back > 0) & (set_back.searchsorted(high + clue.moment) > passed)] -= _STEP
    # Time does not run backwards. Only the start may be on another clock altogether.
    costs[((beam.low - elapsed)[:, None] > high) & (beam.id > 0)[:, None]] = np.inf
    gains = clue.weight * clue.windows.scores[windows] - costs

    totals = beam.score[:, None] + gains
    kept = _best(totals.max(axis=0))
    rows = totals.argmax(axis=0)[kept]
    drifted = step[rows, kept] <= 0
    low = np.where(drifted, np.maximum(low[kept], least[rows]), low[kept])
    high = np.where(drifted, np.minimum(high[kept], most[rows]), high[kept])
    ids, moments = first_id + np.arange(len(kept)), np.full(len(kept), float(clue.moment))
    readings = _Readings(ids, moments, low, high, totals[rows, kept])
    return _Use(clue, windows[kept], readings, beam.id, gains[:, kept])


def _worth_trying(clue: Clue, beam: _Readings) -> Indexes:
    """The windows near each hypothesis's last and predicted time, and the best one's next."""
    starts = clue.windows.starts
    if len(starts) <= _CALLS_AHEAD:
        return np.arange(len(starts))
    left_off = starts.searchsorted(beam.low + beam.moment)
    around = np.append(left_off, starts.searchsorted(beam.low + clue.moment))[:, None] + _NEARBY
    ahead = left_off[beam.score.argmax()] + np.arange(_CALLS_AHEAD)
    return np.unique(np.append(around, ahead).clip(0, len(starts) - 1))


def _best(scores: Floats) -> Indexes:
    return np.argsort(-scores, kind="stable")[:_BEAM]


def _best_totals(uses: Sequence[_Use]) -> list[Floats]:
    """For each way of using each clue, the score of the best whole hypothesis with it."""
    still_to_gain = np.zeros(1 + sum(len(use.windows) for use in uses))
    for use in reversed(uses):
        through = (use.gains + still_to_gain[use.readings.id]).max(axis=1)
        still_to_gain[use.earlier] = np.maximum(still_to_gain[use.earlier], through)
    return [use.readings.score + still_to_gain[use.readings.id] for use in uses]


def _tie(use: _Use, plausible: NDArray[np.bool_]) -> Tie:
    kind, moment, (starts, ends, _), _ = use.clue
    windows = use.windows[plausible]
    return Tie(kind, moment, int(starts[windows].min()), int(ends[windows].max()))
