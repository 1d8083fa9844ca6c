"""A run of 13 agents in the real file formats, with planted answers."""

from datetime import timedelta

from fixtures import island
from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.recording import CREATED_AT, RecordingWriter, body, player, player_id

AGENTS = [f"agent{number:02}" for number in range(1, 14)]
IDLERS = ["agent04", "agent09", "agent12"]
HOURS = [1, 2, 3]
MISSING = ("agent06", 2)
SURPRISE = ("agent02", 3)  # The one hour in which anyone reads a file.
CHAT = {1: 3, 2: 0, 3: 11}  # By hour, for `write_talkers`.


def write_crowd(folder):
    """Transcripts and workspaces alone. An idler's hour has 2 calls and 18 idle replies."""
    for place, agent in enumerate(AGENTS):
        for hour in HOURS:
            if (agent, hour) != MISSING:
                calls, rests = (2, 18) if agent in IDLERS else (40 + place, hour)
                _write_hour(folder / agent / f"hour_{hour:02}", agent, hour, calls, rests)
    return folder


def _write_hour(folder, agent, hour, calls, rests):
    model = "large" if agent in IDLERS else "small"
    started_at = CREATED_AT + timedelta(hours=hour)
    with ClaudeWriter(folder / "session.jsonl", started_at, model, f"/{agent}") as transcript:
        transcript.begin(0)
        for second in range(calls):
            transcript.shell(1 + second, "ls", "MEMORY.md")
        if (agent, hour) == SURPRISE:
            transcript.read(90, "secrets_of_the_island.txt", "none")
        for second in range(100, 100 + rests):
            transcript.keep_going(second)
            transcript.say(second + 0.5, "Resting.")
    (folder / "workspace").mkdir()
    (folder / "workspace/MEMORY.md").write_text("".join(f"fact {n}\n" for n in range(hour)))


def write_talkers(folder):
    """Two agents who share an island, and so each hour's recording and its chat."""
    for hour, messages in CHAT.items():
        first, other = (folder / agent / f"hour_{hour:02}" for agent in AGENTS[:2])
        created_at = CREATED_AT + timedelta(hours=hour)
        with RecordingWriter(first / "recording.clawrec", "A", created_at) as recording:
            root = body(50, (0, 2.55, 0))
            recording.update(0, 0, [*island.parts(), root], [player("Pip", root)])
            recording.update(1000, 16_000, [root], [player("Pip", root)])
            for second in range(messages):
                recording.chat(second * 60, second * 960, player_id("Pip"), "Pip", "やあ")
        other.mkdir(parents=True)
        (other / "recording.clawrec").write_bytes((first / "recording.clawrec").read_bytes())
    return folder
