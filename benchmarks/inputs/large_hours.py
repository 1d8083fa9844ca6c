"""Runs of one hour that is unusually large in one way. None has a recording."""

import random
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from fixtures.synthetic.prose import Prose
from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.recording import CREATED_AT
from fixtures.writers.workspace import WorkspaceHistory, write_files

FILE = "NOTES.md"
FILE_BYTES, CHANGES = 2_000_000, 500
FEW_ENTRIES, MANY_ENTRIES = 20_000, 200_000
_HOUR = "agent01/hour_01"


def write_large_hours(folder: Path, seed: int) -> None:
    for count in 20, FEW_ENTRIES, MANY_ENTRIES:
        _write_entries(folder / f"entries-{count}" / _HOUR, seed, count)
    _write_history(folder / "history" / _HOUR, seed)
    _write_edits(folder / "edits" / _HOUR, seed)


def _write_entries(hour: Path, seed: int, count: int) -> None:
    """Each response is a message and a call."""
    rng = random.Random(seed)
    prose = Prose(rng)
    sentences = [prose.sentence() for _ in range(1000)]
    with ClaudeWriter(hour / "session.jsonl") as transcript:
        for number in range(0, count, 2):
            at = 3600 * number / count
            transcript.say(at, rng.choice(sentences))
            transcript.shell(at, f"python3 step.py {number}", rng.choice(sentences), seconds=0.01)


def _write_history(hour: Path, seed: int) -> None:
    """The engine recorded every version of the file."""
    hour.mkdir(parents=True)
    history = WorkspaceHistory(hour, "agent01")
    with ClaudeWriter(hour / "session.jsonl") as transcript:
        for at, _, _, text in _changes(seed):
            transcript.shell(at, f"python3 revise.py {FILE}")
            history.scan(CREATED_AT + timedelta(seconds=at + 0.5), {FILE: text})
    write_files(hour / "workspace", {FILE: text})


def _write_edits(hour: Path, seed: int) -> None:
    """The same versions, known only from the transcript's edits."""
    with ClaudeWriter(hour / "session.jsonl") as transcript:
        transcript.logs_originals = False
        for at, old, new, text in _changes(seed):
            if old:
                transcript.edit(at, FILE, old, new, original=old)
            else:
                transcript.write(at, FILE, text)
    write_files(hour / "workspace", {FILE: text})


def _changes(seed: int) -> Iterator[tuple[float, str, str, str]]:
    """Seconds, an old and a new line, and the whole file after. The first creates the file."""
    rng = random.Random(seed)
    prose, lines, size = Prose(rng), list[str](), 0
    while size < FILE_BYTES:
        lines.append(f"- {len(lines)}: {prose.sentence()}\n")
        size += len(lines[-1].encode())
    yield 1, "", "", "".join(lines)
    for change in range(1, CHANGES + 1):
        place = rng.randrange(len(lines))
        old, lines[place] = lines[place], f"- {place}: {prose.sentence()}\n"
        yield 1 + 3500 * change / CHANGES, old, lines[place], "".join(lines)
