"""Where an upload lands, and what becomes of it when its run or its files go."""

import shutil

import pytest
from django.contrib.auth.models import User

from replayer.jobs import queue
from replayer.jobs.worker import perform
from replayer.library.models import Hour, Run
from replayer.uploads.models import uploads_folder
from tests.hours import write_hour
from tests.upload_files import offer_of
from tests.uploads.test_queue import statuses
from tests.worker import work

FILES = [{"path": "run.clawrec", "size": 10, "modified": 1}]


def library():
    return sorted(map(str, Hour.objects.all()))


def archive_of(tmp_path, number):
    """Each is called Archive.zip, as macOS calls them, and holds an hour of its own."""
    folder = tmp_path / f"desk{number}/Archive"
    write_hour(folder / f"agent01/hour_0{number}", number, seconds=1)
    shutil.make_archive(folder, "zip", folder)
    return folder.with_suffix(".zip")


def test_a_resumed_upload_goes_where_it_was_first_sent(api, three_hours):
    api.send(three_hours)
    work()
    api.offer(FILES, add_to="trio", agent="agent01")
    for again in api.offer(FILES), api.offer(FILES, new_run=True, keep_destination=True):
        assert (again["add_to"]["name"], again["agent"]) == ("trio", "agent01")

    assert api.offer(FILES, keep_destination=False)["add_to"] is None
    api.offer(FILES, name="Typed")
    assert api.offer(FILES)["title"] == "Typed"


@pytest.mark.parametrize("destination", [{}, {"new_run": True}])
def test_unrelated_files_of_one_name_make_two_runs(api, client, tmp_path, destination):
    api.send(archive_of(tmp_path, 1), **destination)
    work()
    second = api.send(archive_of(tmp_path, 2), **destination)
    work()
    assert library() == ["archive-2/agent01/2", "archive/agent01/1"]
    [run] = api.get(second)["runs"]
    assert run["title"] == "Archive (2)"
    client.delete(f"/api/v1{run['url']}")
    assert library() == ["archive/agent01/1"]


def test_a_title_differs_from_the_senders_other_runs_and_tells_nothing_of_anyone_elses(
    api, client, settings, tmp_path
):
    settings.REPLAYER_URL = "http://testserver"
    ann, bob = map(User.objects.create_user, ["ann", "bob"])
    for number, sender in enumerate([ann, bob, ann], 1):
        client.force_login(sender)
        api.send(archive_of(tmp_path, number))
        work()
    assert [run.title for run in Run.objects.order_by("pk")] == [
        "Archive",
        "Archive",
        "Archive (2)",
    ]


def test_uploads_that_are_planned_before_either_is_stored_get_two_names(api, three_hours):
    for _ in range(2):
        api.send(three_hours, new_run=True, name="Same")
    work()
    assert [run.agents.get().hours.count() for run in Run.objects.all()] == [3, 3]


def test_a_name_is_free_again_once_its_run_is_deleted(api, client, three_hours):
    first = api.send(three_hours, new_run=True)
    work()
    client.delete("/api/v1/runs/trio")
    api.send(three_hours, new_run=True)
    work()
    assert Run.objects.get().name == "trio"
    assert (statuses(api.get(first)), api.get(first)["runs"]) == (["removed"] * 3, [])


def test_a_script_that_sends_a_grown_folder_again_extends_its_run(api, three_hours):
    api.send(three_hours)
    work()
    write_hour(three_hours / "agent01/hour_04", 4, seconds=1)
    again = api.send(three_hours)
    work()
    assert statuses(api.get(again)) == [*["unchanged"] * 3, "imported"]


@pytest.mark.parametrize("form", ["folder", "loose files"])
@pytest.mark.parametrize("agent", ["agent01", ""])
def test_an_added_hour_goes_to_the_chosen_agent_or_nowhere(api, tmp_path, form, agent):
    for name in "agent01", "agent02":
        write_hour(tmp_path / f"pair/{name}/hour_01", seconds=1)
    api.send(tmp_path / "pair")
    work()
    folder = write_hour(tmp_path / "desk/hour_02", 2, seconds=1)
    loose = [folder / "recording.clawrec", folder / "session.jsonl"]
    upload = api.send(*([folder] if form == "folder" else loose), add_to="pair", agent=agent)
    work()
    added = ["pair/agent01/2"] if agent else []
    assert library() == ["pair/agent01/1", *added, "pair/agent02/1"]
    assert api.get(upload)["stage"] == ("done" if agent else "failed")


def test_an_agents_folder_gives_its_name_to_the_run(api, three_hours):
    api.send(three_hours / "agent01")
    work()
    assert Run.objects.get().name == "agent01"


def test_each_archive_that_the_client_opened_is_a_run_of_its_own(api, tmp_path):
    paths, files = [], []
    for number, name in enumerate(["one.zip", "two.tar.gz"], 1):
        own = offer_of(write_hour(tmp_path / name / "hour_01", number, seconds=1).parent)
        paths, files = paths + own[0], files + own[1]
    upload = api.offer([*files, {"path": "one.zip/latest.jsonl", "size": 9, "link": True}])
    for file in upload["missing"]:
        api.put(upload, file["number"], 0, paths[file["number"]].read_bytes())
    api.act(upload, "start")
    work()
    assert library() == ["one/pip/1", "two/pip/1"]
    assert api.get(upload)["left_out"][0]["examples"] == ["one/latest.jsonl"]


def test_an_upload_fails_if_its_run_is_deleted_before_it_is_in(api, client, three_hours):
    upload = api.send(three_hours)
    work(2)
    client.delete("/api/v1/runs/trio")
    work()
    upload = api.get(upload)
    assert (upload["stage"], statuses(upload)) == ("failed", ["removed", "failed", "failed"])
    assert "because trio was deleted" in upload["hours"][1]["error"]


def test_an_agent_that_is_deleted_during_its_upload_stays_deleted(api, client, three_hours):
    write_hour(three_hours / "agent02/hour_01", seconds=1)
    api.send(three_hours)
    work(2)
    running = queue.claim()
    hours = "/api/v1/runs/trio/agent01/hours"
    refusal = client.patch(hours, {"agent": "other"}, content_type="application/json")
    assert "still bringing" in refusal.json()["detail"]
    assert client.delete(hours).status_code == 204
    perform(running)
    work()
    assert library() == ["trio/agent02/1"]


def test_a_former_owner_sees_nothing_new_and_adds_nothing(api, client, settings, three_hours):
    settings.REPLAYER_URL = "http://testserver"
    client.force_login(User.objects.create_user("former"))
    first = api.send(three_hours)
    work()
    name = Run.objects.get().name
    write_hour(three_hours / "agent01/hour_04", 4, seconds=1)
    planned, unplanned = (api.send(three_hours, add_to=name) for _ in range(2))
    work(1)
    unsent = api.offer(FILES, add_to=name)
    api.put(unsent, 0, 0, bytes(10))

    Run.objects.update(owner=User.objects.create_user("next"), title="New title")

    work()
    assert "no longer yours" in api.get(planned)["hours"][3]["error"]
    assert "no longer yours" in api.get(unplanned)["errors"][0]
    assert "no longer yours" in api.call("POST", f"/{unsent['id']}/start", status=400)["detail"]
    assert "no longer yours" in api.offer(FILES, status=400)["detail"]
    assert Hour.objects.count() == 3
    assert statuses(api.get(first)) == ["removed"] * 3
    assert "New title" not in str(api.call("GET"))


@pytest.mark.parametrize("resumed_by", ["offer", "part", "start"])
def test_parts_that_a_restore_has_lost_are_asked_for_again(api, resumed_by):
    upload = api.offer(FILES)
    api.put(upload, 0, 0, b"0123456789"[: 10 if resumed_by == "start" else 4])
    shutil.rmtree(uploads_folder())
    if resumed_by == "part":
        assert "has 0 of" in api.put(upload, 0, 4, b"456789", status=400)["detail"]
    upload = api.offer(FILES) if resumed_by == "offer" else api.act(upload, "start")
    assert (upload["stage"], upload["missing"]) == ("receiving", [{"number": 0, "offset": 0}])


@pytest.mark.parametrize("jobs_done", [0, 2])
def test_an_import_whose_files_a_restore_has_lost_says_so(api, three_hours, jobs_done):
    upload = api.send(three_hours)
    work(jobs_done)
    shutil.rmtree(uploads_folder())
    work()
    upload = api.get(upload)
    assert upload["stage"] == "failed"
    assert "Upload them again" in str(upload)
