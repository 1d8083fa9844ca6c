import shutil

import pytest

from fixtures.writers.claude import ClaudeWriter
from replayer.importing.many_hours import import_hours
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from replayer.library.access import Visitor
from replayer.library.models import Hour, Recording, Run, Transcript
from replayer.library.queries import transcript, workspace
from tests.hours import write_hour, write_walk
from tests.stored import notes_of

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def agent(tmp_path):
    return tmp_path / "run/agent01"


def bring(folder):
    (outcome,) = import_hours(make_plan(take_inventory([folder], None, folder)).hours)
    return outcome


def stored(number=1):
    return Visitor().hour("run", "agent01", number)


def test_importing_again_changes_nothing(agent):
    folder = write_hour(agent / "hour_01")
    assert bring(folder).status == "imported"
    revision = stored().revision
    assert bring(folder).status == "unchanged"
    assert stored().revision == revision


def test_an_outcome_links_to_its_hour(tmp_path):
    outcome = bring(write_hour(tmp_path / "塔 2/agent01/hour_01"))
    assert outcome.url == Hour.objects.get().get_absolute_url()


def test_the_same_transcript_saved_another_way_is_the_same_hour(agent):
    session = write_hour(agent / "hour_01") / "session.jsonl"
    bring(session.parent)
    session.write_bytes(b"\xef\xbb\xbf" + session.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert bring(session.parent).status == "unchanged"


def test_an_hour_that_has_grown_is_extended_and_keeps_its_entry_ids(agent):
    bring(write_hour(agent / "hour_01", seconds=5))
    before = transcript.rows(stored(), 0, 100)
    assert bring(write_hour(agent / "hour_01", seconds=9, notes="hour 1\n")).status == "extended"
    after = transcript.rows(stored(), 0, 100)
    assert (after[: len(before)], len(after)) == (before, len(before) + 8)
    assert stored().duration == 8992
    assert (Recording.objects.count(), Transcript.objects.count()) == (1, 1)


def test_an_older_copy_takes_nothing_away(agent):
    bring(write_hour(agent / "hour_01", seconds=9))
    older = write_hour(agent / "hour_01", seconds=5)
    (older / "workspace/notes.md").write_text("an earlier draft")
    assert bring(older).status == "unchanged"
    assert (stored().duration, notes_of(stored())) == (8992, b"hour 1\n")


@pytest.mark.parametrize("missing", ["recording.clawrec", "session.jsonl", "workspace"])
def test_a_missing_part_can_be_added_later(agent, tmp_path, missing):
    folder = write_hour(agent / "hour_01")
    shutil.move(folder / missing, tmp_path / missing)
    assert bring(folder).status == "imported"
    shutil.move(tmp_path / missing, folder / missing)
    assert bring(folder).status == "extended"
    assert [row["t"] for row in transcript.rows(stored(), 0, 9)] == [0.5, 1, 1.2, 2]
    assert (stored().stats["actions"], stored().stats["tool_calls"]) == (1, 2)
    assert notes_of(stored()) == b"hour 1\n"


def retell(folder):
    session = folder / "session.jsonl"
    session.write_text(session.read_text().replace("This is hour", "That was hour"))


def rerecord(folder):
    created_at = ClaudeWriter(folder).started_at.replace(hour=11)
    write_walk(folder / "recording.clawrec", seconds=9, created_at=created_at, speed=0.1)


def rewrite(folder):
    (folder / "workspace/notes.md").write_text("something else")


@pytest.mark.parametrize(
    ("change", "part"), [(retell, "transcript"), (rerecord, "recording"), (rewrite, "workspace")]
)
def test_a_different_hour_under_a_taken_name_is_refused(agent, change, part):
    folder = write_hour(agent / "hour_01")
    bring(folder)
    revision = stored().revision
    change(folder)
    assert f"run/agent01/1 already has a different {part}" in bring(folder).error
    assert stored().revision == revision


def test_a_bad_file_leaves_nothing_behind(agent):
    folder = write_hour(agent / "hour_01")
    (folder / "session.jsonl").write_text('{"error": "rate limited"}')
    assert bring(folder).error.startswith(str(folder / "session.jsonl"))
    assert not Run.objects.exists()


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_an_hour_starts_from_the_snapshot_before_it_in_any_order(agent, order):
    first = write_hour(agent / "hour_01")
    (first / "workspace/gone.txt").write_text("bye")
    write_hour(agent / "hour_02", 2, before="hour 1\n")
    for number in order:
        bring(agent / f"hour_0{number}")
    assert list(workspace.files_at(workspace.versions(stored(2)), 0)) == ["gone.txt", "notes.md"]
    assert list(workspace.files_at(workspace.versions(stored(2)), stored(2).duration)) == [
        "notes.md"
    ]
    notes = [notes_of(stored(2), ms) for ms in (1900, 2100)]
    assert notes == [b"hour 1\n", b"hour 2\n"]


def test_text_that_postgres_refuses_is_stored(agent):
    with ClaudeWriter(agent / "hour_01/session.jsonl", model="NUL") as session:
        session.say(1, "a NUL b HALF c")
        session.write(2, "NUL.md", "HALF")
    text = session.path.read_text().replace("NUL", "\\u0000").replace("HALF", "\\ud83d")
    session.path.write_text(text)
    assert bring(agent / "hour_01").status == "imported"
    [said] = transcript.details(stored(), range(1), "", transcript.response_models(stored()))
    assert said["text"] == "a \ufffd b \ufffd c"
