"""Lends out query processes. One is kept, since a start takes longer than most queries."""

import atexit
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock
from typing import TypeVar

import msgspec

from replayer.tables import limits
from replayer.tables.engine.messages import Check, Checked, Execute, Executed, FileGone, Refused
from replayer.tables.errors import BusyError, QueryError, TablesChangedError

Reply = TypeVar("Reply", Checked, Executed)

# All that Python needs to start. The server's settings and passwords are not passed on.
_INHERITED = "SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX"


class QueryProcess:
    def __init__(self) -> None:
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "replayer.tables.engine"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={
                **environment,
                "PYTHONPATH": os.pathsep.join(sys.path),
                "OPENBLAS_NUM_THREADS": "1",
            },
            start_new_session=True,  # Ctrl+C reaches it only through this process's end.
        )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: Check | Execute, expected: type[Reply]) -> Reply:
        assert self._process.stdin and self._process.stdout
        started = time.monotonic()
        with suppress(BrokenPipeError):
            self._process.stdin.write(msgspec.json.encode(request) + b"\n")
            self._process.stdin.flush()
        if not (line := self._process.stdout.readline()).endswith(b"\n"):
            self.stop()
            if time.monotonic() - started >= request.seconds:
                raise QueryError(f"The query was stopped after {request.seconds:g} seconds.")
            raise QueryError("The query's process ended, perhaps for want of memory.")
        reply = msgspec.json.decode(line, type=Checked | Executed | Refused | FileGone)
        if isinstance(reply, Refused):
            raise QueryError(reply.message, reply.position, reply.length)
        if not isinstance(reply, expected):
            raise TablesChangedError
        return reply

    def stop(self) -> None:
        with suppress(BrokenPipeError), self._process:
            self._process.kill()


_lock = Lock()
_waiting: list[QueryProcess] = []
_running = Counter[int | None]()


@contextmanager
def query_process(account: int | None) -> Iterator[QueryProcess]:
    """Refuses at once when too many are running, so that nobody waits behind a runaway query."""
    with _lock:
        if account is not None and _running[account] >= limits.AT_ONCE_FOR_AN_ACCOUNT:
            most = limits.AT_ONCE_FOR_AN_ACCOUNT
            raise BusyError(f"You have {most} queries running. Try again when one has ended.")
        if _running.total() >= limits.AT_ONCE:
            raise BusyError(f"The server is running {limits.AT_ONCE} queries. Try again shortly.")
        process = _waiting.pop() if _waiting else None
        process = process if process and process.is_alive else QueryProcess()
        _running[account] += 1
    try:
        yield process
    finally:
        with _lock:
            _running[account] -= 1
            if is_kept := process.is_alive and not _waiting:
                _waiting.append(process)
        if not is_kept:
            process.stop()


@atexit.register
def _stop_waiting() -> None:
    while _waiting:
        _waiting.pop().stop()
