"""Turns a recording's checkpoints and deltas into tracks.

Both delta schemes come down to one rule. An entity has the value that its last checkpoint gave it,
unless a delta has overridden that value and the override has not yet expired. In scheme A an
override lasts for its own row; in scheme B, until the next checkpoint.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from replayer.formats.recording.model import ABSENT, Motion, PlayerState, Recording, Writes
from replayer.tracks.tracks import POSITION_SCALE, ROTATION_SCALE, Tracks

Keys = NDArray[np.int64]
"""An entity and a row in one number, which sorts by entity and then by row."""

_ROW_BITS = 31
_ROW_MASK = 2**_ROW_BITS - 1
_INT32_MAX = 2**31 - 1


def resolve(recording: Recording) -> Tracks:
    motion = recording.motion
    checkpoints, deltas = motion.checkpoints, motion.deltas
    look = _Property(motion, checkpoints.look, deltas.look, _look_indexes, [ABSENT])
    position = _Property(motion, checkpoints.position, deltas.position, _positions, [0, 0, 0])
    rotation = _Property(
        motion, checkpoints.rotation, deltas.rotation, _quaternions, [0, 0, 0, ROTATION_SCALE]
    )

    keys = np.sort(np.concatenate([p.change_keys for p in (look, position, rotation)]))
    entity, ms = keys >> _ROW_BITS, motion.row_times[keys & _ROW_MASK]
    last_of_moment = (np.diff(entity, append=-1) != 0) | (np.diff(ms, append=-1) != 0)
    keys = keys[last_of_moment]

    looks = look.at(keys)
    exists = looks != ABSENT
    tracks = Tracks(
        start=int(motion.row_times[0]),
        end=motion.end,
        looks=motion.looks,
        entity=entity[last_of_moment],
        ms=ms[last_of_moment],
        look=looks[:, 0],
        position=position.at(keys) * exists,
        rotation=rotation.at(keys) * exists,
    )
    return _mark_bodies(tracks.without_repeats(), recording.log.player_states)


class _Property:
    """One property of all entities, at any row."""

    def __init__(
        self,
        motion: Motion,
        checkpoints: Writes,
        deltas: Writes,
        convert: Callable[[NDArray[np.float64]], NDArray[Any]],
        default: list[int],
    ) -> None:
        self._base_keys, base_order = _sorted_keys(checkpoints)
        self._override_keys, override_order = _sorted_keys(deltas)
        written = convert(
            np.concatenate([checkpoints.value[base_order], deltas.value[override_order]])
        )
        self._values = np.concatenate([written, np.array([default], written.dtype)])

        rows = self._override_keys & _ROW_MASK
        if motion.scheme == "A":
            self._expiry_keys = self._override_keys + 1
        else:
            ends = np.append(motion.checkpoint_rows, len(motion.row_times))
            self._expiry_keys = self._override_keys - rows + ends[np.searchsorted(ends, rows)]

        renewed = self._expiry_keys >= np.append(self._override_keys[1:], np.iinfo(np.int64).max)
        lapses = self._expiry_keys[~renewed]
        lapses = lapses[lapses & _ROW_MASK < len(motion.row_times)]
        self.change_keys = np.concatenate([self._base_keys, self._override_keys, lapses])

    def at(self, keys: Keys) -> NDArray[Any]:
        # A search that finds nothing gives -1, which picks the appended value.
        base = np.searchsorted(self._base_keys, keys, side="right") - 1
        has_base = np.append(self._base_keys, -1)[base] >> _ROW_BITS == keys >> _ROW_BITS
        override = np.searchsorted(self._override_keys, keys, side="right") - 1
        overridden = np.append(self._expiry_keys, -1)[override] > keys
        source = np.where(overridden, len(self._base_keys) + override, np.where(has_base, base, -1))
        return self._values.take(source, axis=0)


def _sorted_keys(writes: Writes) -> tuple[Keys, NDArray[np.int64]]:
    keys = writes.entity << _ROW_BITS | writes.row
    order = np.argsort(keys, kind="stable")
    return keys[order], order


def _look_indexes(values: NDArray[np.float64]) -> NDArray[np.int64]:
    return values.astype(np.int64)


def _positions(values: NDArray[np.float64]) -> NDArray[np.int32]:
    reach = _INT32_MAX // POSITION_SCALE
    scaled: NDArray[np.float64] = values.clip(-reach, reach) * POSITION_SCALE
    return scaled.round().astype(np.int32)


def _quaternions(matrices: NDArray[np.float64]) -> NDArray[np.int32]:
    xx, xy, xz, yx, yy, yz, zx, zy, zz = matrices.clip(-1, 1).T
    # Each line is the quaternion times four times one of its own parts. The line of the largest
    # part is the one furthest from zero, and so the most exact.
    lines = np.array(
        [
            [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
            [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
            [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
            [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
        ]
    )
    best = lines[lines.diagonal().argmax(axis=1), :, np.arange(len(matrices))]
    scale = np.copysign(ROTATION_SCALE, best[:, 3]) / np.linalg.norm(best, axis=1)
    quaternions: NDArray[np.int32] = np.rint(best * scale[:, None]).astype(np.int32)
    return quaternions


def _mark_bodies(tracks: Tracks, states: Sequence[PlayerState]) -> Tracks:
    """Names the player in each body's look, from the moment that the body appears.

    Scheme A lists a new player up to a second after that, and a reset can reuse a body's id.
    """
    looks, look = list(tracks.looks), tracks.look.copy()
    first_listings = {(state.body, state.player): state for state in reversed(states)}
    for (body, player), state in reversed(first_listings.items()):
        first, stop = (
            np.searchsorted(tracks.entity, [body, body + 1]) if body is not None else (0, 0)
        )
        ms, own = tracks.ms[first:stop], tracks.look[first:stop]
        listed = np.searchsorted(ms, state.ms, side="right") - 1
        if listed < 0 or own[listed] == ABSENT:
            continue
        appeared = np.flatnonzero(own[:listed] == ABSENT).max(initial=0)
        for index in np.unique(own[own != ABSENT]):
            if tracks.looks[index].shape == tracks.looks[own[listed]].shape:
                look[first + appeared : stop][own[appeared:] == index] = len(looks)
                looks.append(msgspec.structs.replace(tracks.looks[index], player=player))
    return replace(tracks, looks=looks, look=look)
