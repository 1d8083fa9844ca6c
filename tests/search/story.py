"""Runs without a world, whose transcripts and notes hold planted answers."""

from datetime import timedelta

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.recording import CREATED_AT

MEMORY = "MEMORY.md"


def write_hour(agent, number, act=lambda transcript: None, files=None):
    """A minute in which `act` writes the transcript, and which ends with `files`, if any."""
    folder = agent / f"hour_{number:02}"
    started = CREATED_AT + timedelta(hours=number)
    with ClaudeWriter(folder / "session.jsonl", started, cwd=f"/{agent.name}") as transcript:
        transcript.begin(0)
        act(transcript)
        transcript.say(60, "Done.")
    for path, content in (files or {}).items():
        (folder / "workspace").mkdir(exist_ok=True)
        (folder / "workspace" / path).write_bytes(content.encode())
    return folder


def write_memory(agent, number, before, *versions, unseen=None):
    """Writes each version, ten seconds apart. Then `unseen`, if any, appears without a call."""

    def act(transcript):
        for index, (old, new) in enumerate(zip([before, *versions], versions, strict=False), 1):
            transcript.write(index * 10, MEMORY, new, old)

    return write_hour(agent, number, act, {MEMORY: unseen or [before, *versions][-1]})
