"""Notes stay on what they were put on, whatever later happens to their hours."""

import pytest
from django.core.management import call_command

from replayer.importing.reindex import reindex
from replayer.library.access import Visitor
from replayer.library.models import Hour, Run
from replayer.library.queries import transcript
from replayer.masking.chosen_texts import choose_text
from replayer.notes.access import visible_notes
from replayer.notes.models import HourTitle, Note
from replayer.notes.queries import hour_titles
from tests.importing.test_home_runs import HOUR as SECONDS_APART
from tests.importing.test_home_runs import bring, converse, hour, library, record
from tests.notes.calls import HOUR, add, listed, send
from tests.worker import work

pytestmark = pytest.mark.usefixtures("db")


def test_they_survive_imports_reindexing_and_moves(run, client, capsys):
    add(client, entry=1, text="An entry")
    add(client, t=1, end=2, tags=["range"])
    send(client, "put", f"{HOUR}/title", title="Bowling")
    before = listed(client)
    assert bring(run) == []
    reindex(hour("agent01", 1).pk)
    assert listed(client) == before

    send(client, "patch", HOUR, new_run="other", agent="pip", hour=7)
    moved = listed(client, run="other")
    assert [(n["id"], n["t"], n["hour"]) for n in moved] == [(n["id"], n["t"], 7) for n in before]
    assert client.get("/api/v1/runs/other/pip/7/title").json() == {"title": "Bowling"}
    call_command("delete", "other")
    assert capsys.readouterr().out == "Deleted other, and its 2 notes.\n"


def test_text_that_is_masked_later_is_masked_in_them(run, client):
    add(client, text="Ask Hilda.", tags=["Hilda"], file="Hilda.md")
    send(client, "put", f"{HOUR}/title", title="Hilda visits")
    choose_text(Run.objects.get(), "Hilda")
    assert not visible_notes(Visitor())
    assert not hour_titles(Run.objects.get())
    work()
    add(client, text="Hilda again")
    stored = repr([*Note.objects.values(), *HourTitle.objects.values()])
    assert ("Hilda" in stored, stored.count("[masked:")) == (False, 5)


def annotate(client):
    """Notes every call of Pip's, and the quarter second after it, with what the call echoes."""
    for each in Hour.objects.all():
        address = f"/api/v1{each.get_absolute_url()}"
        for row in transcript.rows(each, 0, 99):
            add(client, address, entry=row["id"], text=row["text"])
            add(client, address, t=row["t"] + 0.25, end=row["t"] + 0.5, text=row["text"])
        add(client, address, text="whole")
        send(client, "put", f"{address}/title", title=f"Was {each.number}")


def assert_on_their_calls(client, calls):
    notes = listed(client)
    for each in Hour.objects.all():
        for row in transcript.rows(each, 0, 99):
            own = [
                (n["hour"], n["entry"], n["t"], n["end"]) for n in notes if n["text"] == row["text"]
            ]
            assert own == [
                (each.number, row["id"], row["t"], None),
                (each.number, None, row["t"] + 0.25, row["t"] + 0.5),
            ]
    assert sum(note["t"] is not None for note in notes) == 2 * calls


def test_they_follow_the_clock_when_a_recording_joins(tmp_path, client):
    converse(tmp_path / "run/agents/Pip/session/a.jsonl", 5, 15)
    bring(tmp_path / "run")
    annotate(client)
    assert listed(client)[1]["t"] == 0
    record(tmp_path / "run/recordings", 0, "Pip")
    assert bring(tmp_path / "run") == []
    assert listed(client)[1]["t"] == 4.5
    assert_on_their_calls(client, 2)


def test_they_go_with_their_entries_when_hours_merge(tmp_path, client):
    converse(tmp_path / "run/agents/Pip/session/a.jsonl", 5)
    converse(tmp_path / "run/agents/Pip/session/b.jsonl", 15)
    bring(tmp_path / "run")
    annotate(client)
    record(tmp_path / "run/recordings", 0, "Pip")
    assert bring(tmp_path / "run") == []
    assert library() == {("pip", 1): [5, 15]}
    assert_on_their_calls(client, 2)
    assert [n["text"] for n in listed(client) if n["t"] is None] == ["whole", "whole", "Was 2"]
    assert HourTitle.objects.get().text == "Was 1"


def test_they_go_with_their_entries_when_an_hour_is_split(tmp_path, client):
    starts = [0, SECONDS_APART, 2 * SECONDS_APART]
    converse(tmp_path / "run/agents/Pip/session/a.jsonl", *(start + 5 for start in starts))
    bring(tmp_path / "run")
    annotate(client)
    for start in starts:
        record(tmp_path / "run/recordings", start, "Pip")
    assert bring(tmp_path / "run") == []
    assert len(library()) == 3
    assert_on_their_calls(client, 3)
