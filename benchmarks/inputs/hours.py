"""Full-length hours from a seed, in the dataset's layout."""

import math
import random
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from benchmarks.inputs.synthetic_agent import SyntheticAgent
from fixtures import island
from fixtures.synthetic.motion import TICK_MS, Motion, rotation
from fixtures.writers.frames import moved
from fixtures.writers.recording import CREATED_AT, RecordingWriter, Scheme

RECORDING = "recording.clawrec"


class HourKind(NamedTuple):
    poses: int  # How many times in an hour a part changes its pose.
    blocks: int
    keep_goings: int
    minutes: float = 60


TYPICAL = HourKind(poses=85_000, blocks=28, keep_goings=10)
HEAVY = HourKind(poses=240_000, blocks=160, keep_goings=10)
IDLE = HourKind(poses=4_000, blocks=12, keep_goings=1_300)


def write_hour(
    kind: HourKind, scheme: Scheme, agents: Sequence[SyntheticAgent], seed: int, number: int = 1
) -> None:
    """Each agent's hour links to the same recording."""
    started = CREATED_AT + timedelta(seconds=seed, minutes=(number - 1) * (kind.minutes + 1))
    with ExitStack() as stack:
        first, *others = (stack.enter_context(each.hour(number, started)) for each in agents)
        with RecordingWriter(first / RECORDING, scheme, started) as recording:
            _play(kind, Motion(recording, random.Random(f"{seed} {number}")), agents)
    for folder in others:
        (folder / RECORDING).hardlink_to(first / RECORDING)


def _play(kind: HourKind, motion: Motion, agents: Sequence[SyntheticAgent]) -> None:
    """The player works in bursts, and rests whenever it is ahead of its kind's pace."""
    end, keep_goings = kind.minutes * 60, 0
    motion.rest(5)
    while motion.seconds < end - 20:
        if keep_goings < kind.keep_goings * motion.seconds / 3580:
            keep_goings += 1
            for agent in agents:
                agent.idle(motion.seconds)
            motion.rest(motion.rng.uniform(0.2, 1.7))
        elif motion.poses < kind.poses * motion.seconds / 3600:
            until = min(end - 20, motion.seconds + motion.rng.expovariate(1 / 120))
            while motion.seconds < until and motion.poses < kind.poses * kind.minutes / 60:
                motion.rest(motion.rng.uniform(0.6, 1.8))
                started, errand = motion.seconds, _work(kind, motion)
                for agent in agents:
                    agent.work(started, errand, motion)
        motion.rest(1)
    for agent in agents:
        agent.conclude(motion.seconds)
    motion.rest(end - motion.seconds)


def _work(kind: HourKind, motion: Motion) -> str:
    """Move one block, and return the errand as the agent would type it."""
    rng = motion.rng
    block, x, z = rng.choice(motion.blocks), rng.uniform(-12, 28), rng.uniform(-44, 8)
    verb = rng.choice(["place", "throw"])
    motion.fetch(block)
    motion.walk(x, z)
    for _ in range(rng.choice([0, 0, 1, 2])):
        motion.jump()
    (motion.place if verb == "place" else motion.throw)()
    # The blocks grow steadily in number.
    due = min(kind.blocks, int(kind.blocks * motion.seconds / (55 * kind.minutes)))
    if (missing := due - len(motion.blocks)) >= 4 or due == kind.blocks:
        motion.spawn(min(8, missing))
    motion.rest(0.3)
    return f"fetch {motion.names[block]} go {x:.1f} {z:.1f} {verb}"


def write_swarm(run: Path, blocks: int, seed: int, seconds: float) -> None:
    """A recording in which every block moves and turns at every tick."""
    rng = random.Random(seed)
    paths = [
        (island.block(id, (0, 0, 0)), rng.uniform(3, 30), rng.uniform(1, 12), rng.uniform(0.2, 1))
        for id in range(island.FIRST_FREE_ID, island.FIRST_FREE_ID + blocks)
    ]
    with RecordingWriter(run / "agent01/hour_01" / RECORDING, "B") as recording:
        recording.update(0, 0, island.terrain().values())
        for tick in range(1, int(seconds * 1000 / TICK_MS)):
            parts = []
            for part, radius, height, speed in paths:
                angle = part["id"] + speed * tick / 60
                position = radius * math.cos(angle), height, radius * math.sin(angle)
                parts.append(moved(part, position, rotation(angle, angle / 2)))
            recording.update(tick, int(tick * TICK_MS), parts)
