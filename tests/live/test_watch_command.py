"""Real processes, which are killed."""

import subprocess
import time
from contextlib import contextmanager

import pytest

from replayer.demo.writer import RunWriter
from tests.shared import Person, make_administrator, make_member


@pytest.fixture
def writer(tmp_path):
    yield (writer := RunWriter(tmp_path / "run", hours=1))
    writer.close()


@contextmanager
def killed_afterwards(site, *arguments):
    with site.spawn(*arguments, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()
            process.communicate(timeout=120)  # Its children hold the pipe until they have ended.


def line_with(text, process):
    return next(line for line in process.stdout if text in line).strip()


def hours_once(person, run, condition):
    deadline = time.monotonic() + 120
    while True:
        hours = person.get(f"/api/v1{run}/hours").json().get("items", [])
        if len(hours) == 2 and all(map(condition, hours)):
            return hours
        assert time.monotonic() < deadline, hours
        time.sleep(0.2)


def test_one_command_follows_and_serves_and_goes_on_after_a_kill(new_site, writer):
    site = new_site()
    for second, is_wanted in [
        (10, lambda hour: hour["duration"] > 9.9),
        (writer.duration, lambda hour: hour["duration"] > 40 and not hour["live"]),
    ]:
        with killed_afterwards(site, "watch", writer.target, "--port", 0) as process:
            site.port = int(line_with("listening", process).rsplit(":", 1)[1])
            writer.write_until(second)
            hours_once(Person(site), "/runs/run", is_wanted)


def test_a_run_is_sent_to_a_shared_server_that_restarts(new_site, writer):
    site = new_site(REPLAYER_URL="http://replays.test").start()
    administrator = make_administrator(site)
    owner, other = (make_member(administrator, name) for name in ("owner", "other"))
    command = "watch", writer.target, "--to", site.url, f"--token={owner.new_token()}"
    with killed_afterwards(site, *command) as process:
        run = line_with("open", process).partition(site.url)[2]
        writer.write_until(10)
        hours_once(owner, run, lambda hour: hour["duration"] > 9.9)
        assert other.get(f"/api/v1{run}/hours").status_code == 404

        site._server.kill()
        site.stop()
        writer.write_until(writer.duration)
        line_with("Waiting for the server", process)
        site.start()
        hours_once(owner, run, lambda hour: hour["duration"] > 40 and not hour["live"])
