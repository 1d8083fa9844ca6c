"""An agent who jumps now and then, on a machine whose clocks disagree."""

import json
import random
from dataclasses import dataclass, field

from fixtures import island
from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.clocks import STEADY, WallClock
from fixtures.writers.recording import CREATED_AT, RecordingWriter, body, player, player_id
from replayer.formats.recording.model import Action
from replayer.formats.recording.outline import Outline

PIP = player_id("Pip")
BY_HAND = """curl -s localhost:8080/input --json '{"type":"Jump"}'"""
BY_SCRIPT = "python3 play.py"
LOOK = "curl -s localhost:8080/observe"


def tick_at(seconds):
    return int(seconds * 1000) // 16


@dataclass
class JumpingAgent:
    """Times are seconds of the recording. Each call's result ends with its number."""

    wall_clock: WallClock = STEADY
    seconds: int = 1200
    seed: int = 0
    command: str = BY_HAND
    pause: tuple[float, float] = (2.5, 9)  # Between calls.
    tick_share: float = 1  # Of the calls that print one.
    looks: float = 0  # The share of calls that only observe.
    most_jumps: int = 1  # In one call.
    stale: float = 0  # The share of ticks that are read from an old log.
    launcher: str = ""  # A command that leaves a script jumping for half a minute, now and then.
    calls: list[tuple[float, float, str, str]] = field(init=False, default_factory=list)
    jumps: list[tuple[float, int]] = field(init=False, default_factory=list)  # With its call.

    def __post_init__(self):
        chance = random.Random(self.seed)
        now = 5
        while now < self.seconds - 15 - 2 * self.most_jumps:
            start, looking = now, chance.random() < self.looks
            now += chance.uniform(0.02, 0.15)
            for jump in range(0 if looking else chance.randint(1, self.most_jumps)):
                now += chance.uniform(0.7, 2) if jump else 0
                self.jumps.append((now, len(self.calls)))
            seen = chance.uniform(0, now) if chance.random() < self.stale else now
            output = {"tick": tick_at(seen)} if chance.random() < self.tick_share else {}
            now += chance.uniform(0.02, 0.2)
            launches = self.launcher and chance.random() < 0.02 and now < self.seconds - 60
            self.jumps += [(now + chance.uniform(1, 30), None) for _ in range(15 * bool(launches))]
            output = json.dumps({**output, "call": len(self.calls)})
            self.calls.append(
                (
                    start,
                    now,
                    self.launcher if launches else LOOK if looking else self.command,
                    output,
                )
            )
            now = (
                start + self.pause[0]
                if len(set(self.pause)) == 1
                else now + chance.uniform(*self.pause)
            )
        self.jumps.sort(key=lambda jump: jump[0])

    def write_transcript(self, path, writer=ClaudeWriter, created_at=CREATED_AT):
        wall = self.wall_clock
        with writer(path, created_at) as transcript:
            transcript.begin(wall(1))
            for start, end, command, output in self.calls:
                transcript.shell(wall(start), command, output, wall(end) - wall(start))
        return path

    def outline(self):
        ticks = list(range(0, tick_at(self.seconds), 60))
        actions = [Action(round(at * 1000), PIP, "Jump", {}) for at, _ in self.jumps]
        created_at, times = round(CREATED_AT.timestamp() * 1000), [tick * 16 for tick in ticks]
        return Outline(created_at, self.seconds * 1000, [], actions, [], ticks, times)

    def write_recording(self, path, leap_at=None, chat_at=(), created_at=CREATED_AT):
        """Only the rows in which Pip moves, and the checkpoints."""
        heights = {
            tick_at(at) + 1 + step: height
            for at, _ in self.jumps
            for step, height in enumerate([3.4, 4.9, 6.7, 8, 9.2, 8, 5.5, 2.55])
        }
        with RecordingWriter(path, "B", created_at, wall_clock=self.wall_clock) as recording:
            sent = {tick_at(at): round(at * 1000) for at, _ in self.jumps}
            said = {tick_at(at) for at in chat_at}
            for tick in range(tick_at(self.seconds)):
                if leap_at and tick == tick_at(leap_at) // 60 * 60:
                    recording.leap()
                if tick % 60 in (0, 59) or tick in heights:
                    root = body(50, (0, heights.get(tick, 2.55), 0))
                    changed = [root] if tick else [*island.terrain().values(), root]
                    recording.update(tick, tick * 16, changed, [player("Pip", root)])
                if tick in sent:
                    recording.action(tick, sent[tick], PIP, "Jump")
                if tick in said:
                    recording.chat(tick, tick * 16, PIP, "Pip", "Hello")
        return path
