"""However a file is damaged, its hour opens, or else a message names the file."""

import json
import shutil
from datetime import timedelta

import pytest
from django.db import transaction

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.codex import CodexWriter
from fixtures.writers.kimi import KimiWriter
from fixtures.writers.recording import CREATED_AT, RecordingWriter, body, entity, player, player_id
from fixtures.writers.workspace import WorkspaceHistory, write_files
from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from tests.fuzz.damage import damage_bytes, damage_recording, damage_rows
from tests.resilience.library import hours_in

RECORDING = "recordings/world.clawrec"
TRANSCRIPT = "agents/Pip/session/session.jsonl"
HISTORY = "agents/Pip/workspace.events.jsonl"
MANIFEST = ".clawblox/manifest.json"
BEHAVIOURS = "recordings/world.clawmeta.json"


def write_run(run, writer):
    pip = player_id("Pip")
    with RecordingWriter(run / RECORDING, "B") as recording:
        for tick in range(0, 300, 20):
            root = body(50, (tick / 100, 2.55, 0))
            block = entity(1, (tick / 100, 6 if 60 < tick < 200 else 0.4, 0), role="PickupObject")
            recording.sample(tick, tick * 16, [root, block], [player("Pip", root)])
        recording.action(1, 100, pip, "MoveTo", {"position": [3, 0, 0]})
        recording.action(70, 1150, pip, "Pickup", {})
        recording.action(190, 3100, pip, "Throw", {"target": [3, 0, 0], "speed": 9})
        recording.chat(100, 1600, pip, "Pip", "塔")
    with writer(run / TRANSCRIPT, CREATED_AT) as session:
        session.begin(0.1)
        session.think(0.2, "An hour.")
        session.shell(1, "./isle Pickup", '{"tick": 70}')
        session.write(2, "notes.md", "one\n")
        session.edit(3, "notes.md", "one", "two", "one\n")
        session.look(3.5, "map.png", b"\x89PNG")
        session.compaction(4, "So far.")
        session.say(4.5, "Done.")
    history = WorkspaceHistory(run / "agents/Pip", "Pip")
    for second, text in enumerate(["", "one\n", "two\n"]):
        history.scan(CREATED_AT + timedelta(seconds=second + 1), {"notes.md": text})
    agent = {"id": pip, "dir": "agents/Pip", "name": "Pip", "world_agent_id": pip}
    manifest = {"run": {"index": 1}, "agents": [{**agent, "world_session": "token"}]}
    write_files(run, {MANIFEST: json.dumps(manifest), "agents/Pip/workspace/notes.md": "two\n"})
    seen = {"id": 1, "start_tick": 20, "end_tick": 90, "observations": [{"tick": 70, "text": "Up"}]}
    walk = {"id": "b", "label": "Walk", "description": "On", "tags": ["a"], "occurrences": [seen]}
    write_files(run, {BEHAVIOURS: json.dumps({"behaviors": [walk]})})
    return run


@pytest.fixture
def check(db, client, tmp_path):
    def fetch(path):
        reply = client.get(path)
        assert reply.status_code == 200, (path, reply.content)
        return reply.content

    def import_and_open(source, damaged):
        with transaction.atomic():
            plan = make_plan(take_inventory([source], None, tmp_path / "scratch"))
            outcomes = [import_hour(hour) for hour in plan.hours]
            errors = plan.errors + [outcome.error for outcome in outcomes if outcome.error]
            assert all(damaged in error for error in errors), errors
            assert errors or outcomes
            for label in hours_in(fetch):
                run, agent, _ = label.split("/")
                tabs = [f"{run}/-/{tab}" for tab in ("story", "events", "chat", "notes")]
                for page in run, *tabs, f"{run}/{agent}", f"{run}/{agent}/files", label:
                    fetch(f"/runs/{page}")
            transaction.set_rollback(True)

    return import_and_open


@pytest.mark.parametrize(
    ("name", "damage", "writer", "count"),
    [
        (RECORDING, damage_recording, ClaudeWriter, 10),
        (RECORDING, damage_bytes, ClaudeWriter, 4),
        (TRANSCRIPT, damage_rows, ClaudeWriter, 5),
        (TRANSCRIPT, damage_rows, CodexWriter, 5),
        (TRANSCRIPT, damage_rows, KimiWriter, 5),
        (TRANSCRIPT, damage_bytes, ClaudeWriter, 2),
        (HISTORY, damage_rows, ClaudeWriter, 4),
        (MANIFEST, damage_rows, ClaudeWriter, 4),
        (BEHAVIOURS, damage_rows, ClaudeWriter, 4),
    ],
)
def test_a_damaged_file_opens_or_is_named(check, rngs, tmp_path, name, damage, writer, count):
    run = write_run(tmp_path / "run", writer)
    original = (run / name).read_bytes()
    for rng in rngs(count):
        (run / name).write_bytes(original)
        damage(run / name, rng)
        check(run, name)


@pytest.mark.parametrize("packing", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_a_damaged_archive_opens_or_is_named(check, rngs, tmp_path, packing):
    run = write_run(tmp_path / "run", ClaudeWriter)
    for rng in rngs(2):
        archive = tmp_path / shutil.make_archive(tmp_path / "packed", packing, run)
        damage_bytes(archive, rng)
        check(archive, "packed")
