"""Which agent files go to, and how its name is spelled."""

import shutil

import pytest

from fixtures.writers.kimi import KimiWriter
from replayer.library.models import Agent, Hour
from tests.hours import write_hour
from tests.importing.test_home_runs import HOUR, bring, converse, library, record

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


def labels():
    return sorted(map(str, Hour.objects.all()))


def titles():
    return {agent.name: agent.label for agent in Agent.objects.all()}


@pytest.fixture(params=["folder", "two files"])
def second_hour(request, tmp_path):
    folder = write_hour(tmp_path / "desk/hour_02", 2)
    files = folder / "recording.clawrec", folder / "session.jsonl"
    return [folder] if request.param == "folder" else files


def test_an_hour_that_names_nobody_goes_to_the_runs_only_agent(run, second_hour):
    bring(write_hour(run / "agent01/hour_01"))
    assert bring(*second_hour, name="run") == []
    assert labels() == ["run/agent01/1", "run/agent01/2"]
    assert Hour.objects.get(number=2).stats["tool_calls"] == 2


def test_among_several_agents_it_needs_a_name(run, second_hour):
    for agent in "agent01", "agent02":
        write_hour(run / agent / "hour_01")
    write_hour(run / "agent02/hour_05", 5)
    bring(run)
    before = labels()
    errors = bring(*second_hour, name="run")
    assert errors
    assert all("Name the agent (agent01, agent02)" in error for error in errors)
    assert labels() == before
    for _ in range(2):
        assert bring(*second_hour, name="run", agent="agent01") == []
        assert labels() == sorted([*before, "run/agent01/2"])


def test_a_chosen_agent_overrules_the_folder_above_an_hour(run):
    assert bring(write_hour(run / "agent03/hour_02", 2), agent="Sora") == []
    assert (labels(), titles()) == (["run/sora/2"], {"sora": "Sora"})


@pytest.mark.parametrize("missing", ["recording.clawrec", "session.jsonl"])
def test_a_loose_file_completes_its_numbered_hour(run, tmp_path, missing):
    write_hour(run / "agent01/hour_01")
    late = shutil.move(write_hour(run / "agent01/hour_04", 4) / missing, tmp_path / missing)
    bring(run)
    assert bring(late, name="run") == []
    assert labels() == ["run/agent01/1", "run/agent01/4"]
    assert not Hour.objects.filter(recording=None) | Hour.objects.filter(transcript=None)


def test_agents_keep_their_capitals(run):
    record(run / "recordings", 0, "McTavish", "DJ Kiko")
    converse(run / "agents/McTavish/session/a.jsonl", 5)
    write_hour(run / "Agent 7/hour_01")
    assert bring(run) == []
    assert titles() == {"mctavish": "McTavish", "dj-kiko": "DJ Kiko", "agent-7": "Agent 7"}


def test_a_name_is_shown_on_one_line_and_with_its_accents_joined(run):
    assert bring(record(run / "recordings", 0, " Zoe\u0301\tB "), name="run") == []
    assert titles() == {"zoé-b": "Zoé B"}


def test_an_agent_stored_without_its_capitals_gains_them(run):
    bring(record(run / "recordings", 0, "Pip"), name="run")
    Agent.objects.update(title="")
    converse(run / "agents/Pip/session/a.jsonl", 5)
    assert (bring(run), titles()) == ([], {"pip": "Pip"})


def test_a_folder_gives_its_name_to_an_agent_known_only_as_a_player(run, client):
    bring(record(run / "recordings", 0, "run-7-a0"), name="run")
    converse(run / "agents/Ann/session/a.jsonl", 5)
    assert (bring(run), library(), titles()) == ([], {("ann", 1): [5]}, {"ann": "Ann"})
    assert client.get("/runs/run/run-7-a0/1").url == "/runs/run/ann/1"


def test_so_it_does_when_its_session_was_only_paired_with_the_recording(run):
    bring(record(run / "recordings", 0, "run-7-a0"), name="run")
    converse(run / "agents/Ann/session/a.jsonl", 9 * HOUR)
    assert (bring(run), library()) == ([], {("ann", 1): [9 * HOUR]})


def rename(client, old, new):
    moved = client.patch(f"/api/v1/runs/run/{old}/hours", {"agent": new}, "application/json")
    assert moved.status_code == 200


def test_a_renamed_agent_gets_the_later_hours_of_its_folder(run, client):
    for number in 1, 2:
        record(run / "recordings", number * HOUR, "Pip")
        converse(run / f"agents/Pip/session/{number}.jsonl", number * HOUR + 5)
        assert bring(run) == []
        if number == 1:
            rename(client, "pip", "Builder")
    assert library() == {("builder", n): [n * HOUR + 5] for n in (1, 2)}
    assert titles() == {"builder": "Builder"}


def test_a_renamed_agent_of_the_dataset_does_too(run, client):
    bring(write_hour(run / "agent01/hour_01"))
    rename(client, "agent01", "Builder")
    rename(client, "builder", "Mason")
    write_hour(run / "agent01/hour_02", 2)
    assert (bring(run), labels()) == ([], ["run/mason/1", "run/mason/2"])


def test_an_hour_that_was_moved_to_another_agent_is_not_taken_back(run, client):
    for start in 0, HOUR:
        record(run / "recordings", start, "Pip")
        converse(run / f"agents/Pip/session/{start}.jsonl", start + 5)
    bring(run)
    client.patch("/api/v1/runs/run/pip/2", {"agent": "Guest"}, "application/json")
    assert bring(run) == []
    assert library()["guest", 2] == [HOUR + 5]


def test_sessions_without_ids_stay_with_their_agents(run):
    record(run / "recordings", 0, "Ann", "Bo")
    for name, moments in ("Ann", (5, 15)), ("Bo", (10, 18)):
        converse(run / f"agents/{name}/session/wire.jsonl", *moments, writer=KimiWriter)
        assert bring(run) == []
    assert bring(run) == []
    assert library() == {("ann", 1): [5, 15], ("bo", 1): [10, 18]}
