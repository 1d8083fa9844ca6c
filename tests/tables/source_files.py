"""Reads source files the slow and plain way, with none of Replayer's code."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime

import zstandard

TOKENS = "input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"


@dataclass
class Message:
    t: float
    usage: dict = field(default_factory=dict)
    blocks: list = field(default_factory=list)

    @property
    def text(self):
        return "".join(block.get("text", "") for block in self.blocks)

    @property
    def is_idle(self):
        return all(block["type"] == "text" for block in self.blocks) and len(self.text) <= 20


class Session:
    """One hour of Claude Code. Times are seconds from its first timed row."""

    def __init__(self, path):
        self.place = place_of(path.parent)
        self.calls, self.keep_going, self.warning = [], 0, float("inf")
        timed = [row for row in map(json.loads, path.read_bytes().splitlines()) if "uuid" in row]
        start, by_id = datetime.fromisoformat(timed[0]["timestamp"]), {}
        for row in timed:
            t = (datetime.fromisoformat(row["timestamp"]) - start).total_seconds()
            content = row.get("message", {}).get("content")
            if row["type"] == "assistant":
                message = by_id.setdefault(row["message"]["id"], Message(t))
                message.usage = row["message"]["usage"]
                message.blocks += content
                self.calls += [t for block in content if block["type"] == "tool_use"]
            elif isinstance(content, str):
                self.keep_going += content.startswith("Stop hook feedback")
                self.warning = t if content.startswith("You will be reset") else self.warning
        self.messages = list(by_id.values())
        self.idle = [message for message in self.messages if message.is_idle]


def place_of(hour_folder):
    run, agent, hour = hour_folder.parts[-3:]
    return run, agent, int(hour.removeprefix("hour_"))


def line_histories(agent_folder, name):
    """The hour that each line of a file came in, its text, and the hour that it left in."""
    came, left = {}, {}
    for folder in sorted(agent_folder.iterdir()):
        hour, lines = place_of(folder)[2], (folder / "workspace" / name).read_text().splitlines()
        came = dict.fromkeys(lines, hour) | came
        left = {line: hour for line in came if line not in lines} | left
    return [(hour, line, left.get(line)) for line, hour in came.items()]


def recorded(path, query):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as recording:
        return recording.execute(query).fetchall()


def frames(path):
    """Each row's time and every entity's position, where deltas build on the last checkpoint."""
    query = """SELECT time_ms, 1, data FROM checkpoints
        UNION ALL SELECT time_ms, 0, data FROM deltas ORDER BY 1, 2"""
    for ms, is_checkpoint, data in recorded(path, query):
        entities = json.loads(zstandard.decompress(data, 2**24))["entities"]
        if is_checkpoint:
            checkpoint = {each["id"]: each["position"] for each in entities}
        moved = {each["id"]: each["p"] for each in entities if "p" in each}
        added = {each["id"]: each["add"]["position"] for each in entities if "add" in each}
        yield ms / 1000, checkpoint | moved | added
