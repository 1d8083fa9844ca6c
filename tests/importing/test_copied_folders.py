"""Runs that were renamed, zipped, cloned, cached or copied while they were being written."""

import hashlib
import os
import shutil
import sqlite3
import tarfile
import zipfile
from contextlib import closing
from itertools import pairwise
from unicodedata import normalize

import pytest

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.recording import CREATED_AT
from fixtures.writers.workspace import WorkspaceHistory, write_files
from replayer.formats.recording import read_recording
from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from replayer.library.models import Hour
from replayer.library.queries import workspace
from tests.hours import write_hour, write_walk
from tests.importing.test_home_runs import bring, hour

pytestmark = pytest.mark.usefixtures("db")


def labels():
    return sorted(map(str, Hour.objects.all()))


@pytest.mark.parametrize("name", ["hour-02", "hour 2", "hour2", "Hour.002", "h2", "02", "gen_2"])
def test_an_hours_folder_may_be_spelled_in_any_way(tmp_path, name):
    for agent in "agent01", "agent02":
        write_hour(tmp_path / "run" / agent / name, 2, notes=agent)
    assert bring(tmp_path / "run") == []
    assert labels() == ["run/agent01/2", "run/agent02/2"]


def test_spellings_may_be_mixed_under_any_agents_name(tmp_path):
    write_hour(tmp_path / "run/sora/hour 1", 1)
    write_hour(tmp_path / "run/sora/hour3", 3)
    assert bring(tmp_path / "run") == []
    assert labels() == ["run/sora/1", "run/sora/3"]


def test_an_hours_folder_with_no_number_is_refused_rather_than_merged(tmp_path):
    for agent in "agent01", "agent02":
        write_hour(tmp_path / "run" / agent / "last")
    errors = bring(tmp_path / "run")
    assert ["hours' folders are named hour_01" in error for error in errors] == [True, True]
    assert labels() == []


def cached(folder, cache):
    """Lays a dataset out as the hub's library does. Recordings go to the store that all share."""
    root = cache / "datasets--someone--islands"
    for file in filter(os.path.isfile, folder.rglob("*")):
        digest = hashlib.sha256(file.read_bytes()).hexdigest()
        chain = [root / "snapshots/c0ffee" / file.relative_to(folder), root / "blobs" / digest]
        chain += [cache / "blobs" / digest[:2] / digest] * (file.suffix == ".clawrec")
        write_files(chain[-1].parent, {digest: file.read_bytes()})
        for link, target in pairwise(chain):
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(os.path.relpath(target, link.parent))
    write_files(root, {"refs/main": "c0ffee", "snapshots/01d/gpt/agent09/hour_01/a.jsonl": ""})
    return root


@pytest.mark.parametrize("level", ["", "snapshots/c0ffee", "snapshots/c0ffee/gpt/agent01"])
def test_a_dataset_in_the_hubs_cache_is_the_same_as_its_copy(tmp_path, level):
    write_hour(tmp_path / "islands/gpt/agent01/hour_01")
    assert bring(cached(tmp_path / "islands", tmp_path / "hub") / level) == []
    assert labels() == ["gpt/agent01/1"]
    (planned,) = make_plan(take_inventory([tmp_path / "islands"], None, tmp_path)).hours
    assert import_hour(planned).status == "unchanged"


def test_a_cached_file_or_run_goes_by_its_own_name(tmp_path):
    write_hour(tmp_path / "islands/agent01/hour_01")
    snapshot = cached(tmp_path / "islands", tmp_path / "hub") / "snapshots/c0ffee"
    assert bring(snapshot) == bring(snapshot / "agent01/hour_01/recording.clawrec") == []
    assert labels() == ["islands/agent01/1", "recording/pip/1"]


def test_a_link_that_leaves_the_cache_is_not_followed(tmp_path):
    write_hour(tmp_path / "islands/gpt/agent01/hour_01")
    root = cached(tmp_path / "islands", tmp_path / "hub")
    write_files(tmp_path, {"private": "mine"})
    (root / "blobs/door").symlink_to(tmp_path / "private")
    files = root / "snapshots/c0ffee/gpt/agent01/hour_01/workspace"
    (files / "direct.md").symlink_to(tmp_path / "private")
    (files / "by-a-blob.md").symlink_to(root / "blobs/door")
    assert bring(root) == []
    assert set(workspace.snapshot(hour("agent01", 1))) == {"notes.md"}


class LegacyName(zipfile.ZipInfo):
    """Bytes in a code page that the archive does not state, as Windows writes them."""

    def _encodeFilenameFlags(self):  # noqa: N802
        return os.fsencode(self.filename), self.flag_bits


@pytest.mark.parametrize("suffix", ["zip", "tar"])
@pytest.mark.parametrize(
    ("name", "escaped"),
    [
        ("café".encode("cp437"), "caf%82"),
        ("表".encode("shift-jis"), "%95%5C"),
        ("塔".encode(), "塔"),
    ],
)
def test_a_name_in_an_unstated_encoding_costs_no_file(tmp_path, suffix, name, escaped):
    session = write_hour(tmp_path / "hour") / "session.jsonl"
    folder = f"{os.fsdecode(name)}/agent01/hour_01"
    paths = f"{folder}/session.jsonl", f"{folder}/workspace/{os.fsdecode(name)}.md"
    with (zipfile.ZipFile if suffix == "zip" else tarfile.TarFile)(
        tmp_path / f"run.{suffix}", "w"
    ) as archive:
        for path in paths:
            if suffix == "zip":
                archive.writestr(LegacyName(path), session.read_bytes())
            else:
                archive.add(session, path)
    assert bring(tmp_path / f"run.{suffix}") == []
    assert hour("agent01", 1).stats["tool_calls"] == 2
    assert set(workspace.snapshot(hour("agent01", 1))) == {f"{escaped}.md"}


def test_the_marks_that_windows_leaves_on_downloads_are_not_files(tmp_path):
    folder = write_hour(tmp_path / "run/agent01/hour_01")
    marks = "notes.md:Zone.Identifier", "notes.md\uf03aZone.Identifier", "a.png:SmartScreen"
    write_files(folder / "workspace", dict.fromkeys([*marks, "12:30.md"], "[ZoneTransfer]"))
    assert bring(folder) == []
    assert set(workspace.snapshot(hour("agent01", 1))) == {"notes.md", "12:30.md"}


@pytest.mark.parametrize("with_history", [False, True])
def test_a_name_that_macos_took_apart_is_the_same_file(tmp_path, with_history):
    folder, name = tmp_path / "run/agent01/hour_01", "café.md"
    with ClaudeWriter(folder / "session.jsonl") as session:
        session.write(2, name, "menu\n")
    if with_history:
        WorkspaceHistory(folder, "Pip").scan(CREATED_AT, {name: "menu\n"})
    write_files(folder / "workspace", {normalize("NFD", name): "menu\n"})
    assert bring(folder) == []
    assert [version["path"] for version in workspace.versions(hour("agent01", 1))] == [name]


def test_a_recording_that_was_never_pulled_says_so(tmp_path):
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"
    write_files(tmp_path, {"a.clawrec": pointer})
    (error,) = bring(tmp_path / "a.clawrec")
    assert error.endswith("Git LFS pointer, not the file itself; fetch it with `git lfs pull`")


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    """A recording and its log, as they were just before each of four merges, 8 s apart."""
    folder = tmp_path_factory.mktemp("live")
    whole = write_walk(folder / "whole.clawrec", seconds=40)
    live, found = shutil.copy(whole, folder / "live.clawrec"), []
    with closing(sqlite3.connect(live, isolation_level=None)) as database:
        database.executescript(
            "DELETE FROM deltas WHERE time_ms > 8000; DELETE FROM checkpoints WHERE time_ms > 8000;"
            "VACUUM; PRAGMA journal_mode = WAL"
        )
        database.execute("ATTACH ? AS whole", [str(whole)])
        for start in range(8000, 40_000, 8000):
            for table in "deltas", "checkpoints":
                rows = f"SELECT * FROM whole.{table} WHERE time_ms - {start} BETWEEN 1 AND 8000"
                database.execute(f"INSERT INTO main.{table} {rows}")
            found.append((live.read_bytes(), (folder / "live.clawrec-wal").read_bytes()))
            database.execute("PRAGMA main.wal_checkpoint(TRUNCATE)")
    return found


@pytest.mark.parametrize("main", range(4))
@pytest.mark.parametrize("log", range(4))
def test_a_log_copied_at_another_moment_costs_only_itself(tmp_path, copies, main, log):
    write_files(tmp_path, {"a.clawrec": copies[main][0], "a.clawrec-wal": copies[log][1]})
    (planned,) = make_plan(take_inventory([tmp_path / "a.clawrec"], None, tmp_path)).hours
    outcome = import_hour(planned)
    end = 8000 * (main + 1 + (main == log))
    assert (outcome.status, hour("pip", 1).duration) == ("imported", end)
    assert len(read_recording(tmp_path / "a.clawrec").log.checkpoint_ticks) == end // 960 + 1
    # The log before the last merge holds nothing that the recording lacks.
    assert any("-wal" in each for each in outcome.warnings) == (log not in (main, main - 1))
