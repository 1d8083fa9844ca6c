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
from replayer.analysis.alignment.sync_points import MOST_DRIFT, SLACK_MS, SyncPoint

_DECISIVE = 10  # How much better than the plain wall clock a hypothesis must be.
_NEARLY_AS_GOOD = 4.5
_FEW_SYNC_POINTS = 20  # Fewer than this can agree by chance, so they need a wider margin.
_STEP = 6  # What it costs to suppose that the clock was set, or that the machine slept.
_CHANCE = 0.2  # The share of unexplained clues that a fitted clock matches by chance.
_BEAM = 24
_ANY_TIME_MS = 10**15
_NEARBY = np.arange(-2, 3)
_CALLS_AHEAD = 64

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


class _Hypotheses(NamedTuple):
    """Hypotheses so far, each given by its last sync point. Each field is an array over them."""

    id: Indexes
    moment: Floats
    low: Floats  # The offsets that it allows.
    high: Floats
    score: Floats

    def take(self, rows: Indexes) -> "_Hypotheses":
        return _Hypotheses(self.id[rows], *(column[rows] for column in self[1:]))

    def joined(self, others: "_Hypotheses") -> "_Hypotheses":
        return _Hypotheses(*(np.concatenate(pair) for pair in zip(self, others, strict=True)))


class _ClueOptions(NamedTuple):
    """The ways of using one clue, and what each adds to each earlier hypothesis."""

    clue: Clue
    windows: Indexes
    hypotheses: _Hypotheses
    earlier: Indexes
    gains: Floats


def find_sync_points(
    clues: Sequence[Clue], created_at: int | None, set_back: Floats
) -> list[SyncPoint]:
    """Returns sync points in order, or none if `created_at` explains the clues.

    `set_back` lists the steps that the transcript itself shows. Assuming those costs nothing.
    """
    to_beat, chance = 0.0, 0.0
    if created_at is not None and not len(set_back):
        to_beat, chance = _DECISIVE + sum(clue.score_if(created_at) for clue in clues), _CHANCE
    possible = sum(clue.weight * clue.windows.scores.max() for clue in clues)
    if possible <= to_beat:
        return []
    options = _search(clues, created_at, set_back)
    totals = _best_totals(options)
    best = max((float(total.max()) for total in totals), default=0)
    if best - chance * (possible - best) <= to_beat:
        return []
    used = [pair for pair in zip(options, totals, strict=True) if pair[1].max() > best - 1e-6]
    margin = _NEARLY_AS_GOOD + _STEP * (len(used) < _FEW_SYNC_POINTS)
    return [_sync_point(option, total > best - margin) for option, total in used]


def _search(clues: Sequence[Clue], created_at: int | None, set_back: Floats) -> list[_ClueOptions]:
    low, high = (-_ANY_TIME_MS, _ANY_TIME_MS) if created_at is None else (created_at, created_at)
    beam = _Hypotheses(np.zeros(1, np.intp), *np.array([[0], [low], [high], [0]], float))
    options, next_id = [], 1
    for clue in clues:
        option = _options_for(clue, beam, next_id, set_back)
        if len(option.windows):
            options.append(option)
            next_id += len(option.windows)
            # The newest hypotheses stay whatever their score, since a step pays off only later.
            beam = beam.take(_best(beam.score)).joined(option.hypotheses)
    return options


def _options_for(clue: Clue, beam: _Hypotheses, first_id: int, set_back: Floats) -> _ClueOptions:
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
    hypotheses = _Hypotheses(ids, moments, low, high, totals[rows, kept])
    return _ClueOptions(clue, windows[kept], hypotheses, beam.id, gains[:, kept])


def _worth_trying(clue: Clue, beam: _Hypotheses) -> Indexes:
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


def _best_totals(options: Sequence[_ClueOptions]) -> list[Floats]:
    """For each way of using each clue, the score of the best whole hypothesis with it."""
    still_to_gain = np.zeros(1 + sum(len(option.windows) for option in options))
    for option in reversed(options):
        through = (option.gains + still_to_gain[option.hypotheses.id]).max(axis=1)
        still_to_gain[option.earlier] = np.maximum(still_to_gain[option.earlier], through)
    return [option.hypotheses.score + still_to_gain[option.hypotheses.id] for option in options]


def _sync_point(option: _ClueOptions, plausible: NDArray[np.bool_]) -> SyncPoint:
    kind, moment, (starts, ends, _), _ = option.clue
    windows = option.windows[plausible]
    return SyncPoint(kind, moment, int(starts[windows].min()), int(ends[windows].max()))
