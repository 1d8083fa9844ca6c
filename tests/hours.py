"""Small hours in the real file formats, with known contents."""

from datetime import timedelta

from fixtures import island
from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.recording import CREATED_AT, RecordingWriter, body, player, player_id

BODY = 50
MS_PER_TICK = 16


def write_walk(path, seconds=4, scheme="A", created_at=CREATED_AT, speed=0.25):
    """Pip walks along x, `speed` a tick, from x = 0 at tick 0."""
    with RecordingWriter(path, scheme, created_at) as recording:
        for tick in range(seconds * 1000 // MS_PER_TICK + 1):
            root = body(BODY, (tick * speed, 2.55, 0))
            changed = [root] if tick else [*island.parts(), root]
            recording.update(tick, tick * MS_PER_TICK, changed, [player("Pip", root)])
        recording.action(10, 160, player_id("Pip"), "MoveTo", {"position": [60, 0, 0]})
        recording.chat(100, 1600, player_id("Pip"), "Pip", "塔を建てよう")
    return path


def write_hour(folder, number=1, seconds=4, notes=None, before=None):
    """An hour of the dataset. At 2 s the agent rewrites notes.md from `before` to `notes`."""
    created_at = CREATED_AT + timedelta(hours=number)
    notes = notes or f"hour {number}\n"
    write_walk(folder / "recording.clawrec", seconds, created_at=created_at)
    with ClaudeWriter(folder / "session.jsonl", created_at) as transcript:
        transcript.begin(0.5)
        transcript.say(1, f"This is hour {number}.")
        transcript.shell(1.2, "ls", "notes.md")
        transcript.write(2, "notes.md", notes, before)
        for second in range(4, seconds):
            transcript.keep_going(second)
            transcript.say(second + 0.5, "Resting.")
    (folder / "workspace").mkdir(exist_ok=True)
    (folder / "workspace/notes.md").write_text(notes)
    return folder
