"""Full-length hours from a seed, in the dataset's layout.

python -m benchmarks.inputs typical /tmp/run --seed 1 --scheme A --hours 2
"""

import argparse
import random
import uuid
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

import orjson

from fixtures.synthetic.motion import Motion
from fixtures.synthetic.prose import Prose
from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.frames import observed
from fixtures.writers.recording import CREATED_AT, RecordingWriter, Scheme
from fixtures.writers.transcript import TranscriptWriter
from fixtures.writers.workspace import write_files

SEMANTIC, EPISODIC = "SEMANTIC_MEMORY.md", "EPISODIC_MEMORY.jsonl"


class Kind(NamedTuple):
    poses: int  # How many times in the hour a part changes its pose.
    blocks: int
    keep_goings: int


KINDS = {
    "typical": Kind(poses=85_000, blocks=28, keep_goings=10),
    "heavy": Kind(poses=240_000, blocks=160, keep_goings=10),
    "idle": Kind(poses=4_000, blocks=12, keep_goings=1_300),
}


class Hour:
    """An agent that works in bursts, and rests whenever it is ahead of its kind's pace."""

    def __init__(
        self, kind: Kind, motion: Motion, transcript: TranscriptWriter, files: dict[str, str]
    ) -> None:
        self.kind, self.motion, self.transcript, self.files = kind, motion, transcript, files
        self.rng, self.prose = motion.rng, Prose(motion.rng)
        self.session = f"X-Session: {uuid.UUID(bytes=self.rng.randbytes(16), version=4)}"
        self.keep_goings = 0

    def play(self, minutes: float) -> None:
        motion, end = self.motion, minutes * 60
        self.transcript.begin(0.5)
        motion.rest(3)
        self._recall()
        while motion.seconds < end - 20:
            if self.keep_goings < self.kind.keep_goings * motion.seconds / 3580:
                self._idle()
            elif motion.poses < self.kind.poses * motion.seconds / 3600:
                until = min(end - 20, motion.seconds + self.rng.expovariate(1 / 120))
                while motion.seconds < until and motion.poses < self.kind.poses * minutes / 60:
                    self._work()
                motion.rest(1)
            else:
                motion.rest(1)
        self.transcript.reset_warning(motion.seconds)
        self._remember()
        motion.rest(end - motion.seconds)

    def _recall(self) -> None:
        if not self.files:
            self.files["SOUL.md"] = f"# Soul\n\n{self.prose.paragraph(12)}\n"
            self.files[SEMANTIC] = f"# What I know\n\n{self.prose.bullets(20)}"
            self.files[EPISODIC] = ""
        for name in ("SOUL.md", SEMANTIC):
            self.transcript.read(self.motion.seconds, name, self.files[name])
            self.motion.rest(1)

    def _idle(self) -> None:
        self.transcript.say(self.motion.seconds, self.rng.choice(["Resting.", "Still here.", "."]))
        self.motion.rest(0.2)
        self.transcript.keep_going(self.motion.seconds)
        self.motion.rest(self.rng.uniform(1, 2.5))
        self.keep_goings += 1

    def _work(self) -> None:
        motion, rng = self.motion, self.rng
        self.transcript.think(motion.seconds, self.prose.paragraph(12))
        self.transcript.say(motion.seconds, self.prose.paragraph())
        motion.rest(rng.uniform(0.3, 1.5))

        started, block = motion.seconds, rng.choice(motion.blocks)
        x, z = rng.uniform(-12, 28), rng.uniform(-44, 8)
        verb = rng.choice(["place", "throw"])
        motion.fetch(block)
        motion.walk(x, z)
        for _ in range(rng.choice([0, 0, 1, 2])):
            motion.jump()
        (motion.place if verb == "place" else motion.throw)()
        # The blocks grow steadily in number.
        due = min(self.kind.blocks, int(self.kind.blocks * motion.seconds / 3300))
        if (missing := due - len(motion.blocks)) >= 4 or due == self.kind.blocks:
            motion.spawn(min(8, missing))
        motion.rest(0.3)

        command = (
            f"python3 island.py fetch {motion.names[block]} go {x:.1f} {z:.1f} {verb}\n"
            f"curl -s -H '{self.session}' localhost:8080/observe | python3 brief.py"
        )
        self.transcript.shell(started, command, self._observation(), motion.seconds - started)
        if rng.random() < 0.12:
            self._remember()

    def _observation(self) -> str:
        motion = self.motion
        player = {"position": motion.position(), "LastActionResult": motion.result}
        seen = sorted(self.rng.sample(list(motion.parts), self.rng.randint(2, 18)))
        parts = [observed(motion.names[id], motion.parts[id]) for id in seen]
        reply = {"tick": motion.tick, "player": player, "world": {"entities": parts}}
        return orjson.dumps(reply).decode()

    def _remember(self) -> None:
        """Reword a line of the semantic memory, add others after it, and log an episode."""
        at, before = self.motion.seconds, self.files[SEMANTIC]
        old = self.rng.choice(before.splitlines(keepends=True)[2:])
        new = f"{old[: len(old) // 2]} {self.prose.sentence()}\n"
        new += self.prose.bullets(self.rng.randint(1, 8))
        self.transcript.edit(at, SEMANTIC, old, new, before)
        self.files[SEMANTIC] = before.replace(old, new, 1)

        episode = {
            "timestamp": (self.transcript.started_at + timedelta(seconds=int(at))).isoformat(),
            "summary": self.prose.sentence(),
            "detail": self.prose.paragraph(),
        }
        line = orjson.dumps(episode).decode()
        self.transcript.shell(at + 0.2, f"cat >> {EPISODIC} <<'EOF'\n{line}\nEOF")
        self.files[EPISODIC] += f"{line}\n"
        self.motion.rest(0.5)


def write_agent(
    kind: str,
    folder: Path,
    seed: int = 1,
    scheme: Scheme = "A",
    hours: int = 1,
    minutes: float = 60,
) -> list[Path]:
    """Write `folder/hour_01` and onwards, with one workspace carried through them."""
    rng = random.Random(seed)
    files: dict[str, str] = {}
    folders = [folder / f"hour_{number:02}" for number in range(1, hours + 1)]
    for index, hour in enumerate(folders):
        started = CREATED_AT + timedelta(seconds=seed, minutes=index * (minutes + 1))
        with (
            RecordingWriter(hour / "recording.clawrec", scheme, started) as recording,
            ClaudeWriter(hour / "session.jsonl", started, "synthetic") as transcript,
        ):
            Hour(KINDS[kind], Motion(recording, rng), transcript, files).play(minutes)
        write_files(hour / "workspace", files)
    return folders


def main() -> None:
    parser = argparse.ArgumentParser(description="Write full-length hours from a seed.")
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("folder", type=Path, help="the run's folder, which gets an agent01")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scheme", choices=["A", "B"], default="A")
    parser.add_argument("--hours", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=60, help="the length of each hour")
    options = vars(parser.parse_args())
    options["folder"] /= "agent01"
    print(*write_agent(**options), sep="\n")


if __name__ == "__main__":
    main()
