from datetime import timedelta

from django.utils import timezone

from replayer.jobs import queue
from replayer.jobs.models import Job
from replayer.jobs.worker import clean_up, perform
from replayer.library.models import Hour, Run
from replayer.uploads.expiry import EXPIRY
from replayer.uploads.models import Upload, uploads_folder
from tests.worker import work


def statuses(upload):
    return [hour["status"] for hour in upload["hours"]]


def let_the_heartbeat_lapse():
    Job.objects.update(heartbeat=timezone.now() - 2 * queue.PRESUMED_DEAD)


def test_each_hour_has_its_link_as_soon_as_it_is_in(api, three_hours):
    upload = api.send(three_hours)
    work(2)
    partly = api.get(upload)
    assert partly["stage"] == "importing"
    assert [hour["url"] for hour in partly["hours"]] == ["/runs/trio/agent01/1", "", ""]
    work()
    assert api.get(upload)["stage"] == "done"
    assert not list(uploads_folder().iterdir())


def test_a_bad_file_fails_its_own_hour_and_is_named_as_the_user_knows_it(api, three_hours):
    (three_hours / "agent01/hour_02/recording.clawrec").write_text("Not a database." * 20)
    upload = api.send(three_hours)
    work()
    upload = api.get(upload)
    assert (upload["stage"], upload["can_retry"]) == ("failed", False)
    assert statuses(upload) == ["imported", "failed", "imported"]
    assert upload["hours"][1]["error"].startswith("trio/agent01/hour_02/recording.clawrec: ")
    assert not list(uploads_folder().iterdir())


def test_cancelling_stops_even_a_running_hour_and_retrying_finishes(api, three_hours):
    upload = api.send(three_hours)
    work(2)
    running = queue.claim()
    assert api.act(upload, "cancel")["stage"] == "cancelled"
    perform(running)
    work()
    assert statuses(api.get(upload)) == ["imported", "cancelled", "cancelled"]
    assert Hour.objects.count() == 1

    api.act(upload, "retry")
    work()
    assert statuses(api.get(upload)) == ["imported"] * 3


def test_a_run_that_is_deleted_during_its_import_stays_deleted(api, client, three_hours):
    api.send(three_hours)
    work(2)
    running = queue.claim()
    assert client.delete("/api/v1/runs/trio").status_code == 204
    perform(running)
    work()
    assert not Run.objects.exists()
    assert not list(uploads_folder().iterdir())


def test_discarding_an_upload_keeps_the_hours_that_are_in(api, three_hours):
    upload = api.send(three_hours)
    work(2)
    running = queue.claim()
    api.call("DELETE", f"/{upload['id']}", status=204)
    perform(running)
    assert Hour.objects.count() == 1
    assert not list(uploads_folder().iterdir())


def test_a_worker_that_was_presumed_dead_stores_nothing(api, three_hours):
    upload = api.send(three_hours)
    work(1)
    stalled = queue.claim()
    let_the_heartbeat_lapse()
    clean_up()
    perform(stalled)
    assert not Hour.objects.exists()
    work()
    assert statuses(api.get(upload)) == ["imported"] * 3


def test_a_silent_job_is_left_to_a_process_that_is_known_to_live(api, three_hours):
    api.send(three_hours)
    work(1)
    held_up = queue.claim()
    let_the_heartbeat_lapse()
    clean_up(living_processes=1)
    perform(held_up)
    assert Hour.objects.count() == 1


def test_a_job_that_kills_every_worker_is_given_up_and_can_be_retried(api, three_hours):
    upload = api.send(three_hours)
    for _ in range(queue.MOST_ATTEMPTS):
        assert queue.claim()
        let_the_heartbeat_lapse()
        clean_up()
    assert "worker died" in api.get(upload)["errors"][0]
    api.act(upload, "retry")
    work()
    assert api.get(upload)["stage"] == "done"


def test_an_abandoned_upload_expires_but_a_queued_one_waits(api, three_hours):
    queued = api.send(three_hours)
    abandoned = api.offer([{"path": "run.zip", "size": 10}])
    api.put(abandoned, 0, 0, b"0123")
    clean_up()
    assert len(list(uploads_folder().iterdir())) == 2

    Upload.objects.update(active_at=timezone.now() - EXPIRY - timedelta(minutes=1))
    clean_up()
    api.get(abandoned, status=404)
    assert [folder.name for folder in uploads_folder().iterdir()] == [queued["id"]]


def test_a_transcript_is_added_to_its_run_later(api, three_hours, tmp_path):
    transcript = (three_hours / "agent01/hour_02/session.jsonl").rename(tmp_path / "late.jsonl")
    api.send(three_hours)
    work()
    upload = api.send(transcript, add_to="trio")
    work()
    [hour] = api.get(upload)["hours"]
    assert (hour["status"], hour["url"]) == ("extended", "/runs/trio/agent01/2")


def test_loose_files_named_like_hours_make_an_hour_each(api, three_hours):
    recordings = sorted(three_hours.rglob("*.clawrec"))
    upload = api.offer(
        [
            {"path": f"{file.parent.name}.clawrec", "size": file.stat().st_size}
            for file in recordings
        ]
    )
    for number, file in enumerate(recordings):
        api.put(upload, number, 0, file.read_bytes())
    api.act(upload, "start")
    work()
    urls = [hour["url"] for hour in api.get(upload)["hours"]]
    assert urls == [f"/runs/hour_01/pip/{number}" for number in (1, 2, 3)]
