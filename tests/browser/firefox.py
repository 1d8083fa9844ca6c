"""A stock Firefox, driven over WebDriver BiDi. Playwright needs a build of its own."""

import base64
import io
import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from urllib.parse import urlsplit

from PIL import Image
from websockets.sync.client import connect

from tests.browser.hosting import static_host
from tests.support import skip_without

_NAMES = "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"
_PATIENCE_SECONDS = 90
# With no display, Firefox on Linux has WebGL only through Mesa's EGL.
_WEBGL = {"MOZ_WEBGL_FORCE_EGL": "1", "EGL_PLATFORM": "surfaceless", "LIBGL_ALWAYS_SOFTWARE": "1"}


@contextmanager
def start_firefox(folder):
    names = os.environ.get("FIREFOX", ""), *_NAMES
    path = next(filter(None, map(shutil.which, names)), None) or skip_without("Firefox")
    command = [path, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"]
    log = folder / "log"
    # Whatever Firefox would ask of the internet goes to this server, which is no proxy and refuses.
    with static_host(folder / "nothing") as proxy, log.open("w") as output:
        _write_preferences(folder, urlsplit(proxy.url))
        env = {**os.environ, **_WEBGL, "HOME": str(folder)}
        with subprocess.Popen(command, stdout=output, stderr=output, env=env) as process:
            try:
                address = eventually(lambda: re.search(r"(ws://\S+)\n", log.read_text()))[1]
                with connect(
                    f"{address}/session", proxy=None, max_size=None, ping_interval=None
                ) as socket:
                    yield Firefox(socket)
            finally:
                process.terminate()


def _write_preferences(profile, proxy):
    preferences = {
        "network.proxy.type": 1,
        "network.proxy.http": proxy.hostname,
        "network.proxy.http_port": proxy.port,
        "network.proxy.ssl": proxy.hostname,
        "network.proxy.ssl_port": proxy.port,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.dns.disabled": True,
        "webgl.force-enabled": True,  # Even with no GPU.
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))


def eventually(attempt):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (found := attempt()):
        assert time.monotonic() < deadline, "Firefox did not get there in time."
        time.sleep(0.1)
    return found


class Firefox:
    def __init__(self, socket):
        self.errors = []  # Uncaught ones, from any page.
        self._socket, self._ids = socket, count()
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self._tab = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(_PATIENCE_SECONDS))).get("id") != id:
            if message["params"]["type"] == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        """The page, or if it has one, its frame."""
        self.call("browsingContext.navigate", context=self._tab, url=url, wait="complete")
        (page,) = self.call("browsingContext.getTree", root=self._tab)["contexts"]
        return Document(self, (page["children"] or [page])[0]["context"])

    def screenshot(self):
        png = self.call("browsingContext.captureScreenshot", context=self._tab)["data"]
        return Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")


class Document:
    def __init__(self, firefox, context):
        self._firefox, self._context = firefox, context

    def evaluate(self, expression):
        """The value of JavaScript, by way of JSON."""
        answer = self._firefox.call(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({expression})) ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def wait_for(self, condition):
        eventually(lambda: self.evaluate(f"Boolean({condition})"))

    def click(self, selector):
        element = f"document.querySelector({json.dumps(selector)})"
        self.wait_for(element)
        self.evaluate(f"{element}.click()")
