"""When a recording was made and who acted in it, from a few of its rows."""

from dataclasses import dataclass
from pathlib import Path

from replayer.formats.recording.container import open_container
from replayer.formats.recording.model import Action, ChatMessage, Log, Player
from replayer.formats.recording.rows import Checkpoint, RowDecoder

_MOST_PLAYERS = 64


@dataclass(frozen=True)
class Outline:
    created_at: int | None
    end: int
    players: list[Player]
    actions: list[Action]
    chat: list[ChatMessage]
    checkpoint_ticks: list[int]
    checkpoint_times: list[int]


def outline_of(log: Log, end: int) -> Outline:
    clock = log.checkpoint_ticks, log.checkpoint_times
    return Outline(log.created_at, end, log.players, log.actions, log.chat, *clock)


def read_outline(path: Path) -> Outline:
    with open_container(path) as container:
        actions, end = container.actions(), container.last_delta_time()
        first_actions = {action.player: action.ms for action in reversed(actions)}
        decoder = RowDecoder(Checkpoint)
        players = {
            Player(row.id, row.name): None
            for ms in [*sorted(first_actions.values())[:_MOST_PLAYERS], end]
            for _, checkpoints in decoder.batches(container.checkpoints_around(ms))
            for checkpoint in checkpoints
            for row in checkpoint.players
        }
        clock = container.checkpoint_clock()
        ticks, times = [tick for tick, _ in clock], [ms for _, ms in clock]
        created_at, chat = container.created_at(), container.chat()
        return Outline(created_at, max([end, *times]), list(players), actions, chat, ticks, times)
