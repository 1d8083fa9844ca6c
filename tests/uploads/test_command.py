"""`replayer upload`, against real servers and workers."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from replayer.formats.layouts.allowlist import select
from replayer.uploads import UploadError
from replayer.uploads.client import Client
from replayer.uploads.local_files import list_local_files
from tests.hours import write_hour
from tests.postgres import free_port
from tests.support import ROOT, Site
from tests.upload_files import eventually, offer_of, write_home_run

MAKE_TOKENS = """
from django.contrib.auth.models import User
from replayer.accounts.models import Token
print(*(Token.issue(User.objects.create_user(name)) for name in ("first", "second")))
"""
AGE_HEARTBEATS = """
from datetime import timedelta
from django.db.models import F
from replayer.jobs.models import Job
Job.objects.update(heartbeat=F("heartbeat") - timedelta(hours=1))
"""
PLAN_AND_DELETE = """
from replayer.importing.delete import delete_run
from replayer.jobs.worker import work_once
work_once()
delete_run(Run.objects.get())
"""
CLAIM_AND_HANG = """
import time
from replayer.jobs import worker
worker.perform = lambda job: (print("claimed", flush=True), input())
while not worker.work_once():
    time.sleep(0.1)
"""


@pytest.fixture
def laptop(tmp_path):
    """Another machine, with no library."""
    return Site(tmp_path / "laptop")


def latest_upload(site):
    return next(iter(site.api("/uploads")["items"]), {"stage": None, "received": 0})


def test_a_folder_is_sent_without_its_links_and_with_no_local_database(site, laptop, tmp_path):
    folder = write_home_run(tmp_path / "home-run")
    (tmp_path / "elsewhere.txt").write_text("not the run's")
    (folder / "agents/Pip/workspace/link.txt").symlink_to(tmp_path / "elsewhere.txt")

    said = laptop.command("upload", folder, "--to", site.url, "--name", "Our Run").stdout

    assert "Found 2 agents, 2 hours, 1 recording, 2 transcripts" in said
    assert "(a link, or not a regular file): home-run/agents/Pip/workspace/link.txt" in said
    assert re.search(r"Secrets masked: [1-9]", said)
    assert said.endswith(f"Open {site.url}/runs/our-run\n")
    assert site.request("/api/v1/runs/our-run/pip/1/files/link.txt").status == 404
    assert not list(laptop.home.glob("*.sqlite3"))


@pytest.mark.parametrize("kind", ["zip", "xztar"])
def test_an_archive_offers_what_its_folder_would_and_the_same_each_time(tmp_path, kind):
    folder = write_home_run(tmp_path / "home-run")
    archive = Path(shutil.make_archive(folder, kind, folder))
    first, second = (list_local_files([archive], tmp_path / name) for name in ("first", "second"))
    assert first.offered == second.offered
    names = [file["path"].replace(archive.name, folder.name) for file in first.offered]
    assert names == list(select([file["path"] for file in offer_of(folder)[1]]).taken)


def test_the_session_that_a_folder_names_comes_from_the_senders_home(site, laptop, tmp_path):
    folder = shutil.copytree(ROOT / "fixtures/demo/demo-home", tmp_path / "plain")
    project = tmp_path / "claude/projects/-island"
    project.mkdir(parents=True)
    session = Path(shutil.move(next(folder.glob("agents/Pip/session/*.jsonl")), project))
    (project / "another.jsonl").write_text("not the run's")
    (folder / "agents/Pip/claude_session_id.txt").write_text(f"{session.stem}\n")
    upload = "upload", shutil.make_archive(folder, "zip", folder), "--to", site.url

    laptop.env["CLAUDE_CONFIG_DIR"] = str(tmp_path / "nothing")
    assert f"{session.name} (or under" in laptop.command(*upload).stdout
    laptop.env["CLAUDE_CONFIG_DIR"] = str(tmp_path / "claude")
    said = laptop.command(*upload).stdout
    assert f"Took {session}" in said
    assert "extended  plain/pip/1" in said
    assert not list(laptop.home.glob("unpacked-*"))


def test_the_exit_status_is_1_if_the_run_is_deleted_meanwhile(new_site, laptop, three_hours):
    site = new_site()
    site.command("import", three_hours / "agent01/hour_01")
    with site.spawn("serve", "--port", 0, "--workers", 0, stdout=subprocess.PIPE) as server:
        try:
            site.port = int(server.stdout.readline().rsplit(":", 1)[1])
            upload = "upload", three_hours, "--to", site.url
            with laptop.spawn(*upload, stderr=subprocess.PIPE) as sender:
                eventually(lambda: latest_upload(site)["stage"] == "examining")
                site.command("shell", "-c", PLAN_AND_DELETE)
                assert "because trio was deleted" in sender.stderr.read()
            assert sender.returncode == 1
        finally:
            server.terminate()


def test_several_hours_folders_make_one_run(site, laptop, three_hours):
    hours = sorted((three_hours / "agent01").iterdir())
    laptop.command("upload", *hours, "--to", site.url, "--name", "picked")
    assert [hour["hour"] for hour in site.api("/runs/picked/hours")["items"]] == [1, 2, 3]


def test_a_bad_hour_is_named_and_the_exit_status_is_1(site, laptop, three_hours):
    (three_hours / "agent01/hour_02/recording.clawrec").write_text("Not a database." * 20)
    done = laptop.command("upload", three_hours, "--to", site.url, check=False)
    assert done.returncode == 1
    assert "trio/agent01/hour_02/recording.clawrec: not a readable recording" in done.stderr
    assert "Hours: 2 imported, 1 failed" in done.stdout


def test_a_missing_path_and_a_missing_server_are_named(laptop, three_hours):
    nowhere = f"http://localhost:{free_port()}"
    for path, cause in (three_hours / "gone", "gone: No such file"), (three_hours, "Cannot reach"):
        done = laptop.command("upload", path, "--to", nowhere, check=False)
        assert (done.returncode, cause in done.stderr) == (1, True)


def test_a_list_of_files_that_no_request_can_hold_is_refused_with_advice(settings, three_hours):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    with pytest.raises(UploadError, match=r"these 9 files is larger .* a few folders"):
        Client(None, print).offer(list_local_files([three_hours], three_hours.parent))


def test_sending_resumes_after_the_server_restarts(site, laptop, tmp_path):
    folder = write_hour(tmp_path / "padded/agent01/hour_01").parent.parent
    os.truncate(folder / "agent01/hour_01/recording.clawrec", 200 * 2**20)
    archive = shutil.make_archive(folder, "tar", folder)
    with laptop.spawn("upload", archive, "--to", site.url, stderr=subprocess.PIPE) as sender:
        eventually(lambda: latest_upload(site)["received"])
        site.stop()
        assert "Waiting for the server" in sender.stderr.readline()
        site.start()
    assert sender.returncode == 0
    assert site.api("/runs/padded/agent01/1")["stats"]["actions"] == 1


def test_two_workers_share_thirty_hours_and_rescue_a_killed_one(new_site, laptop, tmp_path):
    for number in range(1, 31):
        write_hour(tmp_path / f"long/agent01/hour_{number:02}", number, seconds=1)
    site = new_site()
    site.port = free_port()
    processes = []

    def spawn(machine, *args):
        processes.append(machine.spawn(*args, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        return processes[-1]

    try:
        spawn(site, "serve", "--port", site.port, "--workers", 0).stdout.readline()
        sender = spawn(laptop, "upload", tmp_path / "long", "--to", site.url)
        doomed = spawn(site, "shell", "-v0", "-c", CLAIM_AND_HANG)
        assert doomed.stdout.readline() == "claimed\n"
        doomed.kill()
        spawn(site, "worker")
        spawn(site, "worker")
        site.command("shell", "-c", AGE_HEARTBEATS)

        assert sender.wait(240) == 0
        assert "Hours: 30 imported." in sender.stdout.read()
        assert [hour["hour"] for hour in site.api("/runs/long/hours")["items"]] == [*range(1, 31)]
        for number in range(1, 31):
            entries = site.api(f"/runs/long/agent01/{number}/transcript")["items"]
            assert [entry["text"] for entry in entries].count(f"This is hour {number}.") == 1
    finally:
        for process in processes:
            process.kill()
            process.communicate()


def test_two_people_upload_runs_of_one_name_to_a_shared_server(new_site, laptop, three_hours):
    site = new_site(REPLAYER_URL="http://replays.test").start()
    first, second = site.command("shell", "-v0", "-c", MAKE_TOKENS).stdout.split()
    upload = "upload", three_hours, "--to", site.url

    def items(path, token):
        reply = site.request(f"/api/v1{path}", headers={"Authorization": f"Bearer {token}"})
        return reply.json()["items"]

    assert "needs an account" in laptop.command(*upload, check=False).stderr
    laptop.env["REPLAYER_TOKEN"] = first
    laptop.command(*upload)
    laptop.command(*upload, f"--token={second}")

    [mine], [theirs] = items("/runs", first), items("/runs", second)
    assert mine["name"] != theirs["name"]
    assert re.fullmatch(r"trio-[0-9a-f]{8}", mine["name"])
    assert [run["name"] for run in items("/uploads", first)[0]["runs"]] == [mine["name"]]
    assert len(items("/uploads", first)) == 1
    assert "3 unchanged" in laptop.command(*upload, "--add-to", mine["name"]).stdout
    assert "no such run" in laptop.command(*upload, "--add-to", theirs["name"], check=False).stderr
