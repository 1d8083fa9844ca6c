"""`watch --to`, with the sender, the routes and the server's follower in one process."""

import random
import shutil
from contextlib import suppress
from datetime import timedelta
from functools import partial

import httpx2
import msgspec
import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.utils import timezone

from fixtures.writers.workspace import WorkspaceHistory, write_files
from replayer.importing.delete import delete_run
from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from replayer.library.access import Visitor
from replayer.library.models import Run
from replayer.live.models import Feed
from replayer.live.remote import following, receiving
from replayer.live.remote.batch import Batch, Part
from replayer.live.remote.sender import Sender, ServerAwayError
from replayer.uploads import UploadError
from tests.importing.test_home_runs import at
from tests.live.watching import Killed, hour_of, is_a_write


class Sending:
    def __init__(self, watching, client):
        self.watching, self.client = watching, client
        self.bodies, self.is_lost = [], lambda: False
        self.sender = self.new_sender()
        self.sender.step()
        self.feed = Feed.objects.get()
        watching.new_follower = partial(watching.new_follower, self.feed.mirror)
        watching.restart()

    def now(self):
        return at(self.watching.second).timestamp()

    def new_sender(self):
        http = httpx2.Client(base_url="http://localhost", transport=httpx2.MockTransport(self.ask))
        return Sender(self.watching.folder, "run", http, lambda note: None, self.now)

    def ask(self, request):
        if self.is_lost():
            raise httpx2.ConnectError("the request was lost")
        self.bodies.append(request.content)
        kind = request.headers.get("Content-Type", "application/octet-stream")
        reply = self.client.post(request.url.path, request.content, kind, HTTP_HOST="localhost")
        if self.is_lost():
            raise httpx2.ReadError("the answer was lost")
        return httpx2.Response(reply.status_code, headers=reply.headers, content=reply.content)

    def go_to(self, *seconds):
        for self.watching.second in seconds:
            self.watching.writer.write_until(self.watching.second)
            with suppress(ServerAwayError):
                self.sender.step()
            self.watching.follower.step()

    def go_to_the_end(self):
        end = self.watching.writer.duration
        self.go_to(end, end + 1, end + 2, end + 8, end + 40)


@pytest.fixture
def sending(watching, client):
    return Sending(watching, client)


def test_lost_requests_lost_answers_and_restarts_lose_and_double_nothing(sending):
    sending.go_to(1, 2, 5)
    assert hour_of().is_live
    assert hour_of().recording.end > 4900

    chance = random.Random(2)
    sending.is_lost = lambda: chance.random() < 0.15
    for second in range(8, 84, 6):
        sending.go_to(second)
        if chance.random() < 0.2:
            sending.sender = sending.new_sender()
    sending.is_lost = lambda: False
    sending.go_to_the_end()
    sending.watching.assert_equals_a_plain_import(but=["digest"])


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seed", range(2))
def test_a_server_that_is_killed_at_any_write_loses_and_doubles_nothing(sending, monkeypatch, seed):
    chance, kills, write = random.Random(seed), set(), receiving._write

    def maybe_kill(where, odds):
        if chance.random() < odds:
            kills.add(where)
            sending.watching.restart()
            raise Killed

    def execute_or_die(execute, sql, *others):
        maybe_kill("database", is_a_write(sql) * (0.2 if "live_feed" in sql else 0.012))
        return execute(sql, *others)

    def write_or_die(path, part):
        write(path, Part(part.path, part.offset, part.data[: chance.randint(0, len(part.data))]))
        maybe_kill("in the middle of a file", 0.04)
        return write(path, part)

    with connection.execute_wrapper(execute_or_die), monkeypatch.context() as patched:
        patched.setattr(receiving, "_write", write_or_die)
        for second in sorted(chance.uniform(0, 90) for _ in range(20)):
            try:
                sending.go_to(second)
            except Killed:
                # The server may be back, and follow a torn file, before the sender is.
                with suppress(Killed):
                    sending.watching.follower.step()
    assert len(kills) == 2
    sending.go_to_the_end()
    sending.watching.assert_equals_a_plain_import(but=["digest"])


def test_importing_the_files_that_were_sent_changes_nothing(sending, tmp_path):
    """The server's copy of a recording has the same rows in other bytes."""
    sending.go_to(5, 50)
    sending.go_to_the_end()
    plan = make_plan(take_inventory([sending.watching.folder], "run", tmp_path), adding=True)
    assert plan.errors == plan.rearrangements == []
    assert [import_hour(hour).status for hour in plan.hours] == ["unchanged"] * 4


def test_a_finished_run_is_sent_once_and_again_if_the_server_lost_it(sending):
    sending.go_to(50)
    sent = sum(map(len, sending.bodies))
    sending.sender = sending.new_sender()
    sending.go_to(50)
    assert sum(map(len, sending.bodies)) - sent < 200

    Feed.objects.update(heard_at=timezone.now() - timedelta(hours=25))
    following.remove_expired()
    assert not sending.feed.folder.exists()
    sending.go_to_the_end()
    sending.watching.assert_equals_a_plain_import(but=["digest"])


def test_credentials_and_local_paths_are_not_sent(sending):
    agent, secret = sending.watching.folder / "agents/third", "only-on-" + "this-machine"
    files = {"workspace/.env": secret, "workspace/old/a.md": "a", "runtime/start.sh": secret}
    write_files(agent, files | {"sandbox-home/.claude/.credentials.json": secret})
    WorkspaceHistory(agent, "third").scan(at(0), {".env": secret, "old/a.md": "a"})
    sending.go_to(2)
    sent = b"".join(sending.bodies)
    assert b"agents/third/workspace/old/a.md" in sent
    assert secret.encode() not in sent
    assert b"world_dir" not in sent

    shutil.rmtree(agent / "workspace/old")
    write_files(agent, {"workspace/old": "now a file"})
    sending.go_to(3)
    assert (sending.feed.mirror / "agents/third/workspace/old").read_text() == "now a file"


def test_deleting_the_run_stops_the_sender_and_removes_the_copy(sending):
    sending.go_to(2)
    delete_run(Run.objects.get())
    with pytest.raises(UploadError, match="deleted or moved"):
        sending.go_to(3)
    following.remove_expired()
    assert not sending.feed.folder.exists()


@pytest.mark.parametrize(
    ("batch", "cause"),
    [
        (Batch(parts=[Part("../outside", 0, b"x")]), "outside the run's folder"),
        (Batch(removed=["/outside"]), "outside the run's folder"),
        (Batch(parts=[Part("a.clawrec-journal", 0, b"x")]), "sent as rows"),
        (Batch(parts=[Part("a", 0, b""), Part("a/b", 0, b"")]), "Cannot store"),
        ([1], "not a batch"),
    ],
)
def test_a_bad_batch_is_refused_with_its_cause(sending, batch, cause):
    path, body = f"/api/v1/feeds/{sending.feed.id}", msgspec.msgpack.encode(batch)
    reply = sending.client.post(path, body, "application/octet-stream", HTTP_HOST="localhost")
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]


def test_each_user_has_feeds_of_their_own_and_only_so_many(db, settings):
    settings.REPLAYER_URL = "http://replays.test"
    ann, bo = (Visitor(User.objects.create(username=name)) for name in ("ann", "bo"))
    first = receiving.open_feed(ann, "run")
    assert receiving.open_feed(ann, "run")["url"] == first["url"]
    assert receiving.open_feed(bo, "run")["url"] != first["url"]

    for name in "abc":
        receiving.open_feed(ann, name)
    Feed.objects.update(followed_until=timezone.now() + Feed.FOLLOWED_FOR)
    with pytest.raises(UploadError, match="already sending 4 runs"):
        receiving.open_feed(ann, "d")

    Run.objects.create(name=Feed.objects.get(pk=first["id"]).run_name, owner=bo.user)
    with pytest.raises(UploadError, match="no longer yours"):
        receiving.open_feed(ann, "run")
