"""One agent's hour while it is followed."""

from collections.abc import Hashable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from replayer.analysis.events import DetectedEvents
from replayer.formats.masking import Masker
from replayer.formats.secrets import MASKING_VERSION
from replayer.importing import parts
from replayer.importing.deletion_log import check_not_deleted
from replayer.importing.derived_data import derive_hour, save_with_files
from replayer.importing.files import InputError
from replayer.importing.one_hour import lock_hour
from replayer.importing.planning import PlannedHour
from replayer.library.models import Hour, new_key
from replayer.live.folder import version_of
from replayer.live.masker import LiveMasker
from replayer.live.recording import LiveRecording
from replayer.live.transcript import LiveTranscript

LIVE_FOR = timedelta(seconds=20)
"""How long an hour counts as live after its watcher last said so."""


class HourChangedError(Exception):
    """Something else has changed the stored hour, so its watcher must start again."""


class LiveHour:
    stored: Hour

    def __init__(
        self, planned: PlannedHour, recording: LiveRecording | None, masker: Masker
    ) -> None:
        self.planned, self._recording, self._masker = planned, recording, masker
        self.transcript = LiveTranscript(planned.transcripts, masker)
        self._files_version: Hashable = None

    @property
    def _players(self) -> set[str]:
        return self._recording.players if self._recording else set()

    def open(self) -> None:
        """Finds or creates the stored hour, and locks it. The caller gives it its recording."""
        planned, recording, players = self.planned, self._recording, self._players
        hour, _ = lock_hour(planned)
        check_not_deleted(planned.label, planned.since_deletion or 0)
        if hour.recording and recording is None:
            raise HourChangedError
        if (
            hour.recording
            and recording
            and hour.recording.log.created_at != recording.log.created_at
        ):
            raise InputError(
                f"{planned.recording}: {hour} already has a different recording. "
                "Watch this one under another name, or delete that run first."
            )
        self.transcript.continue_from(hour, players, joins=planned.joins)
        self.transcript.save(hour, players)
        hour.masking_version, hour.player = MASKING_VERSION, planned.player or hour.player
        hour.grew_at = timezone.now()
        self.stored = hour

    def claim(self, **changes: object) -> None:
        """Locks the hour, keeps it live and makes these changes, unless someone else changed it."""
        hour = self.stored
        changes["live_until"] = timezone.now() + LIVE_FOR
        same = Hour.objects.filter(
            pk=hour.pk, revision=hour.revision, masking_version=MASKING_VERSION
        )
        if not same.update(**changes):
            raise HourChangedError
        for name, value in changes.items():
            setattr(hour, name, value)

    def append(self, *, has_lines: bool) -> None:
        """Notes that the hour grew, and stores any new lines. Call it in a transaction."""
        hour, recording = self.stored, self._recording
        self.claim(
            revision=new_key(),
            grew_at=timezone.now(),
            duration=max(hour.duration, recording.end if recording else 0),
            overview_edition=hour.overview_edition + bool(recording and recording.has_unsaved_log),
        )
        if has_lines:
            self.transcript.save(hour, self._players)
            entries = self.transcript.current.entries if self.transcript.current else []
            latest = hour.clock.moment(entries[-1].at) if entries else 0
            self.claim(transcript=hour.transcript, duration=max(hour.duration, latest))

    def changed_files(self) -> parts.WorkspacePart | None:
        """The workspace, if it has changed. Its history is preferred, since that is never torn."""
        history = self.planned.history
        if (source := history.path if history else self.planned.workspace) is None:
            return None
        if (version := version_of(source)) == self._files_version:
            return None
        self._files_version = version
        masker = LiveMasker(self._masker, self._players)
        return parts.workspace_part(None if history else source, history, masker)

    def derive(self, detected: DetectedEvents | None, files: parts.WorkspacePart | None) -> None:
        """Works out events, figures, files and the search index. The hour must be locked."""
        hour = self.stored
        hour.overview_edition += 1
        derive_hour(hour, self.transcript.current, detected)
        hour.live_until = timezone.now() + LIVE_FOR
        save_with_files(hour, self.transcript.current, files)

    def derive_again(self, detected: DetectedEvents | None) -> None:
        files = self.changed_files()
        with transaction.atomic():
            self.claim()
            self.derive(detected, files)
