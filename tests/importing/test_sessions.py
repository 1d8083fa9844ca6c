"""Sessions as they really come: growing, forked, rewound, compressed and with subagents."""

from contextlib import contextmanager

import pytest
import zstandard
from django.db import transaction

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.codex import CodexWriter
from fixtures.writers.kimi import KimiWriter
from replayer.formats.transcripts import read_transcript
from replayer.importing import files
from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from replayer.library.models import Hour, Transcript
from tests.sessions import WRITERS, busy_session, delegate, path_in

pytestmark = pytest.mark.usefixtures("db")
every_program = pytest.mark.parametrize("writer", [ClaudeWriter, CodexWriter, KimiWriter])
H = "/api/v1/runs/run/agent/1"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "project"


def bring(source):
    plan = make_plan(take_inventory([source], "run", source.parent), adding=True, agent="agent")
    assert plan.errors == []
    outcomes = [import_hour(hour) for hour in plan.hours]
    assert [outcome.error for outcome in outcomes if outcome.error] == []
    return [outcome.status for outcome in outcomes]


@contextmanager
def without(*writers):
    """Their files are not there meanwhile."""
    kept = {writer.path: writer.path.read_bytes() for writer in writers}
    for path in kept:
        path.unlink()
    yield
    for path, data in kept.items():
        path.write_bytes(data)


def listed(client, root=H):
    return client.get(f"{root}/transcript").json()["items"]


def total(key):
    return sum(hour.stats[key] for hour in Hour.objects.all())


def output_of(path):
    with path.open("rb") as file:
        return sum(response.usage.output for response in read_transcript(file).responses)


@every_program
def test_subagents_are_nested_and_counted_apart(folder, writer, client):
    session, scout, counter = delegate(folder, writer)
    assert bring(folder) == ["imported"]
    rows = listed(client)
    outer, inner = (row for row in rows if row.get("subagents"))
    under = {
        call["id"]: [r["kind"] for r in rows if r.get("parent") == call["id"]]
        for call in (outer, inner)
    }
    assert under == {
        outer["id"]: ["harness", "tool", "tool", "assistant"],
        inner["id"]: ["harness", "assistant"],
    }
    assert [row["t"] for row in rows] == sorted(row["t"] for row in rows)
    hour = Hour.objects.get()
    assert (hour.stats["tool_calls"], hour.stats["output_tokens"]) == (2, output_of(session.path))
    theirs = hour.stats["subagent_tokens"]
    assert theirs.keys() == {scout.model, counter.model}
    assert theirs[scout.model]["output"] == output_of(scout.path) > 0
    assert client.get(f"{H}/files/beach.md").content == b"sand\n"


@every_program
def test_subagents_that_come_later_move_no_id_and_are_not_lost_again(folder, writer, client):
    session, *subagents = delegate(folder, writer)
    with without(*subagents):
        bring(session.path)
    before = listed(client)
    assert Hour.objects.get().stats["missing_subagents"] == 1

    assert bring(folder) == ["extended"]
    tokens = Hour.objects.get().stats["subagent_tokens"]
    after = listed(client)
    assert len(after) == len(before) + 6
    for row in before:
        assert client.get(f"{H}/transcript/{row['id']}").json()["text"] == row["text"]
    (edit,) = (row for row in after if "edits" in row)
    assert client.get(f"{H}/blame/beach.md").json()["items"][0]["entry"] == edit["id"]
    assert edit["id"] >= len(before) and after[-1]["id"] == before[-1]["id"]

    with without(*subagents):
        assert bring(session.path) == ["unchanged"]
        with session:
            session.user(20, "Thank you.")
        assert bring(session.path) == ["extended"]
    assert listed(client)[:-1] == after
    assert Hour.objects.get().stats["subagent_tokens"] == tokens


def test_a_subagents_file_alone_joins_its_stored_parent(folder, client):
    session, scout, counter = delegate(folder, ClaudeWriter)
    with without(scout, counter):
        bring(session.path)
    assert bring(scout.path) == ["extended"]
    assert sum("parent" in row for row in listed(client)) == 4
    assert total("tool_calls") == 2


@every_program
def test_a_subagent_whose_call_has_not_returned_is_nested_too(folder, writer, client):
    session, *_ = delegate(folder, writer)
    text = session.path.read_text()
    session.path.write_text(text[: text.index("\n", text.index("Survey the beach."))])
    bring(folder)
    assert all("parent" in row for row in listed(client) if "subagent" in row)


def test_a_subagent_in_progress_rows_and_in_its_own_file_counts_once(folder, client):
    with ClaudeWriter(folder / "one.jsonl") as session:
        with session.subagent(0, "Survey the beach.", seconds=5) as scout:
            scout.shell(1, "cat notes", "sand")
        session.report_progress(scout)
    with without(scout):
        bring(folder)
    seen = [(listed(client), Hour.objects.get().stats)]
    bring(folder)
    seen.append((listed(client), Hour.objects.get().stats))
    assert seen[0] == seen[1]
    assert [(row.get("label"), row.get("parent")) for row in seen[0][0]] == [
        ("Agent", None),
        ("Subagent prompt", 0),
        ("Bash", 0),
    ]
    assert seen[0][1]["subagent_tokens"][scout.model]["output"] == output_of(scout.path)


def test_an_unreadable_subagent_costs_a_warning(folder):
    _, scout, _ = delegate(folder, ClaudeWriter)
    scout.path.write_text("")
    bring(folder)
    (warning,) = Hour.objects.get().transcript.warnings
    assert warning == f"Left out {scout.path.name}: the file is empty"


def fork(folder, writer):
    with writer(path_in(folder, writer)) as session:
        session.user(0, "Show my notes.")
        session.shell(1, "cat notes", "three stones")
        session.say(2, "Those are all of the notes.")
        with session.fork(100, path_in(folder, writer, "another")) as other:
            other.user(101, "And the shells?")
            other.shell(102, "cat shells", "")
    return session, other


@every_program
def test_a_fork_counts_only_its_own_work(folder, writer, client):
    _, other = fork(folder, writer)
    bring(folder)
    assert (Hour.objects.count(), total("tool_calls")) == (2, 2)
    rows = listed(client, "/api/v1/runs/run/agent/2")
    assert [row["kind"] for row in rows if row.get("label") != "Copied history"] == ["user", "tool"]
    assert any("three stones" in row["text"] for row in rows)
    assert bring(other.path) == ["unchanged"]


def test_a_fork_that_comes_alone_after_its_parent_went_on_loses_nothing(folder):
    session, other = fork(folder, ClaudeWriter)
    with session:
        session.shell(50, "cat sand", "")
    bring(session.path)
    bring(other.path)
    assert total("tool_calls") == 3


@pytest.mark.parametrize("writer", WRITERS)
def test_a_growing_transcript_is_taken_at_every_cut_and_ends_as_if_whole(folder, writer, client):
    session, scout = busy_session(folder, writer)
    scout.path.unlink()
    path = session.path
    whole = path.read_bytes()
    with transaction.atomic():
        bring(path)
        expected = listed(client), Hour.objects.get().stats
        transaction.set_rollback(True)

    ends = [end + 1 for end, byte in enumerate(whole) if byte == ord("\n")]
    known = {}
    for end in ends[2:]:
        for length in end - 5, end:
            path.write_bytes(whole[:length])
            bring(path)
        rows = {row["id"]: row["t"] for row in listed(client)}
        assert known.items() <= rows.items()
        known = rows
    assert (listed(client), Hour.objects.get().stats) == expected

    for end in ends[2:]:
        path.write_bytes(whole[:end])
        assert bring(path) == ["unchanged"]


def test_a_summary_that_comes_after_its_boundary_is_filled_in(folder, client):
    with ClaudeWriter(folder / "one.jsonl") as session:
        session.user(0, "Build a hut.")
        session.say(1, "The hut is built, with a door.")
        session.compaction(2, "A hut was built.")
    whole = session.path.read_text()
    session.path.write_text(whole[: whole.index("\n", whole.index("compact_boundary"))])
    bring(folder)
    assert [listed(client)[2][key] for key in ("kind", "text")] == ["compaction", ""]
    session.path.write_text(whole)
    assert bring(folder) == ["extended"]
    assert "A hut was built." in listed(client)[2]["text"]


def test_a_file_that_an_older_release_read_gains_rows_and_keeps_ids(folder, client):
    path = busy_session(folder, CodexWriter)[0].path
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(line for line in lines if "_search_" not in line))
    bring(path)
    Transcript.objects.update(reader_version=0)
    before = {row["id"]: row["text"] for row in listed(client)}

    path.write_text("".join(lines))
    assert bring(path) == ["extended"]
    after = listed(client)
    assert before.items() <= {row["id"]: row["text"] for row in after}.items()
    assert [row["label"] for row in after if row["id"] not in before] == [
        "web_search",
        "tool_search",
    ]
    assert bring(path) == ["unchanged"]


def test_an_edited_file_whose_original_was_not_logged_is_listed(folder, client):
    with ClaudeWriter(folder / "one.jsonl") as session:
        session.logs_originals = False
        session.edit(1, "notes.md", "red", "blue", "The hut is red.\n")
    bring(folder)
    assert [file["path"] for file in client.get(f"{H}/files").json()["items"]] == ["notes.md"]


def test_a_compressed_log_is_the_same_session(folder, client):
    path = busy_session(folder, CodexWriter)[0].path
    bring(path)
    plain = listed(client)
    compressed = path.with_suffix(".jsonl.zst")
    compressed.write_bytes(zstandard.compress(path.read_bytes()))
    Hour.objects.all().delete()
    bring(compressed)
    assert listed(client) == plain


@pytest.mark.parametrize(
    ("data", "cause"),
    [(zstandard.compress(b"\n" * 2**22), "inflates to over"), (b"plain text", "damaged")],
)
def test_a_bad_compressed_log_is_refused_with_the_cause(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(files, "MAX_TRANSCRIPT_BYTES", 2**20)
    (path := tmp_path / "a.jsonl.zst").write_bytes(data)
    with pytest.raises(files.InputError, match=rf"a\.jsonl\.zst: it .*{cause}"):
        files.transcript_at(path)
