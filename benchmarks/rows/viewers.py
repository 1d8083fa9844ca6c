"""Viewers that ask of the socket what the player would, without a browser each."""

import asyncio
import random
import time
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from subprocess import DEVNULL
from typing import Any

import orjson
from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.bench import Bench, Site
from benchmarks.figures import Figure, p95
from benchmarks.inputs import HEAVY_HOUR, TYPICAL_HOUR

_SPEED, _SECONDS, _LOOKAHEAD, _WINDOW = 8, 12, 5, 8
_ARRIVAL_SECONDS = 5


@dataclass
class _Notes:
    first_ms: list[float] = field(default_factory=list)
    stalls: int = 0


def crowd(bench: Bench) -> Iterator[Figure]:
    """Viewers arrive within 5 s at random moments of two hours, and watch for 12 s."""
    hours = [bench.inputs.hour(number) for number in (TYPICAL_HOUR, HEAVY_HOUR)]
    for database in bench.databases:
        site = bench.site(database)
        site.cost("import", *hours, "--name", "watched")
        site.start()
        manifests = [
            site.api(f"{h['url']}/manifest") for h in site.api("/runs/watched/hours")["items"]
        ]
        alone = asyncio.run(_audience(site, manifests[1:], 1, seconds=0))
        with site.spawn("import", bench.inputs.agent, stdout=DEVNULL, stderr=DEVNULL) as importing:
            time.sleep(1)
            many = asyncio.run(_audience(site, manifests, 200, _SECONDS))
            assert importing.poll() is None, "The import ended before the viewers did."
            importing.terminate()
        what = "200 viewers at 8 times, during an import"
        yield Figure(f"{what}: stalls", many.stalls, target=0, on=database)
        wait = f"{what}, beside one: p95 wait to begin"
        yield Figure(wait, p95(many.first_ms), "ms", alone.first_ms[0], on=database)

    before = site.megabytes()
    after = asyncio.run(_never_read(site, manifests[1]))
    what = "The server's growth for a viewer who asks and never reads"
    yield Figure(what, after - before, "MB", target=20)


async def _audience(site: Site, manifests: list[Any], size: int, seconds: float) -> _Notes:
    notes, rng = _Notes(), random.Random(0)

    async def arrive(number: int) -> None:
        manifest, start = rng.choice(manifests), rng.uniform(0, 3400)
        await asyncio.sleep(_ARRIVAL_SECONDS * number / size)
        await _watch(site, manifest, start, seconds, notes)

    await asyncio.gather(*map(arrive, range(size)))
    return notes


async def _watch(site: Site, manifest: Any, start: float, seconds: float, notes: _Notes) -> None:
    held: set[str] = set()

    def missing(since: float, until: float) -> list[str]:
        starts = {
            "world": manifest["world"]["chunks"],
            "transcript": manifest["transcript"]["pages"],
        }
        names = (
            f"{kind}/{number}"
            for kind, own in starts.items()
            for number in range(max(bisect_right(own, since) - 1, 0), bisect_right(own, until))
        )
        return [name for name in names if name not in held]

    async def fetch(socket: ClientConnection, names: list[str]) -> None:
        await socket.send(orjson.dumps({"want": names}))
        for _ in names:
            held.add((await socket.recv(decode=False)).split(b"\n", 1)[0].decode())

    opened = time.monotonic()
    async with _connect(site, manifest) as socket:
        await fetch(socket, missing(start, start))
        began = time.monotonic()
        notes.first_ms.append((began - opened) * 1000)
        while (played := time.monotonic() - began) < seconds:
            t = start + played * _SPEED
            # As in the player, the rest of the transcript follows what is needed soon.
            rest = [name for name in missing(0, manifest["duration"]) if name[0] == "t"]
            wanted = [*dict.fromkeys(missing(t, t + _LOOKAHEAD * _SPEED) + rest)][:_WINDOW]
            if not wanted:
                await asyncio.sleep(0.25)
                continue
            fetching = asyncio.create_task(fetch(socket, wanted))
            while not (await asyncio.wait([fetching], timeout=0.05))[0]:
                t = start + (time.monotonic() - began) * _SPEED
                if missing(t, t):
                    notes.stalls += 1
                    break
            await fetching


async def _never_read(site: Site, manifest: Any) -> float:
    """Asks for the whole world again and again for five seconds. Returns the server's size."""
    socket = await _connect(site, manifest)
    socket.transport.pause_reading()
    want = orjson.dumps({"want": [f"world/{number}" for number in range(16)]})
    with suppress(ConnectionClosed):
        for _ in range(500):
            await socket.send(want)
            await asyncio.sleep(0.01)
    size = site.megabytes()
    socket.transport.abort()
    return size


def _connect(site: Site, manifest: Any) -> connect:
    return connect(f"ws://127.0.0.1:{site.port}{manifest['socket']}", proxy=None, open_timeout=60)
