"""After a move or a deletion, the library is what importing the files so arranged would give."""

import shutil

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from replayer.importing.former_addresses import moved_from
from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from replayer.library.access import Visitor
from replayer.library.models import Agent, Blob, Chunk, Hour, Recording, Run, Transcript
from tests.hours import write_hour
from tests.resilience.library import hours_in
from tests.stored_files import stored_files
from tests.support import ROOT
from tests.upload_files import SESSION_TOKEN

pytestmark = pytest.mark.usefixtures("transactional_db")

LAYOUT = ["a/agent01/1", "a/agent01/2", "a/agent01/3", "a/agent02/5", "b/agent01/4"]


def bring(source):
    for hour in make_plan(take_inventory([source], None, source)).hours:
        assert import_hour(hour).status == "imported"


def lay_out(folder, places):
    """`places` says where each hour of LAYOUT is, if anywhere. Each adds a line to the notes."""
    for number, place in enumerate(places, 1):
        if place:
            run, agent, hour = place.split("/")
            notes = "".join(f"line {line}\n" for line in range(number + 1))
            before = notes.removesuffix(f"line {number}\n")
            write_hour(folder / run / agent / f"hour_0{hour}", number, 3, notes, before)
    bring(folder)


@pytest.fixture
def told(client):

    def fetch(path):
        reply = client.get(path)
        assert reply.status_code == 200, path
        return reply.content

    def everything():
        hours = hours_in(fetch, ("line", "塔"))
        blame = {label: fetch(f"/api/v1/runs/{label}/blame/notes.md") for label in hours}
        rows = [model.objects.count() for model in (Run, Agent, Recording, Chunk, Transcript, Blob)]
        return hours, blame, rows

    return everything


@pytest.fixture
def move(client):
    def patch(path, status=200, **to):
        reply = client.patch(f"/api/v1/runs/{path}", to, content_type="application/json")
        assert reply.status_code == status, reply.content
        return reply.json()

    return patch


@pytest.mark.parametrize(
    ("command", "changes"),
    [
        ("delete a/agent01/1", {0: None}),
        ("delete a/agent01/2", {1: None}),
        ("delete a/agent01", {0: None, 1: None, 2: None}),
        ("delete b/agent01/4", {4: None}),
        ("move a/agent01/1 a/agent01/7", {0: "a/agent01/7"}),
        ("move a/agent01/2 a/agent02/4", {1: "a/agent02/4"}),
        ("move a/agent02 a/agent01", {3: "a/agent01/5"}),
        ("move a/agent01 b", {0: "b/agent01/1", 1: "b/agent01/2", 2: "b/agent01/3"}),
        ("move b/agent01/4 a/agent03", {4: "a/agent03/4"}),
    ],
)
def test_the_library_is_as_if_it_had_been_imported_so(told, tmp_path, command, changes):
    lay_out(tmp_path / "before", LAYOUT)
    call_command(*command.split())
    changed = told()

    for run in Run.objects.all():
        call_command("delete", run.name)
    lay_out(tmp_path / "after", [changes.get(index, old) for index, old in enumerate(LAYOUT)])
    assert changed == told()


def test_a_shared_recording_stays_with_each_agent(client, move, tmp_path):
    bring(shutil.copytree(ROOT / "fixtures/demo/demo-home", tmp_path / "home"))
    state = client.get("/api/v1/runs/home/pip/1/state?t=20").json()
    files = client.get("/api/v1/runs/home/hana/1/files?t=20").json()

    assert move("home/hana/hours", new_run="On her own")["run"] == "on-her-own"
    assert client.get("/api/v1/runs/home/pip/1/state?t=20").json() == state
    assert client.get("/api/v1/runs/on-her-own/hana/1/state?t=20").json() == state

    move("on-her-own/hana/1", run="home")
    assert (Run.objects.count(), Recording.objects.count()) == (1, 1)
    assert len(client.get("/api/v1/runs/home/pip/1/manifest").json()["company"]) == 2
    assert client.delete("/api/v1/runs/home/pip/hours").status_code == 204
    assert client.get("/api/v1/runs/home/hana/1/state?t=20").json() == state
    assert client.get("/api/v1/runs/home/hana/1/files?t=20").json() == files


def test_a_clip_follows_its_hour_and_goes_with_it_alone(client, move, tmp_path):
    lay_out(tmp_path, LAYOUT)
    span = {"run": "a", "agent": "agent01", "start": 0, "end": 2}
    first, second = (
        client.post("/api/v1/clips", span | {"hour": hour}, "application/json").json()["id"]
        for hour in (1, 2)
    )
    shown = client.get(f"/api/v1/clips/{first}/transcript").json()
    [hour] = move("a/agent01/1", run="b", agent="Pip", hour=9)["hours"]
    assert (hour["url"], Agent.objects.get(name="pip").label) == ("/runs/b/pip/9", "Pip")
    assert client.delete("/api/v1/runs/a/agent01/2").status_code == 204
    assert client.get(f"/api/v1/clips/{first}/transcript").json() == shown
    assert client.get(f"/api/v1/clips/{second}/transcript").status_code == 404


def test_an_old_link_leads_to_the_hour_until_another_takes_its_address(client, move, tmp_path):
    def leads_to(path):
        reply = client.get(f"/runs/{path}")
        return reply.get("Location", "").removeprefix("/runs/") or reply.status_code

    lay_out(tmp_path, LAYOUT)
    move("a/agent01/1", hour=7)
    move("a/agent01/7", agent="塔")
    move("b/agent01/hours", run="a", agent="pip")
    assert leads_to("a/agent01/1?t=2&panel=chat") == "a/%E5%A1%94/7?t=2&panel=chat"
    assert leads_to("b/agent01/files/notes.md") == "a/pip/files/notes.md"
    assert [leads_to(path) for path in ("b", "b/agent01", "b/agent01/3")] == ["a", "a/pip", 404]

    move("a/agent01/2", hour=1)
    assert (leads_to("a/agent01/1"), leads_to("a/agent01/2")) == (200, "a/agent01/1")
    client.delete("/api/v1/runs/a/agent01/1")
    assert (leads_to("a/agent01/1"), leads_to("a/agent01/2")) == (404, 404)


def test_scripted_hours_still_say_so_in_a_new_run(move, tmp_path):
    lay_out(tmp_path, LAYOUT[:1])
    Run.objects.update(scripted=True)
    move("a/agent01/1", new_run="Apart")
    assert Run.objects.get(name="apart").scripted


@pytest.mark.parametrize("moved", ["knows/agent01/1", "holds/agent01/2"])
def test_a_token_that_either_run_knows_is_masked_once_they_meet(client, move, tmp_path, moved):
    (write_hour(tmp_path / "knows/agent01/hour_01") / "world_session.txt").write_text(SESSION_TOKEN)
    write_hour(tmp_path / "holds/agent01/hour_02", 2, notes=f"saw {SESSION_TOKEN}\n")
    for run in "knows", "holds":
        bring(tmp_path / run)
    assert SESSION_TOKEN in client.get("/api/v1/runs/holds/agent01/2/files/notes.md").text
    run = move(moved, run="holds" if moved.startswith("knows") else "knows")["run"]
    assert "masked" in client.get(f"/api/v1/runs/{run}/agent01/2/files/notes.md").text
    assert not any(SESSION_TOKEN.encode() in content for content in stored_files())


def test_a_move_that_cannot_be_made_names_its_cause_and_changes_nothing(told, move, tmp_path):
    lay_out(tmp_path, LAYOUT)
    before = told()
    assert "a/agent01 already has hour 3" in move("a/agent01/1", 409, hour=3)["detail"]
    move("a/agent01/1", 422, hour=0)
    move("a/agent01/1", 404, run="nowhere")
    move("a/nobody/hours", 404, agent="somebody")
    move("a/agent01/1", 409, run="b", new_run="c")
    move("a/agent01/1")
    for command, cause in {
        "move a/agent02/5 a/agent01/2": "already has hour 2",
        "move a b": "one agent or hour",
        "move a/agent01 b/agent01/1": "one hour",
        "delete a/agent01/9": "no hour",
        "delete a/agent01/x": "is not RUN",
    }.items():
        with pytest.raises(CommandError, match=cause):
            call_command(*command.split())
    assert told() == before


def test_only_the_owner_of_both_runs_may_move(client, move, settings, tmp_path):
    lay_out(tmp_path, LAYOUT)
    settings.REPLAYER_URL = "http://testserver"
    client.force_login(owner := User.objects.create_user("owner"))
    Run.objects.update(visibility="public")
    Run.objects.filter(name="a").update(owner=owner)
    move("a/agent01/1", 403, run="b")
    move("b/agent01/4", 403, run="a")
    for path in "b/agent01/4", "b/agent01/hours":
        assert client.delete(f"/api/v1/runs/{path}").status_code == 403
    assert sorted(map(str, Hour.objects.all())) == LAYOUT

    new = Run.objects.get(name=move("a/agent01/1", new_run="b")["run"])
    assert (new.owner, new.visibility, len(new.name)) == (owner, "private", len("b-01234567"))
    assert client.get("/runs/a/agent01/1").status_code == 302
    assert moved_from("a/agent01/1", Visitor()) is None
