"""The sending side of an upload, for `replayer upload`. It uses no database."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from typing import Any

import httpx2
import orjson
from django.conf import settings

from replayer.formats.errors import FormatError
from replayer.importing.files import errors_name_file
from replayer.uploads import UploadError
from replayer.uploads.local_files import LocalFiles
from replayer.uploads.progress import MissingFile, Progress

_TIMEOUT = httpx2.Timeout(120, connect=10)
_FILES_AT_ONCE = 4
_POLL_SECONDS = 0.3
_RETRY_SECONDS = 1
_PATIENCE_SECONDS = 600
SERVER_AWAY = 502, 503, 504  # What a proxy answers during a restart.


def connect(site: str, token: str | None) -> httpx2.Client:
    token = token or os.environ.get("REPLAYER_TOKEN", "")
    if not (token.isascii() and token.strip().isprintable()):
        raise UploadError("That is not a token. Copy yours from the server's account page.")
    headers = {"Authorization": f"Bearer {token.strip()}"} if token.strip() else {}
    return httpx2.Client(base_url=site, headers=headers, timeout=_TIMEOUT)


class Client:
    def __init__(self, http: httpx2.Client, on_waiting: Callable[[], None]) -> None:
        """`http` is based at the server. `on_waiting` is told when the connection drops."""
        self._http, self._on_waiting = http, on_waiting
        self._answered_at: float | None = None
        self._waiting = False
        self._abandoned = Event()

    def offer(self, files: LocalFiles, **destination: str) -> Progress:
        body = orjson.dumps({"files": files.offered, "keep_destination": False, **destination})
        if len(body) > (limit := settings.DATA_UPLOAD_MAX_MEMORY_SIZE):
            raise UploadError(
                f"The list of these {len(files.offered):,} files is larger than {limit >> 20} MiB, "
                "the limit. Upload a few folders at a time."
            )
        headers = {"Content-Type": "application/json"}
        upload: Progress = self._ask("POST", "", content=body, headers=headers)
        return upload

    def send(
        self, upload: Progress, files: LocalFiles, on_progress: Callable[[int, int], None]
    ) -> Progress:
        """Sends all that the server asks for. `on_progress` gets the bytes sent and to send."""
        with ThreadPoolExecutor(_FILES_AT_ONCE) as pool:
            try:
                while upload["stage"] == "receiving":
                    self._send_missing(upload, files, pool, on_progress)
                    upload = self._ask("POST", f"/{upload['id']}/start")
            except BaseException:
                self._abandoned.set()  # Or leaving the pool would wait for whole files.
                raise
        return upload

    def watch(self, upload: Progress) -> Iterator[Progress]:
        yield upload
        while upload["stage"] in ("examining", "importing"):
            time.sleep(_POLL_SECONDS)
            yield (upload := self._ask("GET", f"/{upload['id']}"))

    def _send_missing(
        self,
        upload: Progress,
        files: LocalFiles,
        pool: ThreadPoolExecutor,
        on_progress: Callable[[int, int], None],
    ) -> None:
        sent = [upload["received"]]

        def send_file(missing: MissingFile) -> None:
            number, part_size = missing["number"], upload["part_size"]
            size, address = files.offered[number]["size"], f"/{upload['id']}/files/{number}"
            for offset in range(missing["offset"], size, part_size):
                if self._abandoned.is_set():
                    return
                part = _read(files.paths[number], offset, min(part_size, size - offset))
                self._ask("PUT", address, params={"offset": offset}, content=part)
                sent.append(len(part))
                on_progress(sum(sent), upload["size"])

        list(pool.map(send_file, upload["missing"]))

    def _ask(self, method: str, path: str, **content: Any) -> Any:
        """Sends a request, and repeats it if it is lost. Every request is safe to repeat."""
        while True:
            try:
                response = self._http.request(method, f"/api/v1/uploads{path}", **content)
            except httpx2.TransportError as error:
                self._wait_for_server(str(error) or type(error).__name__)
                continue
            if response.status_code not in SERVER_AWAY:
                self._answered_at, self._waiting = time.monotonic(), False
                return answer_of(response)
            self._wait_for_server(response.reason_phrase)

    def _wait_for_server(self, cause: str) -> None:
        # A server that has never answered is more likely a mistyped address.
        patient = self._answered_at and time.monotonic() - self._answered_at < _PATIENCE_SECONDS
        if not patient or self._abandoned.is_set():
            raise UploadError(f"Cannot reach {self._http.base_url}: {cause}")
        if not self._waiting:
            self._waiting = True
            self._on_waiting()
        time.sleep(_RETRY_SECONDS)


def _read(path: Path, offset: int, length: int) -> bytes:
    with errors_name_file(path), path.open("rb") as file:
        file.seek(offset)
        part = file.read(length)
        if len(part) < length:
            raise FormatError("it changed while it was being sent")
        return part


def answer_of(response: httpx2.Response) -> Any:
    kind = response.headers.get("Content-Type", "").partition(";")[0]
    if kind == "application/json":
        if response.is_success:
            return response.json()
        raise UploadError(response.json().get("detail"))
    if kind == "text/plain":
        raise UploadError(response.text.strip())
    status = f"{response.status_code} {response.reason_phrase}"
    raise UploadError(f"{response.url} answered {status}, and not as Replayer does.")
