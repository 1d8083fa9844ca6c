"""The inputs, databases and sites that a benchmark uses. They are cleaned up when it ends."""

import hashlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import orjson
import psutil

from benchmarks.inputs import IMPORTED_RUNS, Inputs, kept
from tests import support
from tests.postgres import find_pg_ctl, free_port

DATABASES = ["postgres", "sqlite"]

# A child's peak includes its parent's at the fork, so the command gets a small parent of its own.
_PEAK_OF = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # The peak of its largest process.


class Site(support.Site):  # type: ignore[misc]
    def cost(self, *arguments: object) -> Cost:
        """The cost of `replayer ARGUMENTS`, start-up included."""
        started = time.perf_counter()
        peak = self.python("-c", _PEAK_OF, *self._argv(*arguments))
        unit = 1 if sys.platform == "darwin" else 1024
        return Cost(time.perf_counter() - started, peak * unit / 1e6)

    def python(self, *arguments: str) -> Any:
        """The JSON that Python prints, when run with this site's settings."""
        env = {**self.env, "DJANGO_SETTINGS_MODULE": "replayer.settings"}
        return orjson.loads(subprocess.check_output([sys.executable, *arguments], env=env))

    def only_hour(self) -> str:
        """The path of a replay page."""
        [run] = self.api("/runs")["items"]
        [hour] = self.api(f"/runs/{run['name']}/hours")["items"]
        return str(hour["url"])

    def megabytes(self) -> float:
        """The server's memory use now."""
        assert self._server
        return float(psutil.Process(self._server.pid).memory_info().rss / 1e6)


@dataclass(frozen=True)
class Bench:
    inputs: Inputs
    databases: Sequence[str]
    stack: ExitStack

    def scratch(self) -> Path:
        folder = Path(self.stack.enter_context(TemporaryDirectory(prefix="replayer-bench-")))
        folder.chmod(0o755)
        return folder

    def site(self, database: str, *sources: Path) -> Site:
        """A new library that holds these sources."""
        site = self.stack.enter_context(self._opened(self.scratch(), database))
        site.cost(*(["import", *sources] if sources else ["migrate"]))
        return site

    def library(self, database: str) -> Site:
        """840 hours in four runs. It is kept, so a row must take away whatever it adds."""
        return self.stack.enter_context(self._opened(self._library_folder(database), database))

    def large_library(self, database: str) -> Site:
        """8,400 hours in 300 runs: those of `library`, and copies. It is kept too.

        Open it before `library`, whose files it copies.
        """

        def fill(folder: Path) -> None:
            # Unlike Python's own copy, this keeps the owner of Postgres's files.
            subprocess.run(["cp", "-a", small, folder], check=True)
            with self._opened(folder, database) as site:
                assert site.python("-m", "benchmarks.copies", "to_8400_hours") == 8400

        small = self._library_folder(database)
        folder = kept(small.with_name(f"{small.name}-large"), fill)
        return self.stack.enter_context(self._opened(folder, database))

    def _library_folder(self, database: str) -> Path:
        """Made once for each version of the tables. Postgres gets the rows that SQLite has."""

        def fill(folder: Path) -> None:
            with self._opened(folder, database) as site:
                if database == "sqlite":
                    site.cost("import", *(self.inputs.library / run for run in IMPORTED_RUNS))
                    task = ["to_840_hours"]
                else:
                    site.cost("migrate")
                    imported = self._library_folder("sqlite") / "home/library.sqlite3"
                    task = ["from_sqlite", str(imported)]
                assert site.python("-m", "benchmarks.copies", *task) == 840

        migrations = sorted(support.ROOT.glob("replayer/*/migrations/0*.py"))
        tables = hashlib.sha256(b"".join(path.read_bytes() for path in migrations)).hexdigest()
        return kept(self.inputs.folder / f"{database}-{tables[:8]}", fill)

    @contextmanager
    def _opened(self, folder: Path, database: str) -> Iterator[Site]:
        with ExitStack() as stack:
            url = stack.enter_context(_postgres(folder)) if database == "postgres" else ""
            # An installed package has its bytecode compiled.
            bytecode = str(self.inputs.folder.parent / "bytecode")
            site = Site(
                folder / "home", url, PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=bytecode
            )
            # Otherwise a worker would start making them in the middle of some other row.
            site.env["REPLAYER_TABLES_AHEAD"] = "false"
            stack.callback(site.stop)
            yield site


@contextmanager
def _postgres(parent: Path) -> Iterator[str]:
    """A server with Postgres's default settings, so every commit reaches the disk."""
    folder, port = parent / "postgres", free_port()
    user = "nobody" if os.geteuid() == 0 else None  # Postgres refuses to run as root.

    def pg_ctl(*arguments: str) -> None:
        command = [find_pg_ctl() or "pg_ctl", "-s", "-D", "data", *arguments]
        subprocess.run(command, cwd=folder, user=user, check=True)

    if not folder.exists():
        folder.mkdir(parents=True)
        if user:
            shutil.chown(folder, user)
        pg_ctl("init", "-o", "-U postgres -A trust -E UTF8 --no-sync")
    pg_ctl("start", "-l", "log", "-o", f"-p {port} -h 127.0.0.1 -k ''")
    try:
        yield f"postgres://postgres@127.0.0.1:{port}/postgres"
    finally:
        pg_ctl("stop", "-m", "fast")
