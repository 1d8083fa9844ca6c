import json
import shutil
from datetime import timedelta

import pytest

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.codex import CodexWriter
from fixtures.writers.recording import CREATED_AT, RecordingWriter, body, player, player_id
from fixtures.writers.workspace import WorkspaceHistory, write_files
from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.rearrange import rearrange
from replayer.importing.sources import take_inventory
from replayer.library.models import Hour, Recording
from replayer.library.queries import transcript, workspace
from tests.stored import notes_of
from tests.stored_files import stored_files

pytestmark = pytest.mark.usefixtures("db")

HOUR = 3600


def at(seconds):
    return CREATED_AT + timedelta(seconds=seconds)


def record(folder, start, *names):
    """Twenty seconds. Player n acts at 5 + 5n seconds, and a human only looks on."""
    path = folder / f"{at(start):%Y%m%d_%H%M%S}.clawrec"
    everyone = [*names, "Player-1f2e"]
    bodies = [body(50 + index) for index in range(len(everyone))]
    with RecordingWriter(path, "B", at(start)) as recording:
        for second in range(21):
            recording.sample(
                second * 60, second * 1000, bodies, list(map(player, everyone, bodies))
            )
        for index, name in enumerate(names):
            recording.action(1, 5000 + 5000 * index, player_id(name), "Jump", {})
    return path


def converse(path, *moments, writer=ClaudeWriter):
    """A session with a shell call that echoes each moment, and runs across it."""
    with writer(path, at(moments[0] - 1)) as session:
        for moment in moments:
            session.shell(moment - moments[0] + 0.5, f"echo {moment}", seconds=1)
    return path


def bring(*sources, name=None, agent=None):
    inventory = take_inventory(sources, name, sources[0].parent / "scratch")
    plan = make_plan(inventory, adding=name is not None, agent=agent)
    rearrange(plan)
    outcomes = [import_hour(hour) for hour in plan.hours]
    return plan.errors + [outcome.error for outcome in outcomes if outcome.error]


def library():
    """The moments that each hour's calls echo."""
    return {
        (hour.agent.name, hour.number): [
            int(row["text"].split()[-1])
            for row in transcript.rows(hour, 0, 99)
            if row["kind"] == "tool"
        ]
        for hour in Hour.objects.all()
    }


def hour(agent, number):
    return Hour.objects.get(agent__name=agent, number=number)


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.mark.parametrize("packing", [None, "zip", "gztar"])
def test_agents_share_one_recording_and_keep_their_own_actions(run, packing):
    record(run / "wrapped/recordings", 0, "Sora", "キコ")
    converse(run / "wrapped/agents/Sora/session/a.jsonl", 5)
    converse(run / "wrapped/agents/キコ/home/.codex/sessions/1/b.jsonl", 10, writer=CodexWriter)
    source = (
        run.with_name(shutil.make_archive(run, packing, run).split("/")[-1]) if packing else run
    )
    assert bring(source) == []
    assert library() == {("sora", 1): [5], ("キコ", 1): [10]}
    assert Recording.objects.get().run.name == "run"
    assert (hour("キコ", 1).player, hour("キコ", 1).stats["actions"]) == (player_id("キコ"), 1)


def test_players_with_other_names_are_told_by_when_they_acted(run):
    record(run / "recordings", 0, "run-7-w0-a0", "run-7-w0-a1")
    converse(run / "agents/ann/session/a.jsonl", 10)
    converse(run / "agents/bo/session/b.jsonl", 5)
    bring(run)
    players = {each.agent.name: each.player for each in Hour.objects.all()}
    assert players == {"ann": player_id("run-7-w0-a1"), "bo": player_id("run-7-w0-a0")}


def test_the_manifest_names_agents_and_gives_away_their_tokens(run):
    token = "0f8fad5b-d9cb-469f-a165-70867728950e"
    record(run / "recordings", 0, "x", "y")
    write_files(run / "agents/a0", {"workspace/notes.md": f"I hold {token}"})
    agents = [
        {"id": "1", "dir": "/home/me/run/agents/a0", "world_agent_id": player_id("y")},
        {"id": "2", "dir": "agents/a0", "name": "Pip", "world_session": token},
    ]
    write_files(run, {".clawblox/manifest.json": json.dumps({"agents": agents})})
    bring(run)
    assert (set(library()), hour("pip", 1).player) == ({("pip", 1), ("x", 1)}, player_id("y"))
    assert notes_of(hour("pip", 1)) == b"I hold [masked:session]"


def test_one_session_is_shared_out_among_its_recordings(run):
    for start in (0, HOUR, 2 * HOUR):
        record(run / "recordings", start, "Pip")
    original = run / ".clawblox/agents/Pip/sandbox-home/.claude/projects/-w/a.jsonl"
    converse(original, 5, 25, HOUR - 3, HOUR + 5, 2 * HOUR + 5)
    converse(run / ".clawblox/agents/Pip/session/a.jsonl", 5, 25)  # A copy from earlier.
    assert bring(run) == []
    assert library() == {("pip", 1): [5, 25], ("pip", 2): [HOUR - 3, HOUR + 5], ("pip", 3): [7205]}
    assert [hour("pip", n).stats["assistant_messages"] for n in (1, 2, 3)] == [2, 2, 1]
    assert [row["t"] for row in transcript.rows(hour("pip", 2), 0, 9)] == [-3.5, 4.5]


def test_two_sessions_in_one_recording_are_one_transcript(run):
    record(run / "recordings", 0, "Pip")
    converse(run / "agents/pip/session/z.jsonl", 5)
    converse(run / "agents/pip/session/a.jsonl", 15)
    bring(run)
    assert library() == {("pip", 1): [5, 15]}


def generation(run, number, world=0):
    folder = run / f"results/exp/runs/exp-g{number:03}/worlds/world-{world}"
    start = number * HOUR + world
    record(folder / "recordings", start, "Eko")
    converse(folder / f"agents/Eko-r17{number}-w{world}-a0/session/s.jsonl", start + 5)
    return folder.parent.parent


def test_generations_are_hours_in_whatever_order_they_come(run):
    for number in (3, 1, 2):
        assert bring(generation(run, number), name="run") == []
    assert bring(run) == []
    assert library() == {("eko", n): [n * HOUR + 5] for n in (1, 2, 3)}


def test_worlds_that_ran_side_by_side_have_their_own_agents(run):
    for number, world in [(1, 0), (1, 1), (2, 0), (2, 1)]:
        generation(run, number, world)
    assert bring(run) == bring(run) == []
    assert library() == {(f"eko-w{w}", n): [n * HOUR + w + 5] for n in (1, 2) for w in (0, 1)}


def test_a_reused_folder_gains_an_hour(run):
    for number in (1, 2):
        record(run / "recordings", number * HOUR, "Pip")
        converse(run / f"agents/pip/session/{number}.jsonl", number * HOUR + 5)
        write_files(run / "agents/pip/workspace", {"notes.md": f"draft {number}"})
        assert bring(run) == []
    notes = [notes_of(hour("pip", number)) for number in (1, 2)]
    assert notes == [b"draft 1", b"draft 2"]


def test_another_run_of_the_same_name_is_refused(run):
    record(run / "recordings", 0, "Pip")
    bring(run)
    shutil.rmtree(run)
    record(run / "recordings", HOUR, "Pip")
    (error,) = bring(run)
    assert "already has a different recording" in error
    assert bring(run, name="run") == []
    assert set(library()) == {("pip", 1), ("pip", 2)}


def test_a_transcript_added_later_finds_its_agent_and_hours(run, tmp_path):
    for start in (0, HOUR):
        record(run / "recordings", start, "Ann", "Bo")
    bring(run)
    assert bring(converse(tmp_path / "late.jsonl", 10, HOUR + 10), name="run") == []
    assert library() == {("ann", 1): [], ("ann", 2): [], ("bo", 1): [10], ("bo", 2): [HOUR + 10]}


def test_a_transcript_that_could_be_anyones_needs_a_name(run, tmp_path):
    record(run / "recordings", 0, "Ann", "Bo")
    bring(run)
    late = converse(tmp_path / "late.jsonl", 17)
    (error,) = bring(late, name="run")
    assert "cannot tell whose it is" in error
    assert bring(late, name="run", agent="Ann") == []
    assert library() == {("ann", 1): [17], ("bo", 1): []}


def test_a_damaged_recording_keeps_its_number_and_fails_alone(run):
    paths = [record(run / "recordings", start, "Pip") for start in (0, HOUR, 2 * HOUR)]
    paths[1].write_text("damaged" * 99)
    converse(run / "agents/pip/session/a.jsonl", 5, HOUR + 5, 2 * HOUR + 5)
    (error,) = bring(run)
    assert error.startswith(str(paths[1]))
    assert library() == {("pip", 1): [5], ("pip", 3): [2 * HOUR + 5]}


def test_the_history_times_each_change_and_drops_credentials(run):
    agent = run / "agents/pip"
    for start in (0, HOUR):
        record(run / "recordings", start, "Pip")
    converse(agent / "session/a.jsonl", 5, HOUR + 5)
    history, secret = WorkspaceHistory(agent, "Pip"), {".env": "PASSWORD=hunter2"}
    history.scan(at(1), {"a.md": "one", "b.md": "b", **secret})
    history.scan(at(5.25), {"a.md": "two", **secret})
    restarted = WorkspaceHistory(agent, "Pip")
    restarted.scan(at(HOUR + 1), {"a.md": "two", **secret})
    restarted.scan(at(HOUR + 12), {"a.md": "three", **secret})
    write_files(agent / "workspace", {"a.md": "three", "late.md": "x", **secret})

    assert bring(run) == bring(run) == []

    def versions(number):
        found = workspace.versions(hour("pip", number))
        return [(v["path"], v["t"], v["size"], v["origin"], v["entry"]) for v in found]

    assert versions(1) == [
        ("a.md", None, 3, "start", None),
        ("b.md", None, 1, "start", None),
        ("a.md", 5.25, 3, "edit", 0),
        ("b.md", 5.25, 0, "edit", 0),
    ]
    assert versions(2) == [
        ("a.md", None, 3, "start", None),
        ("a.md", 12, 5, "edit", None),
        ("late.md", 20, 1, "snapshot", None),
    ]
    assert not any(b"hunter2" in content for content in stored_files())


def test_a_copy_of_a_recording_is_not_another_hour(run):
    path = record(run / "recordings", 0, "Pip")
    shutil.copy(path, path.with_stem(f"{path.stem} copy"))
    assert bring(run) == bring(run) == []
    assert set(library()) == {("pip", 1)}


def test_agents_without_a_recording_each_count_from_one(run):
    converse(run / "agents/ann/session/a.jsonl", 5)
    converse(run / "agents/bo/session/b.jsonl", 10)
    assert bring(run) == bring(run) == []
    assert library() == {("ann", 1): [5], ("bo", 1): [10]}


def test_agents_named_like_the_datasets_gain_their_next_hour(tmp_path):
    run, agents = tmp_path / "run", ("agent01", "agent02")
    for start in 0, HOUR:
        record(run / "recordings", start, *agents)
        for index, agent in enumerate(agents):
            converse(run / f"agents/{agent}/session/{start}.jsonl", start + 5 + 5 * index)
        assert bring(run) == []
    assert [hour(agent, 2).recording is not None for agent in agents] == [True, True]
