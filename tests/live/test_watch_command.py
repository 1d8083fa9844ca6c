"""Real processes, which are killed at random moments."""

import os
import random
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from replayer.demo.writer import RunWriter
from tests.shared import Person, make_administrator, make_member


@pytest.fixture
def writer(tmp_path):
    yield (writer := RunWriter(tmp_path / "run", hours=2))
    writer.close()


def kill_with_its_children(pid):
    """Only Linux lists them. Elsewhere they notice, and end in good order."""
    children = []
    with suppress(OSError):  # A thread or a child may end meanwhile.
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            children += listing.read_text().split()
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)
    for child in children:
        kill_with_its_children(int(child))


@contextmanager
def killed_afterwards(site, *arguments):
    with site.spawn(*arguments, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            kill_with_its_children(process.pid)
            process.communicate(timeout=120)  # A child that had just begun holds the pipe.


def line_with(text, process):
    return next(line for line in process.stdout if text in line).strip()


def write_until_a_random_moment(writer, person, run, hour, chance):
    """Returns while the hour is being stored, at whatever point the watcher has then reached."""
    writer.write_until(second := writer.start_of(hour) + 10)
    deadline = time.monotonic() + 120
    while len(person.get(f"/api/v1/runs/{run}/hours").json().get("items", [])) < 2 * hour:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    for step in range(chance.randrange(10, 100)):
        writer.write_until(second + step * 0.25)
        time.sleep(0.01)


def assert_comes_to_equal_a_plain_import(site, writer, run, but=()):
    wait = "wait_until_it_equals_a_plain_import"
    code = f"from tests.live.watching import {wait}; {wait}({str(writer.target)!r}, {run!r}, {but})"
    site.command("shell", "-c", code)


def test_one_command_follows_and_serves_and_goes_on_after_kills(new_site, writer):
    site, chance = new_site(), random.Random(1)
    for hour in 1, 2:
        with killed_afterwards(site, "watch", writer.target, "--port", 0) as process:
            site.port = int(line_with("listening", process).rsplit(":", 1)[1])
            write_until_a_random_moment(writer, Person(site), "run", hour, chance)
    writer.write_until(writer.duration)
    with killed_afterwards(site, "watch", writer.target, "--no-serve"):
        assert_comes_to_equal_a_plain_import(site, writer, "run")


def test_a_run_is_sent_to_a_shared_server_that_is_killed(new_site, writer):
    site, chance = new_site(REPLAYER_URL="http://replays.test").start(), random.Random(2)
    administrator = make_administrator(site)
    owner, other = (make_member(administrator, name) for name in ("owner", "other"))
    command = "watch", writer.target, "--to", site.url, f"--token={owner.new_token()}"
    with killed_afterwards(site, *command) as sender:
        run = line_with("open", sender).rpartition("/")[2]
        write_until_a_random_moment(writer, owner, run, 1, chance)
        kill_with_its_children(site._server.pid)
        site.stop()
        writer.write_until(writer.start_of(2))
        line_with("Waiting for the server", sender)
        site.start()
        write_until_a_random_moment(writer, owner, run, 2, chance)
    writer.write_until(writer.duration)
    with killed_afterwards(site, *command):
        assert_comes_to_equal_a_plain_import(site, writer, run, but=["digest"])
    assert other.get(f"/api/v1/runs/{run}/hours").status_code == 404
