"""Follows each feed's mirror on the server, in a process that a worker keeps running."""

import shutil
import subprocess
from datetime import timedelta
from threading import Event

from django.utils import timezone

from replayer.formats.masking import Masker
from replayer.home import exclusively
from replayer.importing.one_hour import Outcome
from replayer.jobs.worker import start_command
from replayer.live.folder import Version, version_of
from replayer.live.follower import Follower
from replayer.live.models import Feed, feeds_folder

EXPIRY = timedelta(hours=24)

_MOST_ERRORS = 20
_GLANCE_SECONDS = 0.02
_GLANCES_BETWEEN_STEPS = 25
_processes: dict[str, subprocess.Popen[bytes]] = {}


class FeedFollower(Follower):
    def __init__(self, feed: Feed, stop: Event) -> None:
        super().__init__(
            feed.mirror,
            feed.title,
            run=feed.run_name,
            owner=feed.owner_id,
            report=self._note_outcome,
            notify=self._note_error,
        )
        self._feed, self._stop = feed, stop
        self._same = Feed.objects.filter(pk=feed.pk)
        self._seen: Version = ()

    def step(self) -> None:
        if not self._same.filter(followed_until__gt=timezone.now()).exists():
            self._stop.set()
            return
        with exclusively(self._feed.lock_file):
            self._seen = version_of(self._feed.lock_file)
            super().step()

    def rest(self, stop: Event, worked: float) -> None:
        """Ends with the next batch. The sender polls already, and a second wait would add to it."""
        for _ in range(_GLANCES_BETWEEN_STEPS):
            if stop.wait(_GLANCE_SECONDS) or version_of(self._feed.lock_file) != self._seen:
                return

    def finish(self) -> None:
        if self._same.exists():
            with exclusively(self._feed.lock_file):
                super().finish()

    def _note_outcome(self, outcome: Outcome) -> None:
        self._note_error(outcome.error)

    def _note_error(self, note: str) -> None:
        """The sender learns of faults in its own files, and nothing about the server."""
        if note.startswith(folder := f"{self._feed.mirror}/"):
            self._feed.errors.append(Masker(()).text(note.replace(folder, "")))
            self._same.update(errors=self._feed.errors[-_MOST_ERRORS:])


def keep_following() -> None:
    """A worker's chore."""
    for id, process in list(_processes.items()):
        if process.poll() is not None:
            _processes.pop(id).communicate()
    followed = Feed.objects.filter(followed_until__gt=timezone.now())
    for id in set(followed.values_list("pk", flat=True)) - _processes.keys():
        _processes[id] = start_command("follow_feed", id)


def remove_expired() -> None:
    """A worker's chore. A feed that resumes later sends its files again."""
    for folder in list(feeds_folder().glob("*")):
        feed = Feed.objects.filter(pk=folder.name)
        if not feed.filter(heard_at__gt=timezone.now() - EXPIRY).exists():
            shutil.rmtree(folder, ignore_errors=True)
            feed.update(size=0, errors=[])
