"""A recording that is being written, and the hours of the agents in it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from replayer.analysis.activity import movement
from replayer.analysis.events import DetectedEvents, detect_events
from replayer.formats.masking import Masker
from replayer.formats.recording.model import Log
from replayer.importing import tokens
from replayer.importing.planning import PlannedHour
from replayer.library.models import Hour, Recording, new_key
from replayer.library.packed_json import pack, unpack
from replayer.library.queries import world
from replayer.live.folder import files_of, sources_of
from replayer.live.hour import LIVE_FOR, LiveHour
from replayer.live.recording import LiveRecording


class LiveWorld:
    """After any error its memory may be ahead of the database, so it is thrown away."""

    def __init__(self, recording: LiveRecording | None, masker: Masker) -> None:
        """Without a recording, it follows just the transcript and files of an hour."""
        self.recording = recording
        self.hours: dict[str, LiveHour] = {}  # By label.
        self._masker = masker
        self._stored: Recording | None = None
        self._rounds = self._derive_in_turn()
        if recording:
            recording.read()

    @property
    def files(self) -> set[Path]:
        own = {self.recording.path} if self.recording else set()
        return own.union(*(files_of(hour.planned) for hour in self.hours.values()))

    @property
    def attendance(self) -> tuple[int, int]:
        """How many players have been in the world, and how many have acted."""
        return (
            (len(self.recording.players), len(self.recording.actors)) if self.recording else (0, 0)
        )

    def follow(self, planned: Sequence[PlannedHour]) -> list[PlannedHour]:
        """Follows just these hours from now on. Returns those that it did not follow before."""
        before, recording = self.hours, self.recording
        self.hours = {
            each.label: before[each.label]
            for each in planned
            if each.label in before and sources_of(before[each.label].planned) == sources_of(each)
        }
        new = [LiveHour(p, recording, self._masker) for p in planned if p.label not in self.hours]
        if new and (recording is None or recording.end >= 0):
            self._open(new)
            self.hours |= {hour.planned.label: hour for hour in new}
        return [hour.planned for label, hour in self.hours.items() if label not in before]

    def append(self) -> bool:
        """Stores the new rows and lines in one transaction. Says whether the hour has gone on.

        An agent outlives its world, so its lines show that only where there is no recording.
        """
        has_rows = self.recording is not None and self.recording.read()
        has_lines = {hour: hour.transcript.read() for hour in self.hours.values()}
        renew_by = timezone.now() + LIVE_FOR * 0.75
        growing = [hour for hour in has_lines if has_rows or has_lines[hour]]
        lapsing = [h for h in has_lines if (h.stored.live_until or renew_by) <= renew_by]
        if growing or lapsing:
            with transaction.atomic():
                for hour in has_lines:
                    if hour in growing:
                        hour.append(has_lines=has_lines[hour])
                    else:
                        hour.claim()
                if self.recording and self._stored:
                    self.recording.save(self._stored)
        return has_rows if self.recording else bool(growing)

    def derive_next(self) -> bool:
        """Does the next part of the slow work, and says whether that completed a round."""
        return next(self._rounds)

    def release(self) -> None:
        """Ends the hours' being live now, without waiting for that to lapse."""
        pks, now = [hour.stored.pk for hour in self.hours.values()], timezone.now()
        Hour.objects.filter(pk__in=pks, live_until__gt=now).update(live_until=now)

    def _open(self, new: Sequence[LiveHour]) -> None:
        files = {}
        for hour in new:
            hour.transcript.read()
            files[hour] = hour.changed_files()
        with transaction.atomic():
            for hour in new:
                hour.open()
            for hour in self.hours.values():
                hour.claim()
            run = new[0].stored.agent.run
            if self.recording:
                self._stored = self._stored or self.recording.create(run)
                _move_to(self._stored, [hour.stored for hour in new])
            detected = self._detect_events()
            for hour in new:
                hour.derive(detected, files[hour])
            run.refresh_from_db()
            tokens.confirm_masked(run, new[0].planned.tokens, self._masker)

    def _derive_in_turn(self) -> Iterator[bool]:
        """The slow work, in parts, so that new rows are stored between them."""
        while True:
            detected = self._detect_events()
            for label in list(self.hours):
                yield False
                if label in self.hours:
                    self.hours[label].derive_again(detected)
            yield True

    def _detect_events(self) -> DetectedEvents | None:
        """Also stores when things moved."""
        if self.recording is None or (stored := self._stored) is None:
            return None
        self.recording.has_unsaved_log = True  # Its checkpoints' times are not saved one by one.
        tracks = world.tracks(stored)
        stored.packed_movement = pack(movement(tracks))
        Recording.objects.filter(pk=stored.pk).update(packed_movement=stored.packed_movement)
        return detect_events(tracks, unpack(pack(self.recording.log), Log))


def _move_to(recording: Recording, hours: Sequence[Hour]) -> None:
    """Also moves agents who are not followed, so that all stay in one world."""
    replaced = {hour.recording_id for hour in hours} - {None, recording.pk}
    Hour.objects.filter(recording_id__in=replaced).update(recording=recording, revision=new_key())
    Recording.objects.filter(pk__in=replaced).delete()
    for hour in hours:
        hour.recording = recording
