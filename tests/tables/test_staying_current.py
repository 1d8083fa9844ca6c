"""Answers, and the files on disk, follow every change to the library."""

from datetime import timedelta

import duckdb
import pytest
from django.utils import timezone

from replayer.importing.delete import Scope, delete_hours, delete_run
from replayer.jobs import queue
from replayer.jobs.models import Job
from replayer.library import updates
from replayer.library.models import Hour, Run
from replayer.masking.chosen_texts import choose_text
from replayer.organizing.move import move_hours
from replayer.tables import background
from replayer.tables.definitions import TABLES
from replayer.tables.parts import KEPT_TABLES, parts_of
from tests.hours import write_hour
from tests.importing.test_home_runs import bring
from tests.tables.asking import post, rows
from tests.worker import work

pytestmark = pytest.mark.django_db(transaction=True)  # Files are deleted after a commit.

EVERYTHING = " UNION ALL ".join(f"SELECT {name}::VARCHAR FROM {name}" for name in TABLES)
PLACES = " UNION ".join(f"SELECT run, agent, hour FROM {name}" for name in TABLES) + " ORDER BY ALL"
SECRET = "heron-" + "in-the-reeds"


def text_on_disk(folder):
    return str([duckdb.read_parquet(str(path)).fetchall() for path in folder.glob("*/*")])


def test_answers_follow_imports_moves_and_deletions(client, run, kept_files):
    def places():
        return [place for place in rows(client, PLACES) if place[1]]

    assert places() == [("run", "agent01", 1), ("run", "agent01", 2)]

    write_hour(run / "agent01/hour_03", 3)
    assert bring(run) == []
    lines = rows(client, "SELECT hour, text FROM lines ORDER BY hour")
    assert lines == [(1, "hour 1"), (2, "hour 2"), (3, "hour 3")]

    stored = Run.objects.get()
    move_hours(Scope(stored, "agent01", 3), stored, "other", 7)
    assert places() == [("run", "agent01", 1), ("run", "agent01", 2), ("run", "other", 7)]

    assert "This is hour 1." in text_on_disk(kept_files)
    delete_hours(Scope(stored, "agent01", 1))
    assert "This is hour 1." not in text_on_disk(kept_files)
    assert places() == [("run", "agent01", 2), ("run", "other", 7)]

    delete_run(stored)
    assert list(kept_files.glob("*/*")) == places() == []


def test_a_secret_that_is_masked_later_leaves_answers_and_files(
    client, run, kept_files, monkeypatch
):
    write_hour(run / "agent01/hour_03", 3, notes=f"The word is {SECRET}\n")
    assert bring(run) == []
    assert SECRET in str(rows(client, EVERYTHING))
    assert SECRET in text_on_disk(kept_files)

    choose_text(Run.objects.get(), SECRET)
    monkeypatch.setattr(updates, "MOST_ON_DEMAND", 0)
    assert post(client, EVERYTHING).status_code == 503
    assert client.get("/api/v1/runs/run/tables.zip").status_code == 503

    work()
    assert SECRET not in text_on_disk(kept_files)
    answer = str(rows(client, EVERYTHING))
    assert ("The word is [masked" in answer, SECRET in answer) == (True, False)


def test_the_worker_keeps_exactly_the_current_files(run, kept_files, monkeypatch, settings):
    settings.REPLAYER_TABLES_AHEAD = True
    monkeypatch.setattr(background, "QUIET_SECONDS", 0)
    look = background.QuietWatch()
    monkeypatch.setattr(background, "queue_when_quiet", lambda: None)  # The worker's own.

    def settle():
        look()
        assert not Job.objects.exists()  # More hours may be coming.
        look()
        work()
        parts = [part for table in KEPT_TABLES for part in parts_of(table, Run.objects.all())]
        assert set(kept_files.glob("*/*")) == {part.path for part in parts} != set()

    settle()
    (kept_files / "0-deleted").mkdir()
    (kept_files / "0-deleted/entries.parquet").touch()
    (next(kept_files.glob("*/poses-*")).parent / "poses-99-of-a-replaced-recording").touch()
    write_hour(run / "agent01/hour_03", 3)
    assert bring(run) == []
    settle()
    look()
    assert not Job.objects.exists()


def test_making_files_gives_way_to_any_other_job(run, kept_files):
    Job.objects.create(task=background.MAKE_TABLES)
    making = queue.claim()
    upload = Job.objects.create(task="import_hour")

    background.make_tables(making)

    assert len(list(kept_files.glob("*/*"))) == 1
    assert [queue.claim().task, queue.claim().task] == [upload.task, background.MAKE_TABLES]


def test_a_live_hour_does_not_keep_the_worker_from_making_files(run, monkeypatch, settings):
    settings.REPLAYER_TABLES_AHEAD = True
    monkeypatch.setattr(background, "QUIET_SECONDS", 0)
    look, live = background.QuietWatch(), Hour.objects.filter(number=2)
    for revision in "ab":
        live.update(revision=revision, live_until=timezone.now() + timedelta(hours=1))
        look()
    assert Job.objects.get().task == background.MAKE_TABLES
