"""How each action went: when its effect was over, or why it had none."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence

from replayer.analysis.events.action_index import vector
from replayer.analysis.events.bodies import BodyMotion
from replayer.analysis.events.model import Event, Outcome
from replayer.analysis.events.scene import Scene
from replayer.formats.recording.model import Action, Log, PlayerState

_EFFECTS = {"Jump": "jump", "Pickup": "pickup", "Place": "place", "Throw": "throw"}
_UNREPORTED = ("MoveTo", "Jump", "Stop", "Reset")  # These leave LastActionResult as it was.
_WALK_DELAY_MS = 500
_SHORTEST_WALK_MS = 100
_ARRIVED = 0.6


def find_outcomes(
    log: Log, events: Iterable[Event], motions: Sequence[BodyMotion], scene: Scene
) -> list[Outcome]:
    effects = {(event.action, str(event.kind)): event for event in events}
    reports = _Reports(log)
    # Another world may carry things in a way that is not recognised here.
    carrying_is_seen = any(kind == "pickup" for _, kind in effects) or not reports.has(
        "PickupSuccess"
    )
    motions_of = defaultdict(list)
    for motion in motions:
        motions_of[motion.body.player].append(motion)

    outcomes = []
    next_report: dict[str, int] = {}
    next_move: dict[str, int] = {}
    for index, action in reversed(list(enumerate(log.actions))):
        player, outcome = action.player, Outcome(action.ms)
        earliest = scene.action_index.earliest[index]
        reason = reports.failure(action, earliest, next_report.get(player, scene.end))
        if effect := effects.get((index, _EFFECTS.get(action.type, ""))):
            outcome.end = max(action.ms, effect.end)
        elif action.ms < scene.start:
            outcome.failed = reason  # Its effect came before the first row.
        elif action.type == "MoveTo":
            superseded = next_move.get(player, scene.end)
            outcome = _walk(action, earliest, motions_of[player], superseded, scene)
        elif action.type == "Jump" or (action.type in _EFFECTS and carrying_is_seen):
            outcome.failed = reason or ""
        elif action.type not in _UNREPORTED:
            outcome.failed = reason
        outcomes.append(outcome)
        if action.type not in _UNREPORTED:
            next_report[player] = earliest
        if action.type in ("MoveTo", "Stop"):
            next_move[player] = action.ms
    return outcomes[::-1]


def _walk(
    action: Action, earliest: int, motions: Sequence[BodyMotion], superseded: int, scene: Scene
) -> Outcome:
    target = vector(action, "position")
    motion = next(
        (motion for motion in motions if motion.body.start <= action.ms <= motion.body.end), None
    )
    if target is None:
        return Outcome(action.ms, "InvalidPosition")
    if motion is None:
        return Outcome(action.ms)
    delay = scene.duration(_WALK_DELAY_MS, action.ms)
    halt = motion.walk_end(earliest, max(superseded, action.ms + delay))
    if halt is not None:
        return Outcome(max(action.ms, min(halt, superseded)))
    needless = math.dist(motion.body.at(action.ms)[::2], target[::2]) <= _ARRIVED
    had_no_time = superseded - action.ms < scene.duration(_SHORTEST_WALK_MS, action.ms)
    return Outcome(action.ms, None if needless or had_no_time else "")


class _Reports:
    """Reads LastActionResult. Delta scheme A has it only at checkpoints, so some are missed."""

    def __init__(self, log: Log) -> None:
        self._checkpoints = log.checkpoint_times
        self._states: dict[str, list[PlayerState]] = defaultdict(list)
        for state in log.player_states:
            self._states[state.player.id].append(state)

    def has(self, result: str) -> bool:
        return any(state.last_result == result for own in self._states.values() for state in own)

    def failure(self, action: Action, earliest: int, until: int) -> str | None:
        """The reason, if the result was seen after this action and before the next."""
        states = self._states[action.player]
        if not (count := bisect_left(states, until, key=lambda state: state.ms)):
            return None
        state = states[count - 1]
        confirmed = bisect_left(self._checkpoints, until) > bisect_right(
            self._checkpoints, action.ms
        )
        if state.ms < earliest and not confirmed:
            return None
        if state.last_result == "InvalidAction" and action.type not in (*_EFFECTS, *_UNREPORTED):
            return state.last_result
        what, _, reason = state.last_result.partition("Failed:")
        return reason[:100] if reason and what == action.type else None
