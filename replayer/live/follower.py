"""Follows a folder: decides which hours are live, and paces the work on them."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import TextIO

from django.conf import settings
from django.core.files import locks
from django.db import Error as DatabaseError
from django.db import connection
from msgspec.structs import replace

from replayer.formats.links import folder_name, real_path
from replayer.importing import tokens
from replayer.importing.deletion_log import check_not_deleted, digest_of_label, latest_deletion
from replayer.importing.files import InputError
from replayer.importing.one_hour import Outcome
from replayer.importing.planning import PlannedHour, make_plan, slug
from replayer.importing.planning.memory import PlanMemory
from replayer.importing.rearrange import rearrange
from replayer.live.budget import Budget
from replayer.live.finished_hours import FinishedHours
from replayer.live.folder import WatchedFolder, files_of
from replayer.live.hour import HourChangedError
from replayer.live.recording import LiveRecording
from replayer.live.world import LiveWorld

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.18
"""Much less would cost over a tenth of a core, and much more would delay the scene by 500 ms."""


class Follower:
    """Keeps no state outside the library, so it may be killed and started again at any point."""

    def __init__(
        self,
        folder: Path,
        name: str | None = None,
        *,
        run: str | None = None,
        owner: int | None = None,
        own_sessions: bool = False,
        report: Callable[[Outcome], None] = lambda outcome: None,
        notify: Callable[[str], None] = lambda note: None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """`name` is as for an import, and `run` overrides the address that it would give.

        `own_sessions` also looks for transcripts in the user's home folder. A server never may.
        """
        self._title = name or folder_name(real_path(folder))
        self.run_name = run or slug(self._title, "run")
        self._is_named, self._owner = bool(name or run), owner
        self._report, self._notify = report, notify
        self._folder = WatchedFolder(folder, self._title, own_sessions, clock)
        self._finished = FinishedHours(self._folder)
        self._memory = PlanMemory()
        self._worlds: dict[Path, LiveWorld] = {}  # By `_main_file`.
        self._since_deletion = latest_deletion()
        self._said: set[str] = set()
        self._lock: TextIO | None = None

        self._scans = Budget(clock, share=0.01, pause=0.5)
        self._idle_scans = Budget(clock, share=0.04, pause=0.5)
        self._plans = Budget(clock, share=0.01, pause=1, saved=10)
        self._derivations = Budget(clock, share=0.025, pause=2)
        self._must_plan = False  # An hour has begun or ended.
        self._may_plan = False  # Something changed that may belong to an hour, or an error passed.
        self._is_deriving = False

    def run(self, stop: Event) -> None:
        """Follows until `stop` is set, and then finishes the open hours."""
        while not stop.is_set():
            started = time.monotonic()
            try:
                self.step()
            except Exception as error:
                if isinstance(error, DatabaseError):
                    self._say(f"Waiting for the database: {error}")
                    connection.close()
                else:
                    logger.exception("Following %s went wrong. It is tried again.", self.run_name)
                self._worlds, self._must_plan = {}, True
                stop.wait(5)
            self.rest(stop, time.monotonic() - started)
        self.finish()

    def rest(self, stop: Event, worked: float) -> None:
        """Waits for the next step, after one that took this many seconds."""
        stop.wait(POLL_SECONDS - worked)

    def step(self) -> None:
        """Stores what is new, and does any slower work that is due. It never sleeps."""
        if not self._take_lock():
            return
        self._append()
        if (scans := self._scans if self._worlds else self._idle_scans).is_due:
            with scans.spending():
                self._scan()
        if self._must_plan:
            self._plan()  # Charging for its imports would hold up the next hour's agents.
        elif self._may_plan and self._plans.is_due:
            with self._plans.spending():
                self._plan()
        elif self._worlds and (self._is_deriving or self._derivations.is_due):
            with self._derivations.spending():
                self._derive()

    def finish(self) -> None:
        """Imports the hours that are open, as far as they go, and leaves the run to others."""
        if self._take_lock():
            self._plan(is_last=True)
        self.close()

    def close(self) -> None:
        """Stops as if killed: the hours stay as they are, and soon stop counting as live."""
        self._worlds = {}
        if self._lock:
            self._lock.close()
            self._lock = None

    def _take_lock(self) -> bool:
        """A second watcher of the run waits, and takes over when the first has gone."""
        if self._lock is None:
            name = f"watch-{digest_of_label(self.run_name)[:16]}.lock"
            file = (settings.REPLAYER_HOME / name).open("a")
            if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
                file.close()
                self._say(f"Another watcher follows {self.run_name}. This one waits its turn.")
                return False
            self._lock, self._must_plan = file, True
        return True

    def _append(self) -> None:
        for path, world in list(self._worlds.items()):
            with self._dropping_on_error(path):
                before = world.attendance
                if world.append():
                    self._folder.note_growth(path)
                self._may_plan |= before != world.attendance
                self._must_plan |= self._folder.is_quiet(path)
                self._must_plan |= self._folder.has_new_recording_beside(path)

    def _scan(self) -> None:
        folder, known = self._folder, set(self._folder.recordings)
        followed = set[Path]().union(*(world.files for world in self._worlds.values()))
        self._may_plan |= bool(folder.scan() - followed) or self._finished.has_quiet_hour
        self._must_plan |= bool(folder.recordings - known)

    def _derive(self) -> None:
        self._is_deriving = False
        for path, world in list(self._worlds.items()):
            with self._dropping_on_error(path):
                self._is_deriving |= not world.derive_next()

    def _plan(self, *, is_last: bool = False) -> None:
        """Sorts the files into hours as an import would, and follows those that are growing."""
        self._folder.scan()
        self._must_plan = self._may_plan = False
        try:
            hours = self._planned_hours()
        except InputError as error:
            self._say(str(error))
            self._worlds = {p: w for p, w in self._worlds.items() if not self._folder.is_quiet(p)}
            self._may_plan = True
            return
        live = set() if is_last else self._growing(hours)
        ended = [self._worlds.pop(path) for path in self._worlds.keys() - live]
        finished = [hour for hour in hours if _main_file(hour) not in live]
        for outcome in self._finished.import_changed(finished, at_once=is_last):
            self._may_plan |= outcome.retryable
            if outcome.status != "unchanged" and outcome.error not in self._said:
                self._said.update(filter(None, [outcome.error]))
                self._report(outcome)
            self._append()
        for world in ended:
            world.release()
        for path in sorted(live):
            with self._dropping_on_error(path):
                self._follow(path, [hour for hour in hours if _main_file(hour) == path])

    def _planned_hours(self) -> list[PlannedHour]:
        if self._folder.fault:
            raise InputError(f"Waiting for the run: {self._folder.fault}")
        with self._memory.planning():
            plan = make_plan(
                self._folder.inventory,
                adding=self._is_named,
                name_run=lambda _: self.run_name,
                since_deletion=self._since_deletion,
            )
        rearrange(plan)
        # A transcript that was only just made is empty, which is no fault yet.
        growing = [
            path
            for path in self._folder.versions.keys() - self._folder.recordings
            if not self._folder.is_quiet(path)
        ]
        for note in (*plan.errors, *plan.notes):
            if not any(note.startswith(f"{path}:") for path in growing):
                self._say(note)
        return [replace(hour, owner=self._owner) for hour in plan.hours]

    def _growing(self, hours: Sequence[PlannedHour]) -> set[Path]:
        """The main files that changed a moment ago, unless an agent has gone on to a later hour."""
        # In a run with recordings, a session without one is waiting for its world, or outliving it.
        if candidates := self._folder.recordings:
            hours = [hour for hour in hours if hour.recording]
        elif not self._folder.awaits_a_recording:
            candidates = {path for hour in hours if (path := _main_file(hour))}
        latest = {hour.agent: hour.number for hour in sorted(hours, key=lambda h: h.number)}
        past = {_main_file(hour) for hour in hours if hour.number < latest[hour.agent]}
        return {path for path in candidates - past if not self._folder.is_quiet(path)}

    def _follow(self, path: Path, hours: Sequence[PlannedHour]) -> None:
        digests = hours[0].tokens if hours else frozenset()
        masker = tokens.mask_new_tokens(self.run_name, digests)
        if path not in self._worlds:
            is_recording = path in self._folder.recordings
            recording = LiveRecording(path, masker) if is_recording else None
            self._worlds[path] = LiveWorld(recording, masker)
        # Until someone acts or brings files, the plan can only guess whose hour it is.
        known = [h for h in hours if (h.player or files_of(h)) and not self._was_deleted(h)]
        for hour in known:
            self._finished.forget(hour.label)
        for hour in self._worlds[path].follow(known):
            self._say(f"Following {hour.label}")

    def _was_deleted(self, hour: PlannedHour) -> bool:
        try:
            check_not_deleted(hour.label, self._since_deletion)
        except InputError as error:
            self._say(str(error))
            return True
        return False

    @contextmanager
    def _dropping_on_error(self, path: Path) -> Iterator[None]:
        """The next plan takes the world up again, from its files and what is stored."""
        try:
            yield
        except (InputError, HourChangedError, tokens.ExposedTokenError) as error:
            if isinstance(error, InputError):
                self._say(str(error))
            self._worlds.pop(path, None)
            self._may_plan = True

    def _say(self, note: str) -> None:
        if note not in self._said:
            self._said.add(note)
            self._notify(note)


def _main_file(hour: PlannedHour) -> Path | None:
    """The file whose growth keeps the hour live: its recording, or else its last session."""
    if hour.recording or hour.stored_recording or not hour.transcripts:
        return hour.recording
    return hour.transcripts[-1].path
