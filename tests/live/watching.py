"""A two-agent run and its watcher, both stepped by hand."""

import time
from contextlib import suppress
from pathlib import Path

from replayer.demo.writer import RunWriter
from replayer.library.models import Agent, Chunk, Hour, Recording, Transcript
from replayer.library.queries import explanation, transcript, workspace
from replayer.live.follower import Follower
from tests.importing.test_home_runs import at, bring


class Killed(BaseException):
    """Ends a step as a kill would: nothing catches it, and its transaction is rolled back."""


def is_a_write(sql):
    return sql.startswith(("INSERT", "UPDATE", "DELETE"))


class Watching:
    def __init__(self, folder):
        self.folder, self.second = folder, -1
        self.writer = RunWriter(folder, started=at(0))
        self.errors, self.notes = [], []
        self.follower = self.new_follower()

    def new_follower(self, folder=None):
        return Follower(
            folder or self.folder,
            report=lambda outcome: self.errors.extend(filter(None, [outcome.error])),
            notify=self.notes.append,
            clock=lambda: at(self.second).timestamp(),
        )

    def restart(self):
        self.follower.close()
        self.follower = self.new_follower()

    def go_to(self, *seconds):
        for self.second in seconds:
            self.writer.write_until(self.second)
            self.follower.step()

    def wait(self, seconds):
        """Time passes, and the run writes nothing."""
        self.second += seconds
        self.follower.step()

    def go_to_the_end(self):
        end = self.writer.duration
        self.go_to(end, end + 1, end + 7, end + 40)

    def assert_equals_a_plain_import(self, *, but=()):
        assert self.errors == []
        assert bring(self.folder, name="plain") == []
        assert_equal_runs("run", "plain", but)
        assert not Transcript.objects.filter(hour=None).exists()
        assert not Recording.objects.filter(hours=None).exists()
        assert not Agent.objects.filter(hours=None).exists()


def hour_of(agent="pip", number=1, run="run"):
    return Hour.objects.get(agent__run__name=run, agent__name=agent, number=number)


def wait_until_it_equals_a_plain_import(folder, run, but=()):
    """For a library that other processes write to."""
    assert bring(Path(folder), name="plain") == []
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        # An hour's parts may be replaced while they are read. The last try shows any lasting fault.
        with suppress(Exception):
            return assert_equal_runs(run, "plain", but)
        time.sleep(0.3)
    return assert_equal_runs(run, "plain", but)


def assert_equal_runs(run, other, but):
    ours, theirs = everything_in(run), everything_in(other)
    assert ours.keys() == theirs.keys() != set(), [*ours, *theirs]
    for hour, parts in ours.items():
        for name in parts.keys() - but:
            assert parts[name] == theirs[hour][name], (hour, name, parts[name], theirs[hour][name])


def chunks_of(hour):
    chunks = Chunk.objects.filter(recording=hour.recording_id or 0).order_by("number")
    return [bytes(each.data) for each in chunks]


def everything_in(run):
    return {
        (hour.agent.name, hour.number): {
            "title": hour.agent.title,
            "live": hour.live_until,
            "digest": hour.recording and hour.recording.digest,
            "recording": hour.recording and (hour.recording.log, hour.recording.movement),
            "chunks": chunks_of(hour),
            "transcript": hour.transcript and transcript.whole(hour.transcript),
            "rows": transcript.rows(hour, 0, 999),
            "files": workspace.versions(hour),
            "record": (hour.snapshot, hour.history),
            "events": hour.recording and explanation.hour_events(hour),
            "figures": (hour.stats, hour.idle, hour.duration, hour.player, hour.own_words),
            "clock": (hour.origin, hour.clock_points, hour.alignment),
            "blobs": set(hour.agent.run.blobs.values_list("digest", flat=True)),
        }
        for hour in Hour.objects.filter(agent__run__name=run)
    }
