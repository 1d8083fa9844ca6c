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
_NEARBY = np.arange(-2, 3)[:, None]
_CALLS_AHEAD = 64

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


_Hypotheses = Floats
"""Hypotheses so far, one in each column. Each is given by its last sync point, in these rows."""
_ID, _MOMENT, _LOW, _HIGH, _SCORE = range(5)  # It allows the offsets from low to high.


class _ClueOptions(NamedTuple):
    """The ways of using one clue, and what each adds to each earlier hypothesis."""

    clue: Clue
    windows: Indexes
    hypotheses: _Hypotheses
    earlier: Floats  # Their ids.
    gains: Floats


class _TicksToCome:
    """The printed ticks that the search has yet to reach, by when their calls ended.

    A hypothesis that skips ahead in the transcript can pick the calls that suit it, and so leads
    for a while. It pays only later, by missing these. Counting that now keeps the true one in view.
    """

    def __init__(self, clues: Sequence[Clue]) -> None:
        scores = {clue.windows.ends[0]: _most(clue) for clue in clues if clue.kind == "tick"}
        self._ends = np.array(sorted(scores), float)
        self._scores = np.array([0, *map(scores.get, self._ends)], float)
        self._running_total = self._scores.cumsum()

    def reach(self, clue: Clue) -> None:
        if clue.kind == "tick":
            self._scores[1 + self._ends.searchsorted(clue.windows.ends[0])] = 0
            self._running_total = self._scores.cumsum()

    def missed_from(self, wall_times: Floats) -> Floats:
        return self._running_total[self._ends.searchsorted(wall_times - SLACK_MS)]


def find_sync_points(
    clues: Sequence[Clue], created_at: int | None, set_back: Floats
) -> list[SyncPoint]:
    """Returns sync points in order, or none if `created_at` explains the clues.

    `set_back` lists the steps that the transcript itself shows. Assuming those costs nothing.
    """
    to_beat, chance = 0.0, 0.0
    origin = None if len(set_back) else created_at  # Of a wall clock that may have kept step.
    if origin is not None:
        to_beat, chance = _DECISIVE + sum(clue.score_if(origin) for clue in clues), _CHANCE
    most = list(map(_most, clues))
    # What is left unexplained counts against a hypothesis, since part of its score is then chance.
    needed = (to_beat + chance * sum(most)) / (1 + chance)
    options = _search(clues, most, needed, created_at, set_back)
    totals = _best_totals(options)
    best = max((float(total.max()) for total in totals), default=0)
    if best <= needed:
        return []
    used = [pair for pair in zip(options, totals, strict=True) if pair[1].max() > best - 1e-6]
    if origin is not None and _gives_up_firm_clues(clues, [o.clue for o, _ in used], origin):
        return []
    margin = _NEARLY_AS_GOOD + _STEP * (len(used) < _FEW_SYNC_POINTS)
    return [_sync_point(option, total > best - margin) for option, total in used]


def _gives_up_firm_clues(clues: Sequence[Clue], used: Sequence[Clue], origin: int) -> bool:
    """Whether a hypothesis leaves out ticks or chat, although the wall clock explains them all.

    If most actions have no call, crowding them into the few calls can outscore the truth.
    """
    firm = [clue for clue in clues if clue.kind != "action"]
    kept = sum(clue.kind != "action" for clue in used)
    return kept < len(firm) and all(clue.score_if(origin) > 0 for clue in firm)


def _most(clue: Clue) -> float:
    return clue.weight * float(clue.windows.scores.max())


def _search(
    clues: Sequence[Clue],
    most: Sequence[float],
    needed: float,
    created_at: int | None,
    set_back: Floats,
) -> list[_ClueOptions]:
    """Gives up once no hypothesis can score what is needed. `most` is what each clue can add."""
    low, high = (-_ANY_TIME_MS, _ANY_TIME_MS) if created_at is None else (created_at, created_at)
    beam = np.array([[0], [0], [low], [high], [0]], float)
    options, next_id, to_come = [], 1, sum(most)
    ticks = _TicksToCome(clues)
    for clue, its_most in zip(clues, most, strict=True):
        if beam[_SCORE].max() + to_come <= needed:
            return []
        to_come -= its_most
        leaders = _best(beam[_SCORE] - ticks.missed_from(beam[_LOW] + beam[_MOMENT]))
        ticks.reach(clue)
        options.append(_options_for(clue, beam, next_id, set_back))
        next_id += len(options[-1].windows)
        # The newest hypotheses stay whatever their score, since a step pays off only later.
        beam = np.concatenate([beam.take(leaders, axis=1), options[-1].hypotheses], axis=1)
    return options


def _options_for(clue: Clue, beam: _Hypotheses, first_id: int, set_back: Floats) -> _ClueOptions:
    """The matrices here have a row for each window, and a column for each hypothesis."""
    ids, moments, lows, highs, scores = beam
    windows = _worth_trying(clue, beam)
    low = clue.windows.starts[windows] - (SLACK_MS + clue.moment)
    high = clue.windows.ends[windows] + (SLACK_MS - clue.moment)
    elapsed = np.abs(clue.moment - moments)
    drift = MOST_DRIFT * elapsed
    least, most = lows - drift, highs + drift
    back = least - high[:, None]
    step = np.maximum(np.maximum(back, low[:, None] - most), 0)
    # A clock that is set at all may be set by any amount, so a large step costs little more.
    costs = np.log1p(step / 1000) + _STEP * np.sign(step)
    if len(set_back):
        passed = set_back.searchsorted(lows + moments)
        costs[(back > 0) & (set_back.searchsorted(high + clue.moment)[:, None] > passed)] -= _STEP
    # Time does not run backwards. Only the start may be on another clock altogether.
    costs[np.where(ids, lows - elapsed, -np.inf) > high[:, None]] = np.inf
    gains = (clue.weight * clue.windows.scores[windows])[:, None] - costs

    totals = scores + gains
    before = totals.argmax(axis=1)
    total = totals[np.arange(len(windows)), before]
    kept = _best(total)
    before, low, high = before[kept], low[kept], high[kept]
    drifted = step[kept, before] == 0
    hypotheses = np.empty((len(beam), len(kept)))
    hypotheses[_ID], hypotheses[_MOMENT] = np.arange(first_id, first_id + len(kept)), clue.moment
    hypotheses[_LOW] = np.maximum(low, least[before], out=low, where=drifted)
    hypotheses[_HIGH] = np.minimum(high, most[before], out=high, where=drifted)
    hypotheses[_SCORE] = total[kept]
    return _ClueOptions(clue, windows[kept], hypotheses, ids, gains.take(kept, axis=0))


def _worth_trying(clue: Clue, beam: _Hypotheses) -> Indexes:
    """The windows near each hypothesis's last and predicted time, and the best one's next."""
    starts = clue.windows.starts
    if len(starts) <= _CALLS_AHEAD:
        return np.arange(len(starts))
    left_off = starts.searchsorted(beam[_LOW] + beam[_MOMENT])
    around = np.concatenate([left_off, starts.searchsorted(beam[_LOW] + clue.moment)])
    worth = np.zeros(len(starts), bool)
    worth.put(around + _NEARBY, True, mode="clip")
    worth[left_off[beam[_SCORE].argmax()] :][:_CALLS_AHEAD] = True
    return worth.nonzero()[0]


def _best(scores: Floats) -> Indexes:
    return (-scores).argsort(kind="stable")[:_BEAM]


def _best_totals(options: Sequence[_ClueOptions]) -> list[Floats]:
    """For each way of using each clue, the score of the best whole hypothesis with it."""
    still_to_gain = np.zeros(1 + sum(len(option.windows) for option in options))
    totals = []
    for option in reversed(options):
        ahead, earlier = (
            still_to_gain[option.hypotheses[_ID].astype(int)],
            option.earlier.astype(int),
        )
        through = (option.gains + ahead[:, None]).max(axis=0)
        still_to_gain[earlier] = np.maximum(still_to_gain[earlier], through)
        totals.append(option.hypotheses[_SCORE] + ahead)
    return totals[::-1]


def _sync_point(option: _ClueOptions, plausible: NDArray[np.bool_]) -> SyncPoint:
    kind, moment, (starts, ends, _), _ = option.clue
    windows = option.windows[plausible]
    return SyncPoint(kind, moment, int(starts[windows].min()), int(ends[windows].max()))
