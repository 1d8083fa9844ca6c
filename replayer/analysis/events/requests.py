"""What players asked of the world, looked up by time."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence

import msgspec

from replayer.formats.recording.model import Action, Vec3

EARLY_MS = 50
"""The released engine logs an action about two ticks after it took effect."""

_FARTHEST = 1e9


class Requests:
    def __init__(self, actions: Sequence[Action]) -> None:
        self.actions = actions
        self._sent: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._claimed: set[int] = set()
        for index, action in enumerate(actions):
            self._sent[action.player, action.type].append(index)

    def has(self, player: str, type: str) -> bool:
        return bool(self._sent[player, type])

    def between(self, player: str, types: Sequence[str], start: int, end: int) -> list[int]:
        found = []
        for type in types:
            sent = self._sent[player, type]
            first = bisect_left(sent, start, key=self._time)
            found += sent[first : bisect_right(sent, end, key=self._time)]
        return sorted(found)

    def claim(self, player: str, types: Sequence[str], ms: int, delay: int) -> int | None:
        """The action nearest to an effect. Each action explains one such effect at most."""
        near = self.between(player, types, ms - delay, ms + EARLY_MS)
        free = (index for index in near if index not in self._claimed)
        nearest = min(free, key=lambda index: abs(self._time(index) - ms), default=None)
        if nearest is not None:
            self._claimed.add(nearest)
        return nearest

    def _time(self, index: int) -> int:
        return self.actions[index].ms


def vector(action: Action, key: str) -> Vec3 | None:
    """Three numbers from an action's data, which is whatever the agent sent."""
    try:
        found: Vec3 = msgspec.convert(action.data[key], Vec3)
    except (TypeError, KeyError, msgspec.ValidationError):
        return None
    return found if all(abs(part) < _FARTHEST for part in found) else None
