"""A damaged file that is still growing, or a damaged batch of one, is followed or else named."""

import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest
from django.db import transaction

from fixtures.writers.claude import ClaudeWriter
from replayer.library.models import Hour
from replayer.live.follower import Follower
from replayer.live.models import Feed
from replayer.live.remote.changes import Changes
from tests.fuzz.damage import ODD_VALUES, damage_bytes, damage_recording, damage_rows
from tests.fuzz.test_files import HISTORY, RECORDING, TRANSCRIPT, write_run
from tests.sessions import WRITERS

_ODD_IN_A_BATCH = [value for value in ODD_VALUES if value not in ("\ud800", 10**30)]
_ODD_IN_A_BATCH += [b"", b"\xff", 2**64 - 1, float("nan"), "a.clawrec", "recordings", "x" * 300]


class Following:
    """Its clock is far behind the files' times, so it takes them to be growing."""

    def __init__(self, folder, client):
        self.client, self.now, self.errors, self.notes = client, 0, [], []
        self.follower = Follower(
            folder,
            run="run",
            report=lambda outcome: self.errors.extend(filter(None, [outcome.error])),
            notify=self.notes.append,
            clock=lambda: self.now,
        )

    def step_and_open(self):
        for _ in range(3):
            self.now += 0.5
            self.follower.step()
        self.open_hours()

    def finish_and_open(self):
        self.now += 60
        self.follower.finish()
        self.open_hours()

    def open_hours(self):
        for hour in Hour.objects.all():
            for part in "manifest", "transcript":
                assert (
                    self.client.get(f"/api/v1{hour.get_absolute_url()}/{part}").status_code == 200
                )


def first_part_of(path, rng):
    """Takes the end off a file. A recording loses its later rows."""
    if path.suffix != ".clawrec":
        path.write_bytes(path.read_bytes()[: rng.randrange(path.stat().st_size + 1)])
        return
    with closing(sqlite3.connect(path)) as database, database:
        for table in "checkpoints", "deltas", "inputs", "chat_messages":
            database.execute(f"DELETE FROM {table} WHERE time_ms > 1500")


@pytest.mark.parametrize(
    ("name", "damage", "writer", "count"),
    [
        (RECORDING, damage_recording, ClaudeWriter, 4),
        (RECORDING, damage_bytes, ClaudeWriter, 1),
        *((TRANSCRIPT, damage_rows, writer, 1) for writer in WRITERS),
        (TRANSCRIPT, damage_bytes, ClaudeWriter, 1),
        (HISTORY, damage_rows, ClaudeWriter, 1),
    ],
)
def test_a_file_that_grows_into_a_damaged_one_is_followed_or_named(
    db, client, rngs, tmp_path, name, damage, writer, count
):
    run = write_run(tmp_path / "run", writer)
    path, original = run / name, (run / name).read_bytes()
    for rng in rngs(count):
        path.write_bytes(original)
        damage(path, rng)
        damaged = path.read_bytes()
        if (name, damage) == (RECORDING, damage_bytes):
            path.write_bytes(original)
        first_part_of(path, rng)
        following = Following(run, client)
        with transaction.atomic(), closing(following.follower):
            following.step_and_open()
            path.write_bytes(damaged)
            following.step_and_open()
            following.finish_and_open()
            assert all(name in error for error in following.errors), following.errors
            assert Hour.objects.exists() or name in f"{following.errors} {following.notes}"
            transaction.set_rollback(True)


def spoil(value, rng):
    """Drops or replaces one member. Each level is as likely as the next, however long it is."""
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and rng.random() < 0.85:
        spoil(value[key], rng)
    elif rng.random() < 0.15:
        del value[key]
    else:
        value[key] = rng.choice(_ODD_IN_A_BATCH)


def test_a_damaged_batch_is_followed_or_refused(db, client, rngs, tmp_path):
    changes = Changes(write_run(tmp_path / "run", ClaudeWriter), {"files": {}, "recordings": {}})
    changes.list_files()
    [whole] = map(msgspec.msgpack.encode, changes.batches())
    for rng in rngs(10):
        batch = msgspec.msgpack.decode(whole)
        spoil(batch[rng.choice(["parts", "recordings", "recordings"])], rng)
        body = msgspec.msgpack.encode(batch)
        with transaction.atomic():
            client.post("/api/v1/feeds", {"name": "run"}, "application/json")
            feed = Feed.objects.get()
            reply = client.post(f"/api/v1/feeds/{feed.id}", body, "application/octet-stream")
            assert reply.status_code in (200, 400), reply.content
            assert str(feed.folder) not in reply.text
            assert {path.name for path in feed.folder.iterdir()} <= {"run", "mirror.lock"}
            # The sender can always learn what the server has.
            assert client.post("/api/v1/feeds", {"name": "run"}, "application/json").json()["id"]
            following = Following(feed.mirror, client)
            with closing(following.follower):
                following.step_and_open()
                following.finish_and_open()
            assert not any("could not be stored" in error for error in following.errors)
            transaction.set_rollback(True)
        shutil.rmtree(feed.folder)
