import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta

from replayer.demo.writer import RunWriter


def test_a_reader_sees_each_row_as_it_is_written_and_then_a_clean_stop(tmp_path):
    writer = RunWriter(tmp_path)
    writer.write_until(10)
    (path,) = tmp_path.glob("recordings/*.clawrec")
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as reader:
        assert reader.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert 9_950 < reader.execute("SELECT max(time_ms) FROM deltas").fetchone()[0] <= 10_000
    writer.write_until(writer.hour_seconds)
    assert list(tmp_path.glob("recordings/*")) == [path]
    writer.close()


def test_playing_catches_up_with_the_clock_and_ends(tmp_path):
    RunWriter(tmp_path, started=datetime.now(UTC) - timedelta(hours=1)).play(threading.Event())
    assert len(list(tmp_path.glob("recordings/*"))) == 2


def test_each_written_hour_imports_like_its_source(site, tmp_path):
    writer = RunWriter(tmp_path / "again")
    writer.write_until(writer.duration)
    site.command("import", writer.source, writer.target)

    def hours(run):
        items = site.api(f"/runs/{run}/hours")["items"]
        return [(hour["agent"], hour["stats"], hour["duration"]) for hour in items]

    hana, pip = hours("demo-home")
    assert hours("again") == [hana, hana, pip, pip]
