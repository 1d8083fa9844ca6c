"""However a home run's files are split among imports, the library ends the same."""

import random
import shutil
from contextlib import contextmanager

import pytest
from django.db import transaction

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.clocks import WallClock
from fixtures.writers.workspace import WorkspaceHistory, write_files
from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from replayer.library.models import Agent, Hour, Recording, Transcript
from replayer.library.queries import transcript, workspace
from replayer.sharing.models import Clip
from tests.importing.test_home_runs import HOUR, at, bring, converse, hour, library, record
from tests.jumping_agent import JumpingAgent

pytestmark = pytest.mark.usefixtures("db")

CASTS = [{"Pip": "Pip"}, {"Ann": "run-7-a0"}, {"Ann": "Ann", "Bo": "Bo"}]  # Folder to player.


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@contextmanager
def then_forgotten():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def everything():
    """All but entries' ids, which stay as links first had them."""
    assert not Transcript.objects.filter(hour=None).exists()
    assert not Recording.objects.filter(hours=None).exists()
    assert not Agent.objects.filter(hours=None).exists()
    return {
        str(each): {
            "title": each.agent.title,
            "recording": each.recording and each.recording.digest,
            "rows": [(row["t"], row["text"]) for row in transcript.rows(each, 0, 999)],
            "files": [(v["path"], v["t"], v["blob"]) for v in workspace.versions(each)],
            "figures": (each.stats, each.duration, each.player),
        }
        for each in Hour.objects.all()
    }


def write_random_run(run, chance):
    """Returns its recordings and sessions. A session may end at any call, within a world too."""
    apart = chance.choice([45, HOUR])
    cast, starts = chance.choice(CASTS), [n * apart for n in range(chance.randint(2, 4))]
    recorded = chance.sample(starts, len(starts) - (chance.random() < 0.3))
    files = [record(run / "recordings", start, *cast.values()) for start in recorded]
    for index, name in enumerate(cast):
        sessions = [[]]
        for start in starts:
            for moment in start + 5 + 5 * index, start + 17:
                sessions[-1].append(moment)
                if chance.random() < 0.35:
                    sessions.append([])
        for number, moments in enumerate(filter(None, sessions)):
            path = run / f"agents/{name}/session/{number}.jsonl"
            with ClaudeWriter(path, at(moments[0] - 1), cwd=f"/{name}") as session:
                for moment in moments:
                    session.shell(moment - moments[0] + 0.5, f"echo {moment}", seconds=1)
            files.append(path)
    return files, cast


def bring_copies(files, run, target):
    for file in files:
        (target / file.relative_to(run)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, target / file.relative_to(run))
    return bring(target, name="run")


@pytest.mark.parametrize("seed", range(12))
def test_any_order_of_any_subsets_ends_in_the_same_library(run, tmp_path, seed):
    chance = random.Random(seed)
    files, cast = write_random_run(run, chance)
    with then_forgotten():
        assert bring(run) == []
        expected = everything()

    waiting = chance.sample(files, len(files))
    for step in range(len(files)):
        count = chance.randint(1, 3)
        batch = waiting[:count] + chance.sample(files, chance.randint(0, 1))
        del waiting[:count]
        if len(cast) == 1 and batch[0].suffix == ".jsonl" and chance.random() < 0.3:
            assert bring(batch[0], name="run") == []
        assert bring_copies(batch, run, tmp_path / f"part{step}") == []
        if not waiting:
            break
    assert everything() == expected
    revisions = set(Hour.objects.values_list("revision"))
    assert bring(run) == []
    assert (everything(), set(Hour.objects.values_list("revision"))) == (expected, revisions)


@pytest.fixture
def long_session(run):
    """One session and one history over three recordings, which are returned."""
    agent = run / "agents/Pip"
    converse(agent / "session/a.jsonl", 5, HOUR + 5, 2 * HOUR + 5)
    history = WorkspaceHistory(agent, "Pip")
    for second in 1, 6, HOUR + 6, 2 * HOUR + 6:
        history.scan(at(second), {"notes.md": f"at {second}"})
    write_files(agent / "workspace", {"notes.md": "the end"})
    return [record(run / "recordings", n * HOUR, "Pip") for n in range(3)]


@pytest.mark.parametrize("first", [(), (0,), (1,), (2,), (0, 2)])
@pytest.mark.parametrize("with_history", [True, False])
def test_later_recordings_take_their_share_of_session_and_files(
    run, tmp_path, long_session, first, with_history
):
    if not with_history:
        (run / "agents/Pip/workspace.events.jsonl").unlink()
    with then_forgotten():
        bring(run)
        expected = everything()
    (tmp_path / "later").mkdir()
    later = [
        shutil.move(p, tmp_path / "later") for n, p in enumerate(long_session) if n not in first
    ]
    assert bring(run) == bring(tmp_path / "later", name="run") == []
    assert everything() == expected
    for path in later:
        shutil.move(path, run / "recordings")
    assert (bring(run), everything()) == ([], expected)


def test_a_session_that_was_stored_twice_is_mended(run, tmp_path, long_session):
    """Earlier releases left the whole session in the first hour."""
    with then_forgotten():
        bring(run)
        expected = everything()
    bring_copies([long_session[0], run / "agents/Pip/session/a.jsonl"], run, tmp_path / "a")
    for planned in make_plan(take_inventory([run], None, tmp_path)).hours:
        import_hour(planned)
    assert len(library()["pip", 1]) == 3
    assert (bring(run), everything()) == ([], expected)


def test_a_renumbered_hour_keeps_its_entry_ids_and_clips(run, tmp_path, long_session):
    bring_copies([long_session[2], run / "agents/Pip/session/a.jsonl"], run, tmp_path / "a")
    clip = Clip.objects.create(hour=hour("pip", 1), start=0, end=9000)
    last = transcript.rows(hour("pip", 1), 0, 9)[-1]
    assert bring(run) == []
    assert Clip.objects.get(pk=clip.pk).hour == hour("pip", 3)
    assert [(r["id"], r["t"]) for r in transcript.rows(hour("pip", 3), 0, 9)] == [
        (last["id"], last["t"])
    ]


def test_an_hour_with_clips_is_not_merged_away(run):
    converse(run / "agents/Pip/session/a.jsonl", 5)
    converse(run / "agents/Pip/session/b.jsonl", 15)
    bring(run)
    Clip.objects.create(hour=hour("pip", 2), start=0, end=1000)
    record(run / "recordings", 0, "Pip")
    (error,) = bring(run)
    assert error.startswith("run/pip/2: these files show it to be part of another hour")
    assert library() == {("pip", 1): [5], ("pip", 2): [15]}


def test_numbers_that_someone_chose_stay(run, long_session):
    first = long_session[0].rename(run.parent / long_session[0].name)
    bring(run)
    Hour.objects.filter(number=2).update(number=7)
    assert bring(first, name="run") == []
    assert library() == {("pip", 2): [5], ("pip", 1): [HOUR + 5], ("pip", 7): [2 * HOUR + 5]}


CLOCKS = {
    "slow": WallClock(-0.07),
    "fast": WallClock(0.07),
    "asleep": WallClock(0, {60: 600}),
    "set back": WallClock(0.02, {100: -40}),
}


@pytest.mark.parametrize("clock", CLOCKS.values(), ids=CLOCKS)
@pytest.mark.parametrize("sessions", [1, 2])
def test_a_session_is_cut_where_its_world_really_ended(run, clock, sessions):
    """The next world starts at once, and its agent a few seconds before it."""
    first, second = JumpingAgent(clock, 400), JumpingAgent(seconds=60, seed=1)
    restart = clock(400) + 8
    first.write_recording(run / "recordings/1.clawrec")
    second.write_recording(run / "recordings/2.clawrec", created_at=at(restart))
    paths = [run / f"agents/Pip/session/{name}.jsonl" for name in "ab"]
    first.write_transcript(paths[0])
    with ClaudeWriter(paths[1], at(restart)) as session:
        session.shell(-4, "cat notes.md")
        for start, end, command, output in second.calls:
            session.shell(start, command, output, end - start)
    if sessions == 1:
        paths[0].write_bytes(paths[0].read_bytes() + paths[1].read_bytes())
        paths[1].unlink()
    assert bring(run) == []
    calls = [each.stats["tool_calls"] for each in Hour.objects.order_by("number")]
    assert calls == [len(first.calls), len(second.calls) + 1]


def test_a_session_that_begins_after_a_sleep_belongs_to_the_world_that_slept(run):
    world = JumpingAgent(WallClock(0, {60: 600}), 200)
    world.write_recording(run / "recordings/1.clawrec")
    for name, calls in ("a", world.calls[:20]), ("b", world.calls[20:]):
        with ClaudeWriter(run / f"agents/Pip/session/{name}.jsonl", cwd=f"/{name}") as session:
            for start, end, command, output in calls:
                session.shell(world.wall_clock(start), command, output, end - start)
    assert bring(run) == []
    assert Hour.objects.get().stats["tool_calls"] == len(world.calls)
