"""When things moved, and when nothing happened. Spans are in milliseconds."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from replayer.tracks.tracks import Tracks

Span = tuple[int, int]

_PAUSE_WITHIN_MOVEMENT = 500
_SHORTEST_IDLE = 10_000
_IDLE_MARGIN = 1_500
"""Kept on each side of a skipped span, so that a viewer sees the next thing begin."""


class Movement(Struct):
    players: list[Span] = []
    objects: list[Span] = []


def movement(tracks: Tracks) -> Movement:
    # The smallest steps are a resting body's rounding flicker.
    moved = np.zeros(len(tracks), bool)
    for column in *tracks.position.T, *tracks.rotation.T:
        moved |= np.abs(np.diff(column, prepend=0)) > 1
    moved &= tracks.ms > tracks.start
    is_body = np.array([*(look.player is not None for look in tracks.looks), False])[tracks.look]
    return Movement(_spans(tracks.ms[moved & is_body]), _spans(tracks.ms[moved & ~is_body]))


def idle_spans(busy: Iterable[Span], duration: int) -> list[Span]:
    """The long gaps between busy spans, which may overlap and come in any order."""
    idle = []
    quiet_since = 0
    for start, end in [*sorted(busy), (duration + _IDLE_MARGIN, duration)]:
        if start - quiet_since >= _SHORTEST_IDLE:
            idle.append((quiet_since, start - _IDLE_MARGIN))
        quiet_since = max(quiet_since, end + _IDLE_MARGIN)
    return idle


def _spans(moments: NDArray[np.int64]) -> list[Span]:
    moments = np.sort(moments)
    breaks = np.flatnonzero(np.diff(moments) > _PAUSE_WITHIN_MOVEMENT) + 1
    bounds = pairwise([0, *breaks.tolist(), len(moments)])
    return [(int(moments[first]), int(moments[stop - 1])) for first, stop in bounds if stop]
