"""Turns a recording's checkpoints and deltas into tracks.

Both delta schemes come down to one rule. An entity has the value that its last checkpoint gave it,
unless a delta has overridden that value and the override has not yet expired. In scheme A an
override lasts for its own row; in scheme B, until the next checkpoint.
"""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
import numpy as np
from numpy.typing import NDArray

from replayer.formats.recording.model import ABSENT, Motion, PlayerState, Recording, Writes
from replayer.formats.recording.poses import ROTATION_SCALE
from replayer.tracks.tracks import Tracks

Keys = NDArray[np.int64]
"""An entity and a row in one number, which sorts by entity and then by row."""

_ROW_BITS = 31
_ROW_MASK = 2**_ROW_BITS - 1


def resolve(recording: Recording) -> Tracks:
    return _name_players(_samples(recording.motion).without_repeats(), recording.log.player_states)


def _samples(motion: Motion) -> Tracks:
    checkpoints, deltas = motion.checkpoints, motion.deltas
    look = _Property(motion, checkpoints.look, deltas.look, [ABSENT])
    position = _Property(motion, checkpoints.position, deltas.position, [0, 0, 0])
    rotation = _Property(motion, checkpoints.rotation, deltas.rotation, [0, 0, 0, ROTATION_SCALE])

    keys = np.zeros(0, np.int64)
    for each in look, position, rotation:
        keys = _last_of_each_moment(np.concatenate([keys, *each.change_keys()]), motion)
    looks = look.at(keys)
    exists = looks != ABSENT
    return Tracks(
        start=int(motion.row_times[0]),
        end=motion.end,
        looks=motion.looks,
        position=position.at(keys) * exists,
        rotation=rotation.at(keys) * exists,
        look=looks[:, 0].astype(np.int64),
        entity=keys >> _ROW_BITS,
        ms=motion.row_times[keys & _ROW_MASK],
    )


def _last_of_each_moment(keys: Keys, motion: Motion) -> Keys:
    """Keeps each entity's last key in each millisecond, since several rows may share one."""
    keys.sort()
    moments = keys & ~_ROW_MASK | motion.row_times[keys & _ROW_MASK]
    return keys.compress(np.diff(moments, append=-1) != 0)


class _Property:
    """One property of all entities, at any row."""

    def __init__(
        self, motion: Motion, checkpoints: Writes, deltas: Writes, default: list[int]
    ) -> None:
        self._rows = len(motion.row_times)
        self._base_keys, base_order = _sorted_keys(checkpoints)
        self._override_keys, override_order = _sorted_keys(deltas)
        written = checkpoints.value[base_order], deltas.value[override_order]
        self._values = np.concatenate([*written, np.array([default], np.int32)])

        rows = self._override_keys & _ROW_MASK
        if motion.scheme == "A":
            self._expiry_keys = self._override_keys + 1
        else:
            ends = np.append(motion.checkpoint_rows, self._rows)
            self._expiry_keys = self._override_keys - rows + ends[np.searchsorted(ends, rows)]

    def change_keys(self) -> list[Keys]:
        renewed = self._expiry_keys >= np.append(self._override_keys[1:], np.iinfo(np.int64).max)
        lapses = self._expiry_keys[~renewed]
        return [self._base_keys, self._override_keys, lapses[lapses & _ROW_MASK < self._rows]]

    def at(self, keys: Keys) -> NDArray[np.int32]:
        # A search that finds nothing gives -1, which picks the appended value.
        base = np.searchsorted(self._base_keys, keys, side="right") - 1
        has_base = np.append(self._base_keys, -1)[base] >> _ROW_BITS == keys >> _ROW_BITS
        override = np.searchsorted(self._override_keys, keys, side="right") - 1
        overridden = np.append(self._expiry_keys, -1)[override] > keys
        source = np.where(overridden, len(self._base_keys) + override, np.where(has_base, base, -1))
        return self._values.take(source, axis=0)


def _sorted_keys(writes: Writes) -> tuple[Keys, NDArray[np.int64]]:
    keys = writes.entity.astype(np.int64) << _ROW_BITS | writes.row
    order = np.argsort(keys, kind="stable")
    return keys[order], order


def _name_players(tracks: Tracks, states: Sequence[PlayerState]) -> Tracks:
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
