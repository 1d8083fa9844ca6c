"""Folders as people really have them. Each case once lost something, or broke a page."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fixtures.writers.recording import RecordingWriter, entity
from fixtures.writers.workspace import WorkspaceHistory, write_files
from replayer.library.models import Hour
from replayer.library.queries import transcript, workspace
from tests.hours import write_hour, write_walk
from tests.importing.test_home_runs import at, bring, converse, hour, library, record

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.mark.parametrize(
    ("names", "slugs"),
    [(("Pip", "pip"), ("pip", "pip-2")), (("🙂", "🤖"), ("agent", "agent-2"))],
)
def test_agents_whose_names_slug_alike_stay_apart(run, names, slugs):
    record(run / "recordings", 0, *names)
    for name, moment in zip(names, (5, 10), strict=True):
        converse(run / f"agents/{name}/session/a.jsonl", moment)
        write_files(run / f"agents/{name}/workspace", {"me.md": name})
    for _ in range(2):
        assert bring(run) == []
        assert library() == {(slugs[0], 1): [5], (slugs[1], 1): [10]}
    assert tuple(workspace.snapshot(hour(slug, 1))["me.md"].decode() for slug in slugs) == names


def test_players_whose_names_slug_alike_stay_apart(run):
    record(run / "recordings", 0, "🙂", "🤖")
    assert bring(run) == bring(run) == []
    assert set(library()) == {("agent", 1), ("agent-2", 1)}


def test_dataset_folders_that_slug_alike_stay_apart(run):
    write_hour(run / "a b/hour_01", 1)
    write_hour(run / "a-b/hour_02", 2)
    assert bring(run) == []
    assert {str(each) for each in Hour.objects.all()} == {"run/a-b/1", "run/a-b-2/2"}


@pytest.mark.parametrize("name", ["hour_00", "hour_01 copy"])
@pytest.mark.parametrize("agent", ["agent01", "sora"])
def test_an_hours_folder_without_a_plain_number_is_refused(run, agent, name):
    write_hour(run / agent / "hour_01")
    shutil.rmtree(write_hour(run / agent / name, 2) / "workspace")
    (error,) = bring(run)
    assert error.startswith(f"{run / agent / name}: hours' folders are named hour_01")
    assert [str(each) for each in Hour.objects.all()] == [f"run/{agent}/1"]


def test_an_archive_may_be_named_after_the_hour_in_it(run):
    write_hour(run / "hour_03")
    assert bring(Path(shutil.make_archive(run.with_name("hour_03"), "zip", run))) == []
    assert [str(each) for each in Hour.objects.all()] == ["hour_03/pip/3"]


@pytest.mark.parametrize("manifest", ['{"agents": [%s]}', '{"agents": [%s, cut short'])
def test_a_token_is_masked_even_if_its_manifest_fits_no_folder(run, manifest):
    token = "0f8fad5b-d9cb-469f-a165-70867728950e"
    listed = json.dumps({"dir": "agents/before-renaming", "world_session": token})
    write_files(run, {".clawblox/manifest.json": manifest % listed})
    write_files(run / "agents/Pip/workspace", {"notes.md": f"I hold {token}"})
    assert bring(run) == []
    assert workspace.snapshot(hour("pip", 1)) == {"notes.md": b"I hold [masked:session]"}


def test_a_download_that_only_reserved_its_space_is_refused_unread(tmp_path):
    with (tmp_path / "run.tar.gz").open("wb") as archive:
        archive.truncate(2**20)
    (error,) = bring(tmp_path / "run.tar.gz")
    assert "run.tar.gz: not a readable archive: it is empty" in error


def test_one_wrong_date_moves_no_other_entry(run):
    session = converse(run / "a.jsonl", 5, 10, 15)
    rows = [json.loads(line) for line in session.read_text().splitlines()]
    next(row for row in rows if "echo 10" in str(row))["timestamp"] = "2999-01-01T00:00:00Z"
    session.write_text("\n".join(map(json.dumps, rows)))
    assert bring(session) == []
    first, _, last = transcript.rows(hour("agent", 1), 0, 9)
    assert last["t"] - first["t"] == 10
    assert hour("agent", 1).duration < 20_000


def test_a_file_name_that_no_address_can_hold_is_left_out(run, client):
    record(run / "recordings", 0, "Pip")
    files = {"two\nlines.md": "x", "notes.md": "x"}
    write_files(run / "agents/Pip/workspace", files)
    WorkspaceHistory(run / "agents/Pip", "Pip").scan(at(1), files)
    assert bring(run) == []
    assert [file["path"] for file in workspace.versions(hour("pip", 1))] == ["notes.md"]
    assert client.get("/runs/run/pip/files").status_code == 200


def test_a_part_may_be_of_any_size(run):
    with RecordingWriter(run / "vast.clawrec") as recording:
        recording.sample(0, 0, [{**entity(1), "size": [1e300, -1e30, 1]}])
    assert bring(run) == []


@pytest.mark.parametrize("ms", [2**63 - 1, -(2**63)])
def test_actions_and_chat_may_claim_any_time(run, ms):
    with closing(sqlite3.connect(write_walk(run / "a.clawrec"))) as database, database:
        for table in "inputs", "chat_messages":
            database.execute(f"UPDATE {table} SET time_ms = ?", (ms,))
    assert bring(run) == []
