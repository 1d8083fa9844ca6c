import random
import sqlite3
from contextlib import closing
from io import BytesIO

import pytest

from fixtures.writers.claude import ClaudeWriter
from replayer.formats.masking import Masker
from replayer.formats.recording import read_recording
from replayer.formats.transcripts import growing, read_transcript
from replayer.formats.transcripts.excerpts import excerpt
from replayer.formats.transcripts.growing import GrowingTranscript
from replayer.library.models import Run
from replayer.library.queries import world
from replayer.live.budget import Budget
from replayer.live.recording import LiveRecording
from replayer.tracks.resolve import resolve
from tests.hours import write_walk
from tests.importing.test_home_runs import at
from tests.sessions import WRITERS, busy_session


@pytest.mark.parametrize("writer", WRITERS)
def test_a_transcript_cut_at_every_byte_reads_as_the_whole_does(tmp_path, writer):
    data = busy_session(tmp_path, writer)[0].path.read_bytes()
    file, reads = GrowingTranscript(), []
    for cut in range(len(data) + 1):
        if file.read(BytesIO(data[:cut])):
            reads.append(data[cut - 1 : cut])
            file.so_far()
    assert set(reads) == {b"\n"}
    whole = read_transcript(BytesIO(data))
    assert (file.so_far().entries, file.so_far().responses) == (whole.entries, whole.responses)


def test_earlier_hours_of_a_long_session_are_passed_over(tmp_path, monkeypatch):
    monkeypatch.setattr(growing, "_BLOCK_BYTES", 4096)
    with ClaudeWriter(tmp_path / "long.jsonl", at(0)) as session:
        for second in range(400):
            session.shell(second, f"echo {second}")
    since, data = round(at(350).timestamp() * 1000), session.path.read_bytes()
    file = GrowingTranscript(since)
    file.read(BytesIO(data))
    assert len(file.so_far().entries) < 100
    late, whole = (excerpt(t, since, None) for t in (file.so_far(), read_transcript(BytesIO(data))))
    assert (late.entries, late.responses) == (whole.entries, whole.responses)


@pytest.mark.parametrize("scheme", "AB")
@pytest.mark.parametrize("most_rows", [40, 4000])
def test_a_recording_read_in_any_steps_moves_as_the_whole_does(db, tmp_path, scheme, most_rows):
    seconds = 5 if most_rows < 100 else 70
    source = write_walk(tmp_path / "whole.clawrec", seconds, scheme)
    path = write_walk(tmp_path / "growing.clawrec", 1, scheme)
    live, chance, tick = LiveRecording(path, Masker(())), random.Random(1), 62
    live.read()
    stored = live.create(Run.objects.create(name="run"))
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA synchronous = OFF")
        database.execute("ATTACH ? AS whole", (str(source),))
        while tick < seconds * 63:
            ticks = tick + 1, (tick := tick + chance.randint(1, most_rows))
            for table in "checkpoints", "deltas":
                rows = f"SELECT * FROM whole.{table} WHERE tick BETWEEN ? AND ?"
                database.execute(f"INSERT INTO main.{table} {rows}", ticks)
            live.read()
            live.save(stored)
    whole, tracks = resolve(read_recording(source)), world.tracks(stored)
    assert tracks.end == whole.end - 1
    assert tracks.moves_like(whole.cut(whole.start, tracks.end))
    assert live.log.checkpoint_ticks == read_recording(source).log.checkpoint_ticks


def test_dear_work_is_done_rarely(monkeypatch):
    now, spent = [0], iter([0, 0.5])
    monkeypatch.setattr("time.thread_time", lambda: next(spent))
    budget = Budget(lambda: now[0], share=0.025, pause=2)
    assert budget.is_due
    with budget.spending():
        pass
    now[0] = 19
    assert not budget.is_due
    now[0] = 21
    assert budget.is_due
