"""Writes a finished home run again, as the engine would while it plays: a row or a line at a time.

The source is one hour in the layout of the engine's Python API. Each written hour repeats it, with
a new recording, new sessions and later times.
"""

import heapq
import math
import re
import shutil
import sqlite3
import threading
import time
import uuid
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

import orjson
from django.conf import settings

Write = tuple[float, Callable[[], object]]
"""A second of the hour, and what to write then."""

SECONDS_BETWEEN_HOURS = 2

_TABLES = "checkpoints", "deltas", "inputs", "chat_messages"
_MANIFEST = ".clawblox/manifest.json"
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class RunWriter:
    """`play` writes in real time. `write_until` writes up to a second of the run at once."""

    def __init__(
        self,
        target: Path,
        hours: int = 2,
        source: Path | None = None,
        started: datetime | None = None,
    ) -> None:
        self.target, self.hours = target, hours
        self.source = source or settings.ASSETS / "fixtures/demo/demo-home"
        # Chat is dated to the second, so times can move only by whole seconds.
        self.started = (started or datetime.now(UTC)).replace(microsecond=0)
        (self._recording,) = (self.source / "recordings").glob("*.clawrec")
        with closing(self._open_source()) as recording:
            self._meta = dict(recording.execute("SELECT key, value FROM meta"))
        self._manifest = orjson.loads((self.source / _MANIFEST).read_bytes())
        self._origin = datetime.fromisoformat(self._meta["created_at"])
        self.hour_seconds = int(self._meta["duration_ms"]) / 1000
        self.duration = self.start_of(hours) + self.hour_seconds
        self._steps = self._write_run()
        self._next = next(self._steps)

    def start_of(self, hour: int) -> int:
        """The second of the run at which an hour begins. The first hour is 1."""
        return (hour - 1) * (math.ceil(self.hour_seconds) + SECONDS_BETWEEN_HOURS)

    def write_until(self, second: float) -> None:
        """An hour's recording is stopped cleanly once `second` reaches its end."""
        while self._next <= second and self._next < math.inf:
            self._next = next(self._steps, math.inf)

    def play(self, stop: threading.Event, began: float | None = None) -> None:
        """Writes until the run ends or `stop` is set. `began` is an epoch time for its start."""
        zero = time.monotonic() - (time.time() - (began or self.started.timestamp()))
        while self._next < math.inf and not stop.wait(zero + self._next - time.monotonic()):
            self.write_until(time.monotonic() - zero)

    def close(self) -> None:
        self._steps.close()
        self._next = math.inf

    def _open_source(self) -> sqlite3.Connection:
        uri = f"{self._recording.resolve().as_uri()}?immutable=1"
        return sqlite3.connect(uri, uri=True, check_same_thread=False)

    def _write_run(self) -> Generator[float, None, None]:
        """Yields the second at which the next write is due, and makes it when it is resumed."""
        recordings = []
        for hour in range(1, self.hours + 1):
            yield (start := self.start_of(hour))
            began = self.started + timedelta(seconds=start)
            name = f"recordings/{began:%Y%m%d_%H%M%S}.clawrec"
            recordings.append({"path": name, "format": "clawrec"})
            self._write_manifest(recordings)
            with (
                closing(self._open_source()) as source,
                closing(self._create_recording(source, self.target / name, began)) as recording,
            ):
                writes = [self._rows(source, recording, table, began) for table in _TABLES]
                for agent in self._manifest["agents"]:
                    writes += [self._lines(path, began) for path in agent["transcripts"]]
                    if "workspace_recording" in agent:
                        writes.append(self._workspace_changes(agent["dir"], began))
                for second, write in heapq.merge(*writes, key=lambda each: each[0]):
                    yield start + min(second, self.hour_seconds)
                    write()
                yield start + self.hour_seconds
                _stop_recording(recording)

    def _write_manifest(self, recordings: list[dict[str, str]]) -> None:
        # The engine lists a transcript only once it has copied it, after the run.
        agents = [
            {key: value for key, value in agent.items() if key != "transcripts"}
            for agent in self._manifest["agents"]
        ]
        manifest = {"schema_version": 1, "recordings": recordings, "agents": agents}
        _with_folder(self.target / _MANIFEST).write_bytes(orjson.dumps(manifest))

    def _create_recording(
        self, source: sqlite3.Connection, path: Path, began: datetime
    ) -> sqlite3.Connection:
        # With no isolation level, each row is its own commit.
        recording = sqlite3.connect(
            _with_folder(path), isolation_level=None, check_same_thread=False
        )
        recording.execute("PRAGMA journal_mode = WAL")
        recording.execute("PRAGMA synchronous = NORMAL")
        for (statement,) in source.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL"):
            recording.execute(statement)
        meta = self._meta | {"created_at": began.isoformat()}
        recording.executemany("INSERT INTO meta VALUES (?, ?)", meta.items())
        _write_totals(recording, 0, 0)
        return recording

    def _rows(
        self, source: sqlite3.Connection, recording: sqlite3.Connection, table: str, began: datetime
    ) -> Iterator[Write]:
        rows = source.execute(f"SELECT * FROM {table} ORDER BY rowid")
        columns = [column[0] for column in rows.description]
        insert = f"INSERT INTO {table} VALUES ({', '.join(f':{name}' for name in columns)})"
        for values in rows:
            row = dict(zip(columns, values, strict=True))
            if row.get("created_at"):
                row["created_at"] = self._moved(row["created_at"], began, "seconds")
            second = row["time_ms"] / 1000
            yield second, partial(recording.execute, insert, row)
            if table == "checkpoints":
                yield second, partial(_write_totals, recording, row["tick"], row["time_ms"])

    def _lines(self, path: str, began: datetime) -> Iterator[Write]:
        """A transcript's lines, with new ids for all but the players, so that it is a new one."""
        players = {agent.get("world_agent_id") for agent in self._manifest["agents"]}

        def new_id(found: re.Match[str]) -> str:
            old = found[0]
            return old if old in players else str(uuid.uuid5(uuid.UUID(old), began.isoformat()))

        target, second = self.target / _UUID.sub(new_id, path), 0.0
        for line in (self.source / path).read_bytes().splitlines():
            row = orjson.loads(_UUID.sub(new_id, line.decode()))
            if "timestamp" in row:
                second = (datetime.fromisoformat(row["timestamp"]) - self._origin).total_seconds()
            for part in row, row.get("payload", {}):
                if "timestamp" in part:
                    part["timestamp"] = self._moved(part["timestamp"], began)
            yield second, partial(_append, target, row)

    def _workspace_changes(self, folder: str, began: datetime) -> Iterator[Write]:
        for line in (self.source / folder / "workspace.events.jsonl").read_bytes().splitlines():
            event = orjson.loads(line)
            second = event["wall_time"] - self._origin.timestamp()
            event["wall_time"] = round(began.timestamp() + second, 3)
            event["time"] = self._moved(event["time"], began)
            yield second, partial(self._change_workspace, folder, event)

    def _change_workspace(self, folder: str, event: dict[str, Any]) -> None:
        source, target = self.source / folder, self.target / folder
        if event.get("initial") and (target / "workspace").exists():
            shutil.rmtree(target / "workspace")
        for change in event["changes"]:
            file = target / "workspace" / change["path"]
            if change["op"] == "delete":
                file.unlink()
                continue
            digest = change["sha256"]
            blob = Path("workspace-blobs", digest[:2], digest[2:4], digest)
            shutil.copyfile(source / blob, _with_folder(file))
            if not (target / blob).exists():
                shutil.copyfile(source / blob, _with_folder(target / blob))
        _append(target / "workspace.events.jsonl", event)

    def _moved(self, stamp: str, began: datetime, precision: str = "milliseconds") -> str:
        moved = began + (datetime.fromisoformat(stamp) - self._origin)
        return moved.isoformat(timespec=precision).replace("+00:00", "Z")


def _write_totals(recording: sqlite3.Connection, tick: int, ms: int) -> None:
    totals = ("total_ticks", tick), ("duration_ms", ms)
    recording.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", totals)


def _stop_recording(recording: sqlite3.Connection) -> None:
    last = "SELECT tick, time_ms FROM checkpoints UNION ALL SELECT tick, time_ms FROM deltas"
    _write_totals(
        recording, *recording.execute(f"SELECT max(tick), max(time_ms) FROM ({last})").fetchone()
    )
    recording.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    try:
        recording.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        # A reader that has the file open keeps it in WAL mode, with nothing left in the WAL.
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise


def _append(path: Path, row: dict[str, Any]) -> None:
    with _with_folder(path).open("ab") as file:
        file.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))


def _with_folder(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
