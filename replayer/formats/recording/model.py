"""What a world recording holds. Times are milliseconds on the recording's own clock."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Vec3 = tuple[float, float, float]

Scheme = Literal["A", "B"]
"""What a delta is relative to. A: the last checkpoint. B: the row before."""

ABSENT = -1
"""In place of a look's index while an entity does not exist."""

ANSWER_TICKS = 3
"""The released engine answers an action about two ticks after it took effect."""


class Player(Struct, frozen=True):
    id: str
    name: str


class Look(Struct, frozen=True, omit_defaults=True):
    """Everything about an entity but its pose."""

    shape: str
    size: Vec3
    role: str
    material: str
    color: Vec3
    visible: bool
    transparency: float
    anchored: bool
    casts_shadow: bool
    player: Player | None = None
    label: tuple[str, ...] = ()
    attributes: dict[str, Any] | None = None


class PlayerState(Struct, frozen=True):
    """A player's state from `ms` until that player's next state."""

    ms: int
    player: Player
    body: int | None
    humanoid_state: str
    last_result: str


class Action(Struct, frozen=True):
    """Something an agent asked of the world, whether or not it worked."""

    ms: int
    player: str
    type: str
    data: Any
    tick: int | None = None  # The tick of the observation that answered it.
    earliest: int | None = None  # Its earliest possible effect, going by its tick.


class ChatMessage(Struct, frozen=True):
    ms: int
    player: str
    name: str
    text: str
    sent_at: int | None = None  # The wall clock in epoch milliseconds, cut to the second.


class Log(Struct):
    """All of a recording that is not motion."""

    world_name: str
    created_at: int | None  # Epoch milliseconds.
    checkpoint_ticks: list[int]
    checkpoint_times: list[int]
    player_states: list[PlayerState]
    actions: list[Action]
    chat: list[ChatMessage]

    @property
    def players(self) -> list[Player]:
        return list(dict.fromkeys(state.player for state in self.player_states))


@dataclass(frozen=True)
class Writes:
    """The values that rows gave to one property of entities."""

    row: NDArray[np.int32]
    entity: NDArray[np.uint32]
    value: NDArray[np.int32]  # One row for each write.


@dataclass(frozen=True)
class Changes:
    look: Writes  # An index into `Motion.looks`, or ABSENT.
    position: Writes  # Quantised by `poses`, as is the rotation.
    rotation: Writes


@dataclass(frozen=True)
class Motion:
    """The rows' content, before the delta scheme is applied. Rows are in reading order."""

    scheme: Scheme
    row_times: NDArray[np.int64]
    checkpoint_rows: NDArray[np.int64]
    end: int
    looks: list[Look]
    checkpoints: Changes  # Each is relative to the checkpoint before.
    deltas: Changes


@dataclass(frozen=True)
class Recording:
    log: Log
    motion: Motion
