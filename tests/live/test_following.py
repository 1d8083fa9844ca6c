import random
import shutil
from contextlib import suppress
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import connection
from django.utils import timezone

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.workspace import WorkspaceHistory
from replayer.demo.writer import RunWriter
from replayer.formats.recording import read_recording
from replayer.importing.deletion_log import note_deletion
from replayer.importing.one_hour import import_hour
from replayer.importing.planning import agent_sessions, hour_bounds
from replayer.importing.reindex import reindex
from replayer.library.models import Hour
from replayer.library.queries import transcript, workspace, world
from replayer.live import finished_hours
from replayer.live import recording as live_recording
from replayer.notes.models import Note
from replayer.replay.items import hour_item
from replayer.sharing.models import Clip
from replayer.tracks.resolve import resolve
from tests.importing.test_home_runs import at, bring, converse, library, record
from tests.live.watching import Killed, chunks_of, everything_in, hour_of, is_a_write
from tests.stored_files import stored_files

pytestmark = pytest.mark.usefixtures("db")

TOKEN = "-".join(["5f0c2a9e", "41b7", "4c3d", "9a26", "7e8d1b0f6c54"])


def test_a_run_is_followed_from_before_it_begins_to_after_it_ends(watching):
    watching.go_to(-1)
    assert not Hour.objects.exists()

    watching.go_to(0, 0.3, 1, 2, 3, 6, 9, 20)
    pip, hana = hour_of("pip"), hour_of("hana")
    assert hour_item(pip)["live"]
    assert pip.recording == hana.recording
    assert 19_900 < pip.recording.end <= 20_000
    assert pip.transcript.length and hana.transcript.length
    first_rows = transcript.rows(pip, 0, 999)
    note = Note.objects.create(hour=pip, start=9000, text="Here.")
    clip = Clip.objects.create(hour=pip, start=2000, end=9000, title="A walk")

    watching.go_to(30, 40, 41, 43, 43.6, 44.5, 46, 50, 55)
    assert [hour_of("pip", number).is_live for number in (1, 2)] == [False, True]
    watching.go_to_the_end()

    watching.assert_equals_a_plain_import()
    rows = transcript.rows(hour_of("pip"), 0, len(first_rows))
    assert [(r["id"], r["kind"]) for r in rows] == [(r["id"], r["kind"]) for r in first_rows]
    note.refresh_from_db()
    clip.refresh_from_db()
    assert (note.hour, note.start, clip.hour, clip.start) == (pip, 9000, pip, 2000)


def test_only_the_last_chunk_and_changed_entries_are_written_again(watching, monkeypatch):
    monkeypatch.setattr(live_recording, "CHANGES_PER_CHUNK", 10)
    watching.go_to(10, 11, 12, 14, 16, 18, 20)
    before = hour_of()
    chunks = chunks_of(before)
    finished = before.transcript.entries.exclude(kind="tool", ended_at=None)
    editions = set(finished.values_list("number", "edition"))
    watching.go_to(22, 25, 28, 31, 34, 37, 39)

    after = hour_of()
    assert (after.recording, after.transcript) == (before.recording, before.transcript)
    assert 1 < len(chunks) < len(chunks_of(after))
    assert chunks_of(after)[: len(chunks) - 1] == chunks[:-1]
    assert set(after.transcript.entries.values_list("number", "edition")) > editions
    assert after.grew_at > before.grew_at

    whole = read_recording(next(watching.folder.glob("recordings/*.clawrec")))
    tracks = world.tracks(after.recording)
    assert tracks.moves_like(resolve(whole).cut(tracks.start, tracks.end))
    assert (after.recording.log.chat, after.recording.log.players) == (
        whole.log.chat,
        whole.log.players,
    )
    assert [a.ms for a in after.recording.log.actions] == [a.ms for a in whole.log.actions]


def test_events_figures_and_files_keep_up(watching):
    watching.go_to(1, 3, 40)
    for _ in range(6):
        watching.wait(2)
    assert hour_of().is_live
    assert bring(watching.folder, name="plain") == []
    live, plain = everything_in("run"), everything_in("plain")
    for key in live:
        # The last millisecond is held back, so what lasts until then ends a little earlier.
        events, expected = (
            [{**event, "end": round(event["end"])} for event in each[key]["events"]["events"]]
            for each in (live, plain)
        )
        assert events == expected != []
        assert live[key]["figures"][0]["tool_calls"] == plain[key]["figures"][0]["tool_calls"] > 0
        assert (live[key]["files"], live[key]["rows"]) == (plain[key]["files"], plain[key]["rows"])


def test_a_new_hour_is_planned_without_reading_the_old_ones_again(watching, monkeypatch):
    watching.writer = RunWriter(watching.folder, hours=5, started=at(0))
    for hour in 1, 2, 3, 4:
        watching.go_to(*(watching.writer.start_of(hour) + second for second in (2, 3, 5, 40)))
    read, aligned = Mock(wraps=agent_sessions.transcript_at), Mock(wraps=hour_bounds.align)
    monkeypatch.setattr(agent_sessions, "transcript_at", read)
    monkeypatch.setattr(hour_bounds, "align", aligned)
    monkeypatch.setattr(finished_hours, "import_hour", imported := Mock(wraps=import_hour))
    watching.go_to(*(watching.writer.start_of(5) + second for second in (2, 3, 5)))
    assert hour_of("pip", 5).is_live
    first, last = (hour_of("pip", number).transcript.session_id for number in (1, 5))
    assert {call.args[0].stem for call in read.call_args_list} & {first, last} == {last}
    first, last = (hour_of("pip", number).recording.log.created_at for number in (1, 4))
    assert {call.args[2].created_at for call in aligned.call_args_list} & {first, last} == {last}
    watching.go_to_the_end()
    assert min(call.args[0].number for call in imported.call_args_list) > 1
    watching.assert_equals_a_plain_import()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seed", range(3))
def test_a_watcher_that_is_killed_at_any_write_loses_and_doubles_nothing(watching, seed):
    chance, kills = random.Random(seed), []

    def maybe_kill(execute, sql, *others):
        if is_a_write(sql) and chance.random() < 0.012:
            kills.append(sql)
            watching.restart()
            raise Killed
        return execute(sql, *others)

    with connection.execute_wrapper(maybe_kill):
        for second in sorted(chance.uniform(0, watching.writer.duration + 9) for _ in range(14)):
            with suppress(Killed):
                watching.go_to(second)
    assert kills
    watching.go_to_the_end()
    watching.assert_equals_a_plain_import()


def test_an_hour_whose_watcher_died_lapses_and_a_plain_import_finishes_it(watching, monkeypatch):
    watching.go_to(10, 12)
    watching.follower.close()
    assert hour_of().is_live
    later = timezone.now() + timedelta(seconds=21)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert not hour_of().is_live

    watching.writer.write_until(watching.writer.duration)
    assert bring(watching.folder) == []
    watching.assert_equals_a_plain_import()


def test_an_hour_ends_when_its_files_stop_growing_and_opens_again_if_they_go_on(watching):
    watching.go_to(10, 11)
    watching.wait(1)
    watching.wait(31)
    assert hour_of().live_until is None
    watching.writer.write_until(15)
    watching.wait(2)
    assert hour_of().is_live
    assert hour_of().recording.end > 14_900


def test_a_second_watcher_waits_and_then_takes_over(watching):
    watching.go_to(10)
    second, revision = watching.new_follower(), hour_of().revision
    watching.writer.write_until(12)
    second.step()
    assert hour_of().revision == revision
    assert "Another watcher follows run. This one waits its turn." in watching.notes
    watching.follower.close()
    watching.follower = second
    watching.go_to(13)
    assert hour_of().recording.end > 12_900
    second.finish()
    assert hour_of().live_until is None


def test_an_hour_that_is_masked_again_goes_on_and_a_deleted_one_stays_deleted(watching):
    watching.go_to(10)
    Hour.objects.update(masking_version=0)
    watching.go_to(12, 14)
    reindex(hour_of().pk)
    watching.go_to(16, 18, 20)
    assert hour_of().is_masked
    assert hour_of().recording.end > 19_900

    note_deletion("run/hana/1")
    hour_of("hana").delete()
    watching.go_to(22, 24, 26)
    assert [hour.agent.name for hour in Hour.objects.all()] == ["pip"]
    assert hour_of().recording.end > 25_900


def test_the_files_of_the_run_are_left_as_they_are(watching, tmp_path):
    """A copy has no writer, so that any change would be the watcher's."""
    watching.writer.write_until(50)
    watching.folder = shutil.copytree(watching.folder, tmp_path / "copy/run")

    def files():
        paths = watching.folder.rglob("*")
        return {p: (p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in paths}

    before = files()
    assert any(path.name.endswith("-shm") for path in before)
    watching.restart()
    watching.wait(1)
    assert hour_of("pip", 2).is_live
    assert hour_of("pip", 2).recording.end > 6_900
    watching.follower.finish()
    assert files() == before


def test_a_token_is_masked_before_any_line_shows_what_it_is(watching, tmp_path):
    agent = watching.folder / "agents/pip"
    record(watching.folder / "recordings", 0, "Pip")
    with ClaudeWriter(tmp_path / "whole.jsonl", at(0)) as session:
        session.begin(1)
        session.shell(2, "cat token", TOKEN)
        session.shell(4, f"curl -H 'X-Session: {TOKEN}' localhost", "ok")
    (agent / "session").mkdir(parents=True)
    WorkspaceHistory(agent, "pip").scan(at(1), {"id.txt": TOKEN})

    def stored():
        entries = transcript.whole(hour_of().transcript).entries
        return f"{entries} {stored_files()}"

    lines, seen = session.path.read_bytes().splitlines(keepends=True), []
    for count in range(2, len(lines) + 1):
        (agent / "session/one.jsonl").write_bytes(b"".join(lines[:count]))
        watching.wait(0.5)
        seen.append(stored())
    assert hour_of().is_live
    assert workspace.snapshot(hour_of()) == {"id.txt": b"[masked:id]"}
    watching.follower.finish()
    assert workspace.snapshot(hour_of()) == {"id.txt": b"[masked:session]"}
    assert any("result='[masked:id]'" in text for text in seen)
    assert not any(TOKEN in text for text in [*seen, stored()])


def test_a_run_without_recordings_is_live_while_its_sessions_grow(watching):
    folder = watching.folder / "agents/pip/session"
    for number, start in (1, 0), (2, 100):
        for moments in [start + 5], [start + 5, start + 15]:
            converse(folder / f"{number}.jsonl", *moments)
            watching.wait(2)
            assert hour_of("pip", number).is_live
            assert library()["pip", number] == moments
    assert not hour_of("pip", 1).is_live
    watching.wait(40)
    watching.assert_equals_a_plain_import()


def test_a_session_that_begins_before_its_recording_joins_it(watching):
    path = converse(watching.folder / "agents/pip/session/one.jsonl", 5)
    watching.wait(2)
    first = hour_of()
    record(watching.folder / "recordings", 0, "Pip")
    converse(path, 5, 15)
    watching.wait(2)
    assert (hour_of(), hour_of().is_live, library()) == (first, True, {("pip", 1): [5, 15]})
    assert hour_of().recording.end > 19_900
    watching.wait(40)
    watching.assert_equals_a_plain_import()


def test_a_session_that_spans_hours_is_divided_among_them(watching, tmp_path):
    path = watching.folder / "agents/pip/session/one.jsonl"
    path.parent.mkdir(parents=True)
    moments = []
    for start in 0, 100, 200:
        record(watching.folder / "recordings", start, "Pip")
        watching.wait(1)
        for moment in start + 5, start + 15:
            moments.append(moment)
            converse(path, *moments)
            watching.wait(1)
        assert hour_of("pip", start // 100 + 1).is_live
        assert library()["pip", start // 100 + 1] == moments[-2:]
    watching.wait(40)
    watching.assert_equals_a_plain_import()
