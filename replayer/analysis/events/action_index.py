"""Players' actions, indexed by when they can have taken effect."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence

from replayer.analysis.ticks import TICK_MS, Ticks
from replayer.formats.recording.model import ANSWER_TICKS, Action, Vec3

_LONGEST_ANSWER_MS = 5000
_FARTHEST = 1e9


class ActionIndex:
    def __init__(self, actions: Sequence[Action], ticks: Ticks) -> None:
        self.actions, self._ticks = actions, ticks
        answers = ANSWER_TICKS * TICK_MS * ticks.slowness([action.ms for action in actions])
        self.earliest = list(map(_earliest, actions, answers.astype(int).tolist()))
        """For each action, the first moment at which it can have had an effect."""
        self._sent: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._claimed: set[int] = set()
        for index, action in enumerate(actions):
            self._sent[action.player, action.type].append(index)

    def has(self, player: str, *types: str) -> bool:
        return any(self._sent[player, type] for type in types)

    def between(self, player: str, types: Sequence[str], start: int, end: int) -> list[int]:
        found = []
        for type in types:
            sent = self._sent[player, type]
            first = bisect_left(sent, start, key=self._time)
            logged = sent[first : bisect_right(sent, end + _LONGEST_ANSWER_MS, key=self._time)]
            found += [index for index in logged if self.earliest[index] <= end]
        return sorted(found)

    def unclaimed(self, player: str, types: Sequence[str], start: int, end: int) -> list[int]:
        return [i for i in self.between(player, types, start, end) if i not in self._claimed]

    def claim(self, player: str, types: Sequence[str], ms: int, delay: int) -> int | None:
        """Takes the unclaimed action nearest to an effect. Each explains one effect at most."""
        free = self.unclaimed(
            player, types, ms - round(delay * float(self._ticks.slowness(ms))), ms
        )
        nearest = min(free, key=lambda index: abs(self._time(index) - ms), default=None)
        if nearest is not None:
            self.mark_claimed(nearest)
        return nearest

    def mark_claimed(self, index: int) -> None:
        self._claimed.add(index)

    def _time(self, index: int) -> int:
        return self.actions[index].ms


def _earliest(action: Action, usual_answer: int) -> int:
    by_tick = action.ms if action.earliest is None else action.earliest
    return max(min(by_tick, action.ms - usual_answer), action.ms - _LONGEST_ANSWER_MS)


def vector(action: Action, key: str) -> Vec3 | None:
    """Three numbers from an action's data. Like the world, it takes `"1.5"` for a number."""
    match action.data.get(key) if isinstance(action.data, dict) else None:
        case [x, y, z, *_] if not any(isinstance(part, bool) for part in (x, y, z)):
            try:
                found = float(x), float(y), float(z)
            except (TypeError, ValueError, OverflowError):
                return None
            return found if all(abs(part) < _FARTHEST for part in found) else None
    return None
