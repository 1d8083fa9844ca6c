"""Clues: moments of the recording whose wall-clock time is roughly known."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from replayer.analysis.alignment.sync_points import ClueKind
from replayer.analysis.alignment.wall_clock import WallClock
from replayer.analysis.commands import Command, commands_in
from replayer.analysis.ticks import Ticks
from replayer.formats.recording.model import Action
from replayer.formats.recording.outline import Outline
from replayer.formats.transcripts.model import Entry

LEAD_MS = 60_000
"""How long before its world an agent may start."""

# The score of each kind of clue. `beam_search` weighs these against the cost of clock steps.
_CHAT, _TICK, _ACTION, _NAMED_ACTION = 12, 6, 4, 2.5
_PAUSE_MS = 4000  # Actions that are closer together than this count for less.
_BURST_MS = 1000
_CALL_EDGE_MS = 30_000
_TOLERANCE_MS = 250
_CHAT_DELAY_MS = 100

_SEEN_TICK = re.compile(r"""tick(?<=["']tick)\\?["']: ?(\d{1,15})""")


class Windows(NamedTuple):
    """Spans of wall-clock time in order, and the score for lying in each."""

    starts: NDArray[np.float64]
    ends: NDArray[np.float64]
    scores: NDArray[np.float64]


class Clue(NamedTuple):
    """A moment that probably lies in one of the windows."""

    kind: ClueKind
    moment: int
    windows: Windows
    weight: float = 1

    def score_if(self, origin: int) -> float:
        """The clue's score if the clocks ran in step from that origin."""
        (starts, ends, scores), at = self.windows, origin + self.moment
        inside = (starts <= at + _TOLERANCE_MS) & (ends >= at - _TOLERANCE_MS)
        return self.weight * float(max(scores[inside].tolist(), default=0))


@dataclass(frozen=True)
class _Call:
    start: int
    end: int
    command: Command


def own_actions(world: Outline, others: Container[str]) -> list[Action]:
    """The agent's actions. Empty if several players could be the agent."""
    names = {player.id: player.name for player in world.players}
    actions = [action for action in world.actions if action.player not in others]
    actors = {names.get(action.player, action.player) for action in actions}
    return actions if len(actors) == 1 else []


def find_clues(
    entries: Sequence[Entry],
    wall: WallClock,
    world: Outline,
    actions: Sequence[Action],
    created_at: int | None,
) -> list[Clue]:
    calls = [
        _Call(wall.time(entry.at), wall.time(command.call.ended_at or entry.at), command)
        for _, entry, command in commands_in(entries)
        if command.reaches_world
    ]
    clues = [*_of_ticks(calls, world, created_at), *_of_actions(calls, actions)]
    # Chat uses the same wall clock as `created_at`, so it is no help without it.
    if created_at is not None:
        clues += _of_chat(world, wall)
    return sorted(clues, key=lambda clue: clue.moment)


def _of_ticks(calls: Sequence[_Call], world: Outline, created_at: int | None) -> list[Clue]:
    """A tick happened during the first call that printed it. Later ones only read a log."""
    printed: dict[int, _Call] = {}
    for call in calls:
        seen = _SEEN_TICK.findall(call.command.call.result or "")
        if seen and (created_at is None or _may_be_in_world(call, calls, created_at, world.end)):
            printed.setdefault(int(seen[-1]), call)

    ticks = Ticks(world.checkpoint_ticks, world.checkpoint_times)
    seen_at = [
        (moment, printed[tick])
        for numbering in ticks.numberings(world.actions)
        for tick, moment in ticks.seen_at(list(printed), numbering)
        if moment <= world.end
    ]
    if created_at is not None:
        # After the world's end, ticks that start again are the next world's.
        on_time = (ms for ms, call in seen_at if call.start <= created_at + ms <= call.end)
        confirmed, end = max(on_time, default=0), created_at + world.end
        seen_at = [(ms, call) for ms, call in seen_at if call.start <= end or ms >= confirmed]
    return [Clue("tick", ms, _window(call.start, call.end, _TICK)) for ms, call in seen_at]


def _may_be_in_world(call: _Call, calls: Sequence[_Call], created_at: int, end: int) -> bool:
    """Rules out calls made in an earlier world, unless the session's whole clock is off."""
    first, last = calls[0].start, calls[-1].end
    overlap = min(last, created_at + end) - max(first, created_at)
    return call.end >= created_at - LEAD_MS or 2 * overlap < min(last - first, end)


def _of_actions(calls: Sequence[_Call], actions: Sequence[Action]) -> Iterator[Clue]:
    """An action was sent while some call ran, most likely one that names it."""
    if not (calls and actions):
        return
    parts = sorted((*part, index) for index, call in enumerate(calls) for part in _parts_of(call))
    starts, ends, shares, owners = np.array(parts, float).T.copy()
    texts = [call.command.text.lower().replace("_", "") for call in calls]

    windows: dict[str, Windows] = {}
    previous = -_PAUSE_MS
    for action, following in zip(actions, [*actions[1:], None], strict=True):
        ends_burst = following is None or following.ms - action.ms >= _BURST_MS
        if action.ms - previous < _BURST_MS and not ends_burst:
            continue
        if (type := action.type.lower()) not in windows:
            named = np.array([type in text for text in texts])[owners.astype(int)]
            windows[type] = Windows(starts, ends, (_ACTION + _NAMED_ACTION * named) * shares)
        weight = min(max(action.ms - previous, _BURST_MS / 2) / _PAUSE_MS, 1)
        yield Clue("action", action.ms, windows[type], weight)
        previous = action.ms


def _parts_of(call: _Call) -> Iterator[tuple[int, int, float]]:
    """Splits a call into weighted spans. In the middle of a long one, the machine may sleep."""
    if call.end - call.start <= 2 * _CALL_EDGE_MS:
        yield call.start, call.end, 1
    else:
        yield call.start, call.start + _CALL_EDGE_MS, 1
        yield call.start + _CALL_EDGE_MS, call.end - _CALL_EDGE_MS, 0.5
        yield call.end - _CALL_EDGE_MS, call.end, 1


def _of_chat(world: Outline, wall: WallClock) -> Iterator[Clue]:
    for message in world.chat:
        if (second := message.sent_at) is not None:
            start, end = wall.time(second - _CHAT_DELAY_MS), wall.time(second + 1000)
            yield Clue("chat", message.ms, _window(start, end, _CHAT))


def _window(start: int, end: int, score: float) -> Windows:
    return Windows(*np.array([[start], [end], [score]], float))
