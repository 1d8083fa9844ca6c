"""A Replayer of a test's own, driven as a user would: through its commands and over HTTP."""

import json
import os
import subprocess
import sys
import urllib.error
import urllib.request
from dataclasses import dataclass
from email.message import Message
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def skip_without(what):
    """CI installs everything, so there a missing program is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes

    def json(self):
        return json.loads(self.body)


class Site:
    def __init__(self, home, database_url="", **env):
        self.home = home
        self.env = {**os.environ, "REPLAYER_HOME": str(home), "DATABASE_URL": database_url}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each command compiles the source again.
        self.env |= {"REPLAYER_BROWSER": "none", **env}  # Drawing each poster takes a second.
        self.port = 0
        self._server = None

    @property
    def url(self):
        return f"http://localhost:{self.port}"

    def command(self, *args, check=True):
        """Runs `replayer ARGS` to its end."""
        done = subprocess.run(
            self._argv(*args), env=self.env, capture_output=True, text=True, timeout=300
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == 0 or not check, done.stderr
        return done

    def spawn(self, *args, **options):
        return subprocess.Popen(self._argv(*args), env=self.env, text=True, **options)

    def start(self, *options):
        """Starts the server, on the same port as before if it has run."""
        self._server = self.spawn("serve", "--port", self.port, *options, stdout=subprocess.PIPE)
        self.port = int(self._server.stdout.readline().rsplit(":", 1)[1])
        return self

    def stop(self):
        if self._server:
            self._server.terminate()
            self._server.communicate(timeout=30)
            self._server = None

    def request(self, path, method="GET", body=None, headers=None):
        address = path if path.startswith("http") else self.url + path
        request = urllib.request.Request(address, body, headers or {}, method=method)
        try:
            response = urllib.request.urlopen(request, timeout=60)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return Reply(response.status, response.headers, response.read())

    def fetch(self, path):
        reply = self.request(path)
        assert reply.status == 200, reply.body
        return reply.body

    def api(self, path):
        """The JSON at a path under /api/v1."""
        return json.loads(self.fetch(f"/api/v1{path}"))

    def _argv(self, *args):
        return [sys.executable, str(ROOT / "manage.py"), *map(str, args)]
