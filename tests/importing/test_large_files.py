"""A large file with many versions, which are stored as deltas."""

import os
import zlib
from datetime import timedelta
from pathlib import Path

import orjson
import pytest
from django.core.management import call_command

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.recording import CREATED_AT
from fixtures.writers.workspace import WorkspaceHistory, write_files
from replayer.formats import workspace
from replayer.formats.deltas import applied
from replayer.formats.history import blobs_of
from replayer.importing.delete import Scope, delete_hours
from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from replayer.library.models import Blob, Hour, Run
from replayer.masking.chosen_texts import choose_text
from replayer.replay.data import HourData
from replayer.sharing.clip_data import ClipData
from replayer.sharing.export.data import replay_files
from replayer.sharing.models import Clip
from tests.stored_files import stored_files

pytestmark = pytest.mark.django_db


def version(number):
    lines = [f"Fact {line} about the island.\n" for line in range(2000)]
    lines[3] = f"Version {number} of the notes.\n"
    return "".join(lines).encode()


def write_hour(run, hour, numbers):
    """The hour starts with the first version, and has one more every ten seconds."""
    folder, started = run / f"pip/hour_0{hour}", CREATED_AT + timedelta(hours=hour)
    with ClaudeWriter(folder / "session.jsonl", started) as transcript:
        transcript.begin(0)
        transcript.say(100, "Done.")
    history = WorkspaceHistory(folder, "pip")
    for place, number in enumerate(numbers):
        history.scan(started + timedelta(seconds=10 * place), {"notes.md": version(number)})
    write_files(folder / "workspace", {"notes.md": version(numbers[-1])})
    return folder


def bring(run):
    return [import_hour(hour) for hour in make_plan(take_inventory([run], None, run)).hours]


def versions_of(hour):
    data = HourData(Hour.objects.get(number=hour))
    return [data.blob(each["blob"]) for each in data.versions()]


def test_versions_outlive_the_hour_that_held_their_base(tmp_path):
    write_hour(tmp_path / "run", 1, [1, 2, 3, 4])
    write_hour(tmp_path / "run", 2, [4, 5, 3])
    bring(tmp_path / "run")
    assert Blob.objects.exclude(base="").count() == 3
    assert versions_of(1) == [version(n) for n in (1, 2, 3, 4)]

    delete_hours(Scope(Run.objects.get(), "pip", 1))
    assert versions_of(2) == [version(n) for n in (4, 5, 3)]
    assert sorted(stored_files()) == [version(n) for n in (3, 4, 5)]


def test_text_that_only_a_base_holds_is_masked(tmp_path):
    write_hour(tmp_path / "run", 1, [1, 2, 3])
    bring(tmp_path / "run")
    choose_text(Run.objects.get(), "Version 1 of")
    call_command("reindex", "--outdated")
    assert versions_of(1)[1:] == [version(2), version(3)]
    assert [b"Version 1 of" in content for content in stored_files()] == [False] * 3


def test_a_clip_is_exported_without_a_base_from_outside_it(tmp_path):
    write_hour(tmp_path / "run", 1, [1, 2, 3, 4, 5])
    bring(tmp_path / "run")
    clip = Clip(hour=Hour.objects.get(), start=15_000, end=35_000, workspace=True)
    files = dict(replay_files(ClipData(clip), "#1", []))
    bases = orjson.loads(files["data/1/blobs/bases.json"])
    (base,) = (files[f"data/1/blobs/{digest}.bin"] for digest in set(bases.values()))
    deltas = (zlib.decompress(files[f"data/1/deltas/{digest}.bin"]) for digest in bases)
    assert [base, *(applied(base, delta) for delta in deltas)] == [version(n) for n in (2, 3, 4)]


@pytest.fixture
def opened(monkeypatch):
    """Every path that is opened through `pathlib`."""
    paths, real = set(), Path.open
    monkeypatch.setattr(Path, "open", lambda at, *a, **k: paths.add(at) or real(at, *a, **k))
    return paths


def test_a_history_is_read_again_only_if_it_has_changed(tmp_path, opened):
    log = write_hour(tmp_path / "run", 1, [1, 2]) / "workspace.events.jsonl"
    bring(tmp_path / "run")
    opened.clear()
    assert [each.status for each in bring(tmp_path / "run")] == ["unchanged"]
    assert log in opened
    assert not opened & blobs_of(log)

    log.unlink()
    write_hour(tmp_path / "run", 1, [1, 2, 3])
    assert [each.status for each in bring(tmp_path / "run")] == ["extended"]
    assert versions_of(1) == [version(n) for n in (1, 2, 3)]


@pytest.mark.parametrize("part", ["history", "workspace"])
def test_too_many_bytes_are_refused_unread(tmp_path, opened, part):
    hour = write_hour(tmp_path / "run", 1, range(42))
    large = blobs_of(hour / "workspace.events.jsonl")
    if part == "workspace":
        large = {blob.rename(hour / "workspace" / blob.name) for blob in large}
    for path in large:
        os.truncate(path, workspace.MAX_FILE_BYTES)
    opened.clear()
    (outcome,) = bring(tmp_path / "run")
    assert outcome.error.endswith("pass 1 GiB, the limit")
    assert not opened & large
