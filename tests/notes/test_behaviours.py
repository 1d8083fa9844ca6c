import json

import pytest

from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from replayer.uploads.local_files import list_local_files
from tests.importing.test_home_runs import bring, converse, record
from tests.notes.calls import listed, send

pytestmark = pytest.mark.usefixtures("db")

SIDECAR = "agent01/hour_01/recording.clawmeta.json"


def write_behaviour(path, *occurrences, **fields):
    behaviour = {"id": "b1", "label": "Walking, fast", "occurrences": occurrences, **fields}
    path.write_text(json.dumps({"schema_version": 1, "behaviors": [behaviour]}))


def import_first_hour(run):
    return import_hour(make_plan(take_inventory([run], None, run.parent / "scratch")).hours[0])


def test_each_occurrence_becomes_one_masked_note_however_often_it_is_imported(run, client):
    seen = [{"tick": 130, "text": "It reads /home/hilda/plan.md"}]
    first = {"id": "o1", "start_tick": 100, "end_tick": 200, "observations": seen}
    others = {"start_tick": 245, "end_tick": 9999}, {"start_tick": 9999}
    write_behaviour(run / SIDECAR, first, *others, description="Along x", tags=["motion"])
    outcome = import_first_hour(run)
    assert outcome.status == "extended"
    assert "left out 1 of its behaviours" in outcome.warnings[0]
    note, last = listed(client)
    assert (note["t"], note["end"], last["t"], last["end"]) == (1.6, 3.2, 3.92, 4)
    assert (note["tags"], note["author"]) == (["Walking fast", "motion"], "Clawblox")
    assert note["text"] == "Walking, fast: Along x\nAt 0:02: It reads /home/[user]/plan.md"

    send(client, "patch", f"/api/v1/notes/{note['id']}", text="Edited")
    assert import_first_hour(run).status == "unchanged"
    assert [note["text"] for note in listed(client)] == ["Edited", last["text"]]


@pytest.mark.parametrize("text", ["", "[]", '{"behaviors": [{"tags": 3}]}', "[" * 9999])
def test_an_unreadable_file_is_a_warning(run, client, text):
    (run / SIDECAR).write_text(text)
    outcome = import_first_hour(run)
    assert (outcome.status, listed(client)) == ("unchanged", [])
    assert "recording.clawmeta.json: not a readable list of behaviours" in outcome.warnings[0]


def test_on_a_shared_island_it_goes_to_the_players_that_it_names(tmp_path, client):
    run = tmp_path / "run"
    sidecar = record(run / "recordings", 0, "Ann", "Bo").with_suffix(".clawmeta.json")
    converse(run / "agents/Ann/session/a.jsonl", 5)
    converse(run / "agents/Bo/session/b.jsonl", 10)
    write_behaviour(sidecar, {"start_tick": 60, "participants": ["Bo"]}, {"start_tick": 120})
    assert bring(run) == []
    assert [(n["agent"], n["t"]) for n in listed(client)] == [("ann", 2), ("bo", 1), ("bo", 2)]
    (error,) = bring(sidecar.rename(tmp_path / sidecar.name))
    assert "only beside the recording" in error


def test_the_upload_of_one_recording_takes_its_behaviours_along(tmp_path):
    recording = record(tmp_path / "recordings", 0, "Pip")
    write_behaviour(sidecar := recording.with_suffix(".clawmeta.json"), {"start_tick": 60})
    assert set(list_local_files([recording], tmp_path / "scratch").paths) == {recording, sidecar}
