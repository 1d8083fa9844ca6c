"""An agent's transcript and workspace, written beside a player's motion."""

import random
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

import orjson

from fixtures.synthetic.motion import Motion
from fixtures.synthetic.prose import Prose
from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.frames import observed
from fixtures.writers.workspace import write_files

SEMANTIC, EPISODIC = "SEMANTIC_MEMORY.md", "EPISODIC_MEMORY.jsonl"
_MEMORY_LINES = 160
_ERRANDS_TOLD = 0.83  # This makes a typical hour's transcript 2 MB.


@dataclass
class SyntheticAgent:
    """Several agents can share one recording, each with its own text."""

    folder: Path
    seed: str
    talk: float = 1  # How much it says, beside the usual.
    notes: int = 0  # How many more files it writes in an hour.
    files: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._rng = random.Random(self.seed)
        self._prose = Prose(self._rng)

    @contextmanager
    def hour(self, number: int, started: datetime) -> Iterator[Path]:
        folder = self.folder / f"hour_{number:02}"
        self._session = uuid.UUID(bytes=self._rng.randbytes(16), version=4)
        cwd = f"/workspace/{self.folder.name}"
        with ClaudeWriter(folder / "session.jsonl", started, "synthetic", cwd) as self._transcript:
            self._recall()
            yield folder
        write_files(folder / "workspace", self.files)

    def idle(self, at: float) -> None:
        for _ in self._tellings():
            self._transcript.say(at, self._rng.choice(["Resting.", "Still here.", "."]))
            self._transcript.keep_going(at)

    def work(self, started: float, errand: str, motion: Motion) -> None:
        command = (
            f"python3 island.py {errand}\n"
            f"curl -s -H 'X-Session: {self._session}' localhost:8080/observe | python3 brief.py"
        )
        for _ in self._tellings(_ERRANDS_TOLD):
            self._transcript.think(started - 0.2, self._prose.paragraph(12))
            self._transcript.say(started - 0.1, self._prose.paragraph())
            seen = self._observation(motion)
            self._transcript.shell(started, command, seen, motion.seconds - started)
            if self._rng.random() < 0.12:
                self._remember(motion.seconds)

    def conclude(self, at: float) -> None:
        self._transcript.reset_warning(at)
        self._remember(at)
        for number in range(self.notes):
            path, text = f"notes/{number}.md", self._prose.bullets(30)
            self._transcript.write(at + 1, path, text, self.files.get(path))
            self.files[path] = text

    def _tellings(self, share: float = 1) -> range:
        return range(int(self.talk * share + self._rng.random()))

    def _recall(self) -> None:
        if not self.files:
            self.files["SOUL.md"] = f"# Soul\n\n{self._prose.paragraph(12)}\n"
            self.files[SEMANTIC] = f"# What I know\n\n{self._prose.bullets(20)}"
            self.files[EPISODIC] = ""
        self._transcript.begin(0.5)
        for at, name in enumerate(("SOUL.md", SEMANTIC), 1):
            self._transcript.read(at, name, self.files[name])

    def _observation(self, motion: Motion) -> str:
        player = {"position": motion.position(), "LastActionResult": motion.result}
        seen = sorted(self._rng.sample(list(motion.parts), self._rng.randint(2, 18)))
        parts = [observed(motion.names[id], motion.parts[id]) for id in seen]
        reply = {"tick": motion.tick, "player": player, "world": {"entities": parts}}
        return orjson.dumps(reply).decode()

    def _remember(self, at: float) -> None:
        """Reword some of the semantic memory, which stops growing when full, and log an episode."""
        before = self.files[SEMANTIC]
        lines = before.splitlines(keepends=True)
        first = self._rng.randrange(2, len(lines))
        old = "".join(lines[first : first + (10 if len(lines) > _MEMORY_LINES else 1)])
        new = f"{lines[first][: len(lines[first]) // 2]} {self._prose.sentence()}\n"
        new += self._prose.bullets(self._rng.randint(1, 8))
        self._transcript.edit(at, SEMANTIC, old, new, before)
        self.files[SEMANTIC] = before.replace(old, new, 1)

        episode = {
            "timestamp": (self._transcript.started_at + timedelta(seconds=int(at))).isoformat(),
            "summary": self._prose.sentence(),
            "detail": self._prose.paragraph(),
        }
        line = orjson.dumps(episode).decode()
        self._transcript.shell(at + 0.2, f"cat >> {EPISODIC} <<'EOF'\n{line}\nEOF")
        self.files[EPISODIC] += f"{line}\n"
