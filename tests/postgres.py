"""`python -m tests.postgres ARGS` runs pytest on Postgres.

It uses the server at TEST_DATABASE_URL, or else starts one of its own in a scratch folder.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg


@contextmanager
def new_database(copy_of=""):
    """Yields a value for DATABASE_URL, which is blank for SQLite. `copy_of` is another."""
    server = os.environ.get("TEST_DATABASE_URL")
    if not server:
        yield ""
        return
    name = f"replayer_test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        template = urlsplit(copy_of).path[1:] or "DEFAULT"
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def find_pg_ctl():
    # Debian keeps the server's programs off the PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    return str(debian[-1]) if debian else shutil.which("pg_ctl")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class ScratchServer:
    def __enter__(self):
        self._folder, self._port = tempfile.mkdtemp(prefix="replayer-postgres-"), free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self._port}/postgres"
        # Postgres refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self._pg_ctl("init", "-o", "-U postgres -A trust -E UTF8 --no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        if Path(self._folder, "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k '' -c fsync=off"
        self._pg_ctl("start", "-l", "log", "-o", options)

    def stop(self):
        self._pg_ctl("stop", "-m", "immediate")

    def _pg_ctl(self, *args):
        command = [find_pg_ctl(), "-s", "-D", "data", *args]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True)


def main():
    pytest = [sys.executable, "-m", "pytest", *sys.argv[1:]]
    if os.environ.get("TEST_DATABASE_URL"):
        return subprocess.call(pytest)
    if not find_pg_ctl():
        print("SKIPPED the tests on Postgres: it is not installed.")
        return 1 if os.environ.get("CI") else 0
    with ScratchServer() as server:
        return subprocess.call(pytest, env={**os.environ, "TEST_DATABASE_URL": server.url})


if __name__ == "__main__":
    sys.exit(main())
