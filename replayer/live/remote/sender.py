"""The sending side of a feed. It uses no database."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any

import httpx2
import msgspec

from replayer.formats.errors import FormatError
from replayer.importing.files import InputError
from replayer.live.budget import Budget
from replayer.live.follower import POLL_SECONDS
from replayer.live.remote.batch import Batch, BatchReceipt, FeedState
from replayer.live.remote.changes import Changes
from replayer.uploads import UploadError
from replayer.uploads.client import SERVER_AWAY, answer_of

_RETRY_SECONDS = 1
_LONGEST_SILENCE_SECONDS = 10


class ServerAwayError(Exception):
    pass


class Sender:
    def __init__(
        self,
        folder: Path,
        name: str,
        http: httpx2.Client,
        notify: Callable[[str], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._folder, self._name, self._http = folder, name, http
        self._notify, self._clock = notify, clock
        self._listings = Budget(clock, share=0.01, pause=0.5)
        self._id = ""
        self._changes: Changes | None = None
        self._sent_at = -float("inf")
        self._errors: set[str] = set()

    def run(self, stop: Event) -> None:
        """Sends until `stop` is set. It waits for a lost server for as long as that takes."""
        is_waiting, due = False, 0.0
        while not stop.wait(_RETRY_SECONDS if is_waiting else due - time.monotonic()):
            due = time.monotonic() + POLL_SECONDS
            try:
                self.step()
                is_waiting = False
            except ServerAwayError as error:
                # A server that has never answered is more likely a mistyped address.
                if not self._id:
                    raise UploadError(f"Cannot reach {self._http.base_url}: {error}") from error
                if not is_waiting:
                    self._notify("Waiting for the server…")
                is_waiting = True

    def step(self) -> None:
        """Sends what is new. After any failure, the next step asks what the server has."""
        changes, self._changes = self._changes, None
        if changes is None or self._listings.is_due:
            changes = changes or self._open()
            # A file may go while the folder is listed.
            with self._listings.spending(), suppress(InputError, FormatError):
                changes.list_files()
        if all(map(self._send, changes.batches())):
            self._changes = changes

    def _open(self) -> Changes:
        if self._id:
            self._post(f"/{self._id}", content=msgspec.msgpack.encode(Batch()))  # Has it ended?
        state: FeedState = self._post("", json={"name": self._name})
        if not self._id:
            self._notify(f"Once it has begun, open {self._http.base_url}{state['url']}")
        self._id = state["id"]
        return Changes(self._folder, state)

    def _send(self, batch: Batch) -> bool:
        is_empty = not (batch.parts or batch.removed or batch.recordings)
        if is_empty and self._clock() - self._sent_at < _LONGEST_SILENCE_SECONDS:
            return True
        receipt: BatchReceipt = self._post(f"/{self._id}", content=msgspec.msgpack.encode(batch))
        if batch.is_up_to_date:
            self._sent_at = self._clock()
        for error in receipt["errors"]:
            if error not in self._errors:
                self._errors.add(error)
                self._notify(error)
        return receipt["accepted"]

    def _post(self, path: str, **content: Any) -> Any:
        try:
            response = self._http.post(f"/api/v1/feeds{path}", **content)
        except httpx2.TransportError as error:
            raise ServerAwayError(str(error) or type(error).__name__) from error
        if response.status_code in SERVER_AWAY:
            raise ServerAwayError(response.reason_phrase)
        return answer_of(response)
