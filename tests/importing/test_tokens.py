"""A session token is masked in all of a run, whichever import reveals it."""

import shutil
import zlib
from contextlib import suppress

import pytest
import zstandard
from django.apps import apps

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.recording import RecordingWriter, body, entity, player, player_id
from fixtures.writers.workspace import WorkspaceHistory, write_files
from replayer.formats.masking import token_digest
from replayer.importing import parts, reindex, tokens
from replayer.importing.models import UnmaskedUuid
from replayer.importing.reindex import reindex_hours
from replayer.library.models import Hour, Run
from replayer.library.queries import workspace
from tests.hours import write_hour
from tests.importing.test_home_runs import at, bring
from tests.resilience.library import hours_in

pytestmark = pytest.mark.usefixtures("db")

TOKEN = "0f8fad5b-d9cb-469f-a165-70867728950e"


def write_careless_hour(folder, seconds=5):
    """Holds the token wherever text is kept, with nothing to show what it is."""
    sign = {**entity(1), "attributes": {"Text": TOKEN}}
    with RecordingWriter(folder / "recording.clawrec", "B", at(0), world_name=TOKEN) as recording:
        for second in range(seconds):
            recording.sample(second * 60, second * 1000, [sign, body(9)], [player("Pip", body(9))])
        recording.action(1, 100, player_id("Pip"), "Sign", {"text": TOKEN})
        recording.chat(1, 200, player_id("Pip"), "Pip", f"I am {TOKEN}")
    with ClaudeWriter(folder / "session.jsonl", at(0)) as session:
        session.say(1, f"I am {TOKEN}")
        session.shell(2, f"echo {'x' * 130} {TOKEN}", TOKEN)
        session.write(3, "notes.md", f"I am {TOKEN}\n")
        for second in range(4, seconds):
            session.say(second, f"Still {TOKEN}")
    write_files(folder / "workspace", {"notes.md": f"I am {TOKEN}\n", f"{TOKEN}.md": "mine"})
    return folder


def write_telling_hour(folder):
    with ClaudeWriter(folder / "session.jsonl", at(9000)) as session:
        session.shell(1, f"curl -H 'X-Session: {TOKEN}' localhost/observe")
    return folder


def tables_with_the_token():
    def plain(value):
        for unpack in zstandard.decompress, zlib.decompress:
            with suppress(TypeError, zstandard.ZstdError, zlib.error):
                return str(unpack(value))
        return str(bytes(value) if isinstance(value, memoryview) else value)

    return {
        model.__name__
        for model in apps.get_models()
        for row in model.objects.values_list()
        if any(TOKEN[:13] in plain(value) for value in row)
    }


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


def test_a_token_that_comes_last_gives_the_library_of_one_that_comes_first(run, client):
    careless = [write_careless_hour(run / f"agent0{number}/hour_01") for number in (1, 2)]
    careless.append(write_hour(run / "agent01/hour_02", 2))  # It starts from the notes above.
    telling = write_telling_hour(run / "agent01/hour_03")
    libraries = []
    for order in [telling, *careless], [*careless, telling]:
        Run.objects.all().delete()
        assert [bring(folder) for folder in order] == [[]] * 4
        assert tables_with_the_token() == set()
        libraries.append(hours_in(lambda path: client.get(path).content, searches=()))
    assert libraries[0] == libraries[1]


def test_only_the_hours_that_hold_it_are_touched(run):
    bring(write_careless_hour(run / "agent01/hour_01"))
    bring(write_hour(run / "agent02/hour_01"))
    assert tables_with_the_token() >= {"Entry", "Blob", "Chunk", "Recording", "Block", "Hour"}
    before = set(Hour.objects.values_list("agent__name", "revision"))
    bring(write_telling_hour(run / "agent03/hour_01"))
    kept = before & set(Hour.objects.values_list("agent__name", "revision"))
    assert [agent for agent, _ in kept] == ["agent02"]


def test_a_token_file_that_joins_unchanged_hours_masks_their_history(run):
    write_files(run / "agents/Pip/workspace", {"notes.md": "forgotten"})
    history = WorkspaceHistory(run / "agents/Pip", "Pip")
    history.scan(at(1), {"notes.md": TOKEN})
    history.scan(at(2), {"notes.md": "forgotten"})
    assert (bring(run), tables_with_the_token()) == ([], {"Blob", "Block"})
    write_files(run, {"agents/Pip/world_session.txt": TOKEN})
    assert (bring(run), tables_with_the_token()) == ([], set())


@pytest.mark.parametrize("slow", [0, 1])
def test_an_import_may_be_overtaken_by_the_other(run, monkeypatch, slow):
    folders = [write_careless_hour(run / "agent01/hour_01")]
    folders.append(write_telling_hour(run / "agent01/hour_02"))
    overtaken = folders.pop(slow)

    def let_the_other_finish(*arguments):
        monkeypatch.undo()
        assert bring(*folders) == []
        return parts.workspace_part(*arguments)

    monkeypatch.setattr(parts, "workspace_part", let_the_other_finish)
    assert (bring(overtaken), Hour.objects.count(), tables_with_the_token()) == ([], 2, set())


def test_reindexing_masks_a_token_that_an_older_release_left(run):
    bring(write_careless_hour(run / "agent01/hour_01"))
    UnmaskedUuid.objects.all().delete()
    Run.objects.update(token_digests=[token_digest(TOKEN)])
    assert all(reindex_hours([Hour.objects.get().pk]))
    assert tables_with_the_token() == set()


def test_two_imports_may_mask_the_same_hours_at_once(run, monkeypatch):
    bring(write_careless_hour(run / "agent01/hour_01"))
    telling = write_telling_hour(run / "agent01/hour_02")

    def let_the_other_finish(hour):
        monkeypatch.undo()
        assert bring(write_telling_hour(run / "agent02/hour_02")) == []
        return reindex.stored_transcript(hour)

    monkeypatch.setattr(reindex, "stored_transcript", let_the_other_finish)
    assert (bring(telling), Hour.objects.count(), tables_with_the_token()) == ([], 3, set())


def test_a_token_is_masked_though_another_process_reindexes_without_it(run, monkeypatch):
    bring(write_careless_hour(run / "agent01/hour_01"))

    def let_the_other_finish(hour):
        monkeypatch.undo()
        Hour.objects.update(revision="derived again")
        return reindex.stored_transcript(hour)

    monkeypatch.setattr(reindex, "stored_transcript", let_the_other_finish)
    tokens.mask_new_tokens("run", frozenset([token_digest(TOKEN)]))
    assert tables_with_the_token() == set()


def test_an_hour_that_was_masked_again_is_unchanged_by_its_files_and_may_grow(run):
    careless = write_careless_hour(run / "agent01/hour_01")
    bring(careless)
    bring(write_telling_hour(run / "agent01/hour_02"))
    hours = Hour.objects.filter(number=1).values_list("revision", "duration")
    revision, duration = hours.get()
    assert (bring(careless), hours.get()) == ([], (revision, duration))

    shutil.rmtree(careless)
    write_careless_hour(careless, seconds=9)
    assert (bring(careless), tables_with_the_token()) == ([], set())
    assert hours.get()[1] > duration


@pytest.mark.parametrize("told_first", [True, False])
def test_files_that_only_a_token_tells_apart_are_both_kept(run, told_first):
    other = TOKEN.replace("0f8f", "1f8f")
    named = write_hour(run / "agent01/hour_01")
    write_files(named / "workspace", {f"{TOKEN}.log": "first", f"{other}.log": "second"})
    telling = run / "agent01/hour_02"
    with ClaudeWriter(telling / "session.jsonl", at(9000)) as session:
        for second, token in enumerate((TOKEN, other)):
            session.shell(second, f"curl -H 'X-Session: {token}' localhost/observe")
    for folder in (telling, named) if told_first else (named, telling):
        bring(folder)
    files = workspace.snapshot(Hour.objects.get(number=1))
    assert {path: content for path, content in files.items() if path.endswith(".log")} == {
        "[masked:session].log": b"first",
        "[masked:session] (2).log": b"second",
    }
