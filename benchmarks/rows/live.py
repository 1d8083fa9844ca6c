"""Following two agents while a writer commits their rows at the engine's pace."""

import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from subprocess import DEVNULL
from threading import Event, Thread
from typing import Any

import orjson
import psutil
from websockets.asyncio.client import connect

from benchmarks.bench import Bench, Site
from benchmarks.browser import new_page
from benchmarks.figures import Figure, p95
from replayer.demo.writer import RunWriter

_SECONDS = 10
_LATE_SECONDS = 20
"""Long enough to include the working out of events and figures, which is rarer late in an hour."""
_ROW_SECONDS = 0.016
_STALL_SECONDS = 1
_PATIENCE_SECONDS = 300
_HOURS = 4
_AGENT = "/runs/live/agent01"

Arrivals = list[tuple[float, float]]
"""When each message or frame came, and the second of the hour up to which it had the world."""


def following(bench: Bench) -> Iterator[Figure]:
    """The writer skips ahead between the measured stretches, and the watcher catches up."""
    for database in bench.databases:
        with _watched(bench, database) as (site, writer, watcher):
            with _writing(site, writer, 1, 0) as zero:
                yield from _one_viewer(site, watcher, zero, _SECONDS, "Live, minute 1", database)
                yield from _crowd(site, zero, database)
            with _writing(site, writer, 1, 58 * 60) as zero:
                when = "Live, minute 59"
                yield from _one_viewer(site, watcher, zero, _LATE_SECONDS, when, database)
            megabytes = []
            for hour in range(2, _HOURS + 1):
                with _writing(site, writer, hour, 0):
                    megabytes.append(watcher.memory_info().rss / 1e6)
            what = f"Live: the watcher's memory as hour {_HOURS} begins, beside hour 2"
            yield Figure(what, megabytes[-1], "MB", megabytes[0], 1.1, database)
        with (
            _watched(bench, database, from_afar=True) as (site, writer, sender),
            _writing(site, writer, 1, 0) as zero,
        ):
            yield from _one_viewer(site, sender, zero, _SECONDS, "Live with `--to`", database)


def _one_viewer(
    site: Site, watcher: psutil.Process, zero: float, seconds: int, when: str, database: str
) -> Iterator[Figure]:
    with new_page() as page, ThreadPoolExecutor() as pool:
        page.add_init_script("probe.drawing = false")
        page.goto(f"{site.url}{_AGENT}/1?t=live")
        page.evaluate("replayer.ready")
        page.wait_for_timeout(2000)  # The panels are still loading.
        watcher.cpu_percent()
        listening = pool.submit(asyncio.run, _audience(site, 1, seconds))
        shown = page.evaluate("seconds => probe.shownMoments(seconds)", seconds)
        cores, (arrivals,) = watcher.cpu_percent() / 100, listening.result()
    for what, seen in ("a socket's viewer", arrivals), ("the scene", shown):
        delay = p95(_delays(seen, zero))
        yield Figure(f"{when}: p95 from commit to {what}", delay, "ms", target=500, on=database)
    yield Figure(f"{when}: the watcher's processor use", cores, "cores", target=0.1, on=database)


def _crowd(site: Site, zero: float, database: str) -> Iterator[Figure]:
    viewers = asyncio.run(_audience(site, 200, _SECONDS))
    gaps = (after - before for each in viewers for (before, _), (after, _) in pairwise(each))
    stalls = sum(gap > _STALL_SECONDS for gap in gaps) + sum(len(each) < 2 for each in viewers)
    delay = p95(delay for each in viewers for delay in _delays(each, zero))
    yield Figure("200 live viewers: stalls", stalls, target=0, on=database)
    yield Figure("200 live viewers: p95 from commit to socket", delay, "ms", None, 500, database)


def _delays(arrivals: Arrivals, zero: float) -> Iterator[float]:
    """The milliseconds from when each row was due, so a late writer counts against Replayer."""
    for (_, had), (came, edge) in pairwise(arrivals):
        for row in range(round(had / _ROW_SECONDS), round(edge / _ROW_SECONDS)):
            yield (came - zero - (row + 1) * _ROW_SECONDS) * 1000


async def _audience(site: Site, size: int, seconds: int) -> list[Arrivals]:
    """The viewers come over three seconds, and each stays for `seconds`."""
    manifest = site.api(f"{_AGENT}/1/manifest")
    address = f"ws://127.0.0.1:{site.port}{manifest['socket']}?follow={manifest['live']['cursor']}"

    async def follow(number: int) -> Arrivals:
        await asyncio.sleep(3 * number / size)
        arrivals: Arrivals = []
        async with connect(address, proxy=None, open_timeout=60, max_size=None) as socket:
            until = time.time() + seconds
            while time.time() < until:
                message = await asyncio.wait_for(socket.recv(), _PATIENCE_SECONDS)
                if growth := orjson.loads(message).get("growth"):
                    arrivals.append((time.time(), growth["live"]["edge"]))
        return arrivals

    return await asyncio.gather(*map(follow, range(size)))


@contextmanager
def _watched(
    bench: Bench, database: str, *, from_afar: bool = False
) -> Iterator[tuple[Site, RunWriter, psutil.Process]]:
    """A new server, and `replayer watch` on a run that is yet to be written."""
    site = bench.site(database).start()
    started = datetime.now(UTC) - timedelta(hours=_HOURS + 1)
    writer = RunWriter(bench.scratch() / "live", _HOURS, bench.inputs.home_run, started)
    options = ["--to", site.url] if from_afar else ["--no-serve"]
    with closing(writer), site.spawn("watch", writer.target, *options, stdout=DEVNULL) as process:
        try:
            yield site, writer, psutil.Process(process.pid)
        finally:
            process.kill()
            site.stop()


@contextmanager
def _writing(site: Site, writer: RunWriter, hour: int, second: float) -> Iterator[float]:
    """Writes on from this second. Once it is live, yields the epoch time of the hour's start."""
    writer.write_until(writer.start_of(hour) + second)
    zero, stop = time.time() - second, Event()
    thread = Thread(target=writer.play, args=(stop, zero - writer.start_of(hour)))
    thread.start()
    try:
        while _live_state(site, hour).get("edge", -1) < time.time() - zero - 1:
            assert time.time() - zero < second + _PATIENCE_SECONDS, "The watcher did not catch up."
            time.sleep(0.25)
        yield zero
    finally:
        stop.set()
        thread.join()


def _live_state(site: Site, hour: int) -> Any:
    return site.request(f"/api/v1{_AGENT}/{hour}/manifest").json().get("live", {})
