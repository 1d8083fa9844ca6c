"""Runs a script in a headless Chromium, through the DevTools protocol on a pipe."""

import base64
import os
import shlex
import shutil
import signal
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from tempfile import TemporaryDirectory
from typing import Any

import orjson
from django.conf import settings

NOT_FOUND = "No browser was found. Install Chromium or Chrome, or name it in REPLAYER_BROWSER."

_NAMES = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_OPTIONS = (
    *("--headless", "--remote-debugging-pipe", "--no-first-run", "--use-mock-keychain"),
    *("--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage"),
    *("--use-angle=swiftshader", "--enable-unsafe-swiftshader"),
)
_ON_PIPES = "sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"
"""Chromium reads requests from descriptor 3 and answers on 4."""
_LONGEST_RUN_S = 60


class BrowserError(Exception):
    """The browser stopped, or the script failed in it."""


def command() -> list[str] | None:
    """The command that starts Chromium. None if there is none, or none may be used."""
    if os.name != "posix" or settings.REPLAYER_BROWSER == "none":
        return None
    if settings.REPLAYER_BROWSER:
        return shlex.split(settings.REPLAYER_BROWSER)
    found = next(filter(None, map(shutil.which, _NAMES)), None)
    # Chromium refuses to start its sandbox as root.
    return [found, *["--no-sandbox"] * (os.geteuid() == 0)] if found else None


def evaluate(browser: list[str], script: str) -> str:
    """The text that a script resolves to, in a blank page."""
    with _blank_page(browser) as session:
        return str(_result(session, script))


def screenshot(browser: list[str], html: str, selector: str) -> bytes:
    """A PNG of one element of a page, at twice its size."""
    with _blank_page(browser) as session:
        frame = session.ask("Page.getFrameTree")["frameTree"]["frame"]["id"]
        session.ask("Page.setDocumentContent", frameId=frame, html=html)
        element = f"document.querySelector({orjson.dumps(selector).decode()})"
        box = orjson.loads(_result(session, f"JSON.stringify({element}.getBoundingClientRect())"))
        clip = {name: box[name] for name in ("x", "y", "width", "height")} | {"scale": 2}
        shot = session.ask("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
    return base64.b64decode(shot["data"])


@contextmanager
def _blank_page(browser: list[str]) -> Iterator["_Session"]:
    with TemporaryDirectory(prefix="replayer-browser-", ignore_cleanup_errors=True) as profile:
        session = _Session([*_ON_PIPES, *browser, *_OPTIONS, f"--user-data-dir={profile}"])
        try:
            page = session.ask("Target.createTarget", url="about:blank")
            session.id = session.ask("Target.attachToTarget", **page, flatten=True)["sessionId"]
            yield session
        finally:
            session.close()


def _result(session: "_Session", script: str) -> Any:
    answer = session.ask("Runtime.evaluate", expression=script, awaitPromise=True)
    if "exceptionDetails" in answer:
        raise BrowserError(answer["result"].get("description", "the script failed"))
    return answer["result"]["value"]


class _Session:
    """A DevTools session. Messages are JSON, and each ends with a NUL."""

    def __init__(self, browser: list[str]) -> None:
        self.id: str | None = None
        self._numbers, self._unread = count(1), b""
        self._process = subprocess.Popen(
            browser, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._deadline = threading.Timer(_LONGEST_RUN_S, self._kill)
        self._deadline.daemon = True
        self._deadline.start()

    def ask(self, method: str, **params: Any) -> dict[str, Any]:
        assert self._process.stdin
        request = {"id": next(self._numbers), "method": method, "params": params}
        to_page = {"sessionId": self.id} if self.id else {}
        self._process.stdin.write(orjson.dumps(request | to_page) + b"\0")
        self._process.stdin.flush()
        while (answer := self._next_message()).get("id") != request["id"]:
            pass
        if "error" in answer:
            raise BrowserError(answer["error"]["message"])
        return dict(answer["result"])

    def close(self) -> None:
        self._deadline.cancel()
        self._kill()
        self._process.communicate()

    def _next_message(self) -> Any:
        assert self._process.stdout
        while b"\0" not in self._unread:
            if not (data := os.read(self._process.stdout.fileno(), 2**20)):
                raise BrowserError("it stopped, or took too long")
            self._unread += data
        message, _, self._unread = self._unread.partition(b"\0")
        return orjson.loads(message)

    def _kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
