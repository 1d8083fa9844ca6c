"""An agent without a sandbox leaves its transcript in its user's own home folder."""

import pytest

from fixtures.writers.workspace import write_files
from replayer.formats.layouts.own_session import own_sessions
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from tests.importing.test_home_runs import bring, converse, library, record

ID = "5e551011-0000-4000-8000-000000000001"


@pytest.fixture
def session(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    project = tmp_path / "me/.claude/projects/-world-workspace"
    converse(project / "unrelated.jsonl", 7, 8)
    return converse(project / f"{ID}.jsonl", 5)


@pytest.fixture
def run(tmp_path):
    record(tmp_path / "run/recordings", 0, "Pip")
    write_files(tmp_path / "run/.clawblox/agents/Pip", {"claude_session_id.txt": f"{ID}\n"})
    return tmp_path / "run"


def offered(run):
    files = (file for file in run.rglob("*") if file.is_file())
    return {file.relative_to(run.parent).as_posix(): file for file in files}


def test_the_command_takes_exactly_the_named_session_and_says_so(new_site, run, session):
    site = new_site(CLAUDE_CONFIG_DIR=str(session.parents[2]), HOME=str(run))
    done = site.command("import", run)
    assert "1 transcript" in done.stdout
    assert f"Took {session}, the session that claude_session_id.txt names." in done.stdout
    assert "Add that file" not in done.stdout


def test_a_server_names_the_file_and_does_not_look_for_it(db, run, session):
    def notes():
        return make_plan(take_inventory([run], None, run)).notes

    (note,) = notes()
    assert f"~/.claude/projects/*/{ID}.jsonl" in note
    assert (bring(run), library()) == ([], {("pip", 1): []})
    assert (bring(session, name="run"), library()) == ([], {("pip", 1): [5]})


def test_an_upload_gains_the_session_and_its_subagents(run, session):
    write_files(session.with_suffix(""), {"subagents/agent-1.jsonl": "", "tool-results/a": ""})
    folder = "run/.clawblox/agents/Pip/session"
    assert set(own_sessions(offered(run))) == {
        f"{folder}/{ID}.jsonl",
        f"{folder}/{ID}/subagents/agent-1.jsonl",
    }


@pytest.mark.parametrize("id", ["*", "../-world-workspace/unrelated", "", "unrelate?"])
def test_an_id_is_neither_a_pattern_nor_a_path(run, session, id):
    write_files(run / ".clawblox/agents/Pip", {"claude_session_id.txt": id})
    assert own_sessions(offered(run)) == {}


def test_home_is_left_alone_when_the_run_has_the_session(run, session):
    converse(run / f".clawblox/agents/Pip/sandbox-home/.claude/projects/-w/{ID}.jsonl", 5)
    assert own_sessions(offered(run)) == {}
