"""Viewers that ask of the server what the replay page would, without a browser each."""

import asyncio
import random
import time
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import orjson
from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.bench import Bench, Site
from benchmarks.figures import Figure, p95
from benchmarks.inputs import HOURS

_VIEWERS, _DIFFERENT_HOURS, _OPENING_AT_ONCE = 500, 100, 4
_SPEED = 8
_LOOKAHEAD, _WINDOW = 5, 8  # As in the player.
_AFTER_FIRST_FRAME = "overview", "explanation", "notes", "title"
_IMPORTED = "imported-meanwhile"


@dataclass
class _Audience:
    site: Site
    first_ms: list[float] = field(default_factory=list)
    seconds_to_arrive: float = 0
    stalls: int = 0


def crowd(bench: Bench) -> Iterator[Figure]:
    """Viewers arrive as fast as they are served, and all stay for the whole of an import."""
    paths = [
        f"/runs/large/agent{n // HOURS + 1:02}/{n % HOURS + 1}" for n in range(_DIFFERENT_HOURS)
    ]
    ten_hours = [bench.inputs.hour(number) for number in range(1, 11)]
    for database in bench.databases:
        site = bench.library(database).start()
        manifests = [site.api(f"{path}/manifest") for path in paths]
        audience = _Audience(site)
        import_hours = partial(site.cost, "import", *ten_hours, "--name", _IMPORTED)
        try:
            asyncio.run(_gather(audience, manifests, import_hours))
        finally:
            site.request(f"/api/v1/runs/{_IMPORTED}", "DELETE")
        what = f"{_VIEWERS} viewers of {_DIFFERENT_HOURS} hours at {_SPEED} times"
        yield Figure(f"{what}, through an import: stalls", audience.stalls, target=0, on=database)
        yield Figure(f"{what}: p95 wait to begin", p95(audience.first_ms), "ms", on=database)
        yield Figure(f"{what}: until all are in", audience.seconds_to_arrive, "s", on=database)

    before = site.megabytes()
    after = asyncio.run(_never_read(site, max(manifests, key=lambda m: len(m["world"]["chunks"]))))
    what = "The server's growth for a viewer who asks and never reads"
    yield Figure(what, after - before, "MB", target=20)


async def _gather(audience: _Audience, manifests: list[Any], work: Callable[[], object]) -> None:
    rng, opening = random.Random(0), asyncio.Semaphore(_OPENING_AT_ONCE)
    started = time.monotonic()

    async def arrive(number: int) -> None:
        viewer = _Viewer(audience, manifests[number % len(manifests)], rng.uniform(0, 3000))
        async with opening:
            await viewer.open()
        playing.append(tasks.create_task(viewer.play()))

    playing: list[asyncio.Task[None]] = []
    async with asyncio.TaskGroup() as tasks:
        await asyncio.gather(*map(arrive, range(_VIEWERS)))
        audience.seconds_to_arrive = time.monotonic() - started
        await asyncio.to_thread(work)
        for task in playing:
            task.cancel()


class _Viewer:
    """Opens an hour at a moment, and plays once it has loaded. It has the scripts already."""

    def __init__(self, audience: _Audience, manifest: Any, start: float) -> None:
        self._audience, self._manifest, self._start = audience, manifest, start
        self._starts = {
            "world": manifest["world"]["chunks"],
            "transcript": manifest["transcript"]["pages"],
        }
        self._held: set[str] = set()
        self._began: float | None = None  # When it began to play.

    async def open(self) -> None:
        """The page, the pieces of the first frame, and then what the panels need."""
        asked, site, api = time.monotonic(), self._audience.site, self._manifest["api"]
        await _get(site, self._manifest["url"])
        self._socket = await _connect(site, self._manifest)
        soon = self._missing(self._start, self._start + _LOOKAHEAD)
        await self._fetch([name for name in soon if name.startswith("world")])
        self._audience.first_ms.append((time.monotonic() - asked) * 1000)
        answers = (_get(site, f"{api}/{part}") for part in _AFTER_FIRST_FRAME)
        await asyncio.gather(self._fetch(self._wanted(_LOOKAHEAD)), *answers)

    async def play(self) -> None:
        self._began = time.monotonic()
        async with self._socket:
            while True:
                if wanted := self._wanted(_LOOKAHEAD * _SPEED):
                    await self._fetch(wanted)
                else:
                    await asyncio.sleep(0.5)

    def _wanted(self, seconds: float) -> list[str]:
        """As in the player, the rest of the transcript follows what is needed soon."""
        now = self._playhead()
        soon = self._missing(now, now + seconds)
        pages = (f"transcript/{number}" for number in range(len(self._starts["transcript"])))
        return [name for name in dict.fromkeys([*soon, *pages]) if name not in self._held][:_WINDOW]

    async def _fetch(self, names: list[str]) -> None:
        """Counts a stall if the playhead reaches a piece before it arrives."""
        await self._socket.send(orjson.dumps({"want": names}))
        stalled = False
        for _ in names:
            name = await _next_piece(self._socket)
            now = self._playhead()
            stalled |= bool(self._missing(now, now))
            self._held.add(name)
        self._audience.stalls += stalled and self._began is not None

    def _playhead(self) -> float:
        played = 0 if self._began is None else time.monotonic() - self._began
        return self._start + played * _SPEED

    def _missing(self, since: float, until: float) -> list[str]:
        names = (
            f"{kind}/{number}"
            for kind, starts in self._starts.items()
            for number in range(
                max(bisect_right(starts, since) - 1, 0), bisect_right(starts, until)
            )
        )
        return [name for name in names if name not in self._held]


async def _next_piece(socket: ClientConnection) -> str:
    return (await socket.recv(decode=False)).split(b"\n", 1)[0].decode()


async def _get(site: Site, path: str) -> None:
    """Reads an answer without unpacking it, since the viewers share the server's processors."""
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    head = f"GET {path} HTTP/1.1", "Host: localhost", "Accept-Encoding: gzip", "Connection: close"
    writer.write("\r\n".join([*head, "", ""]).encode())
    answer = await reader.read()
    writer.close()
    assert answer.startswith(b"HTTP/1.1 200"), answer[:500]


async def _never_read(site: Site, manifest: Any) -> float:
    """Asks for the whole world again and again for a few seconds. Returns the server's size."""
    socket = await _connect(site, manifest)
    socket.transport.pause_reading()
    chunks = range(len(manifest["world"]["chunks"]))[:16]
    want = orjson.dumps({"want": [f"world/{number}" for number in chunks]})
    with suppress(ConnectionClosed):
        for _ in range(500):
            await socket.send(want)
            await asyncio.sleep(0.005)
    size = site.megabytes()
    socket.transport.abort()
    return size


def _connect(site: Site, manifest: Any) -> connect:
    address = f"ws://127.0.0.1:{site.port}{manifest['socket']}?revision={manifest['revision']}"
    return connect(address, proxy=None, open_timeout=60, ping_interval=None)
