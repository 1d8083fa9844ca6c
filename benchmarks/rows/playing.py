"""The replay page, in a browser."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from benchmarks.bench import Bench, Site
from benchmarks.browser import cold_load, cube_page, new_page, open_undrawn
from benchmarks.figures import Figure, p95
from benchmarks.inputs import HEAVY_HOUR, HOURS, IDLE_HOUR, SWARM_SECONDS, TYPICAL_HOUR

_AGENT = "/runs/large/agent01"
_DRAWN_SEEKS = 7


def cold_link(bench: Bench) -> Iterator[Figure]:
    """A new browser each time. The cube ends at a pixel that can be read back."""
    database = bench.databases[0]
    site, cube = (
        bench.library(database).start(),
        bench.stack.enter_context(cube_page(bench.scratch())),
    )
    site.request(f"{_AGENT}/2")  # The link is cold, but the server is not.
    cubes, pages = [], []
    for minute in (1, 15, 30, 45, 59):
        cubes.append(cold_load(cube, "firstFrame")["ms"])
        link = f"{site.url}{_AGENT}/{TYPICAL_HOUR}?t={minute * 60}"
        pages.append(cold_load(link, "wholePage")["ms"])
    what = "Cold link to the whole page, beside a cube"
    yield Figure(what, median(pages), "ms", median(cubes), 3, database)


def weight(bench: Bench) -> Iterator[Figure]:
    site = bench.library(bench.databases[0]).start()
    moments = [(TYPICAL_HOUR, 1800), (HEAVY_HOUR, 60), (HEAVY_HOUR, 3400), (IDLE_HOUR, 1800)]
    loads = [cold_load(f"{site.url}{_AGENT}/{n}?t={t}", "firstFrame") for n, t in moments]
    what = "Cold link to the island's first frame"
    yield Figure(
        f"{what}: most bytes", max(each["bytes"] for each in loads) / 1000, "kB", target=250
    )
    yield Figure(what, median(each["ms"] for each in loads), "ms")


def seek(bench: Bench) -> Iterator[Figure]:
    """To the middle of each chunk of a heavy hour: until the scene holds it, and until it shows."""
    for database in bench.databases:
        small = bench.site(database, bench.inputs.hour(HEAVY_HOUR)).start()
        large, hour = bench.library(database).start(), f"{_AGENT}/{HEAVY_HOUR}"
        alone, among = _undrawn_seeks(small, small.only_hour()), _undrawn_seeks(large, hour)
        what = "Seek among 840 hours, without drawing"
        yield Figure(
            f"{what}, beside one: median", median(among), "ms", median(alone), 1.5, database
        )
        yield Figure(f"{what}: p95", p95(among), "ms", target=50, on=database)
    what = "Seek until the island and the transcript are on screen: median"
    yield Figure(what, median(_drawn_seeks(large, hour)), "ms", on=database)


def _moments(site: Site, hour: str) -> list[float]:
    """The middle of each chunk, latest first, so that reading ahead loads none of them."""
    starts = site.api(f"{hour}/manifest")["world"]["chunks"]
    return [round((start + end) / 2, 2) for start, end in pairwise(starts)][::-1]


def _undrawn_seeks(site: Site, hour: str) -> list[float]:
    times = []
    with new_page() as page:
        for _ in range(2):
            open_undrawn(page, site.url + hour)
            page.wait_for_timeout(500)
            times += [page.evaluate("t => probe.seek(t)", t) for t in _moments(site, hour)]
    return [ms for ms in times if ms is not None]


def _drawn_seeks(site: Site, hour: str) -> list[float]:
    with new_page() as page:
        page.goto(site.url + hour)
        page.evaluate("probe.wholePage()")
        moments = _moments(site, hour)[:_DRAWN_SEEKS]
        return [page.evaluate("t => probe.seekOnScreen(t)", t) for t in moments]


class _Playback(NamedTuple):
    draw_calls: int
    script_ms: float
    busy_ms: float  # All of the main thread's work, with decoding and layout.
    seconds: float
    calls_while_paused: int


def swarm(bench: Bench) -> Iterator[Figure]:
    """Two minutes in which every block moves at every tick, played three times."""
    database = bench.databases[0]
    site = bench.site(database, bench.inputs.swarm(12), bench.inputs.swarm(500)).start()
    few, many = (_play(f"{site.url}/runs/swarm-{blocks}/agent01/1") for blocks in (12, 500))
    what = "500 moving blocks at 64 times"
    yield Figure(f"{what}, beside 12: draw calls", many.draw_calls, "", few.draw_calls, 1)
    yield Figure(f"{what}: draw calls", many.draw_calls, target=40)
    yield Figure(f"{what}: script time a frame", many.script_ms, "ms", target=2)
    yield Figure(f"{what}, beside 12: main thread a frame", many.busy_ms, "ms", few.busy_ms)
    yield Figure(f"{what}, beside 12: time to play", many.seconds, "s", few.seconds, on=database)
    yield Figure("Draw calls in a second, paused and still", many.calls_while_paused, target=0)


def _play(url: str) -> _Playback:
    with new_page() as page:
        tools = page.context.new_cdp_session(page)
        open_undrawn(page, url)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def totals() -> Counter[str]:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return Counter({metric["name"]: metric["value"] for metric in metrics})

        passes, spent = [], Counter[str]()
        for _ in range(3):
            page.evaluate("replayer.seek(0)")
            before = totals()
            passes.append(page.evaluate(f"probe.play(64, {SWARM_SECONDS - 2})"))
            spent += totals() - before
        script_ms, busy_ms = spent["ScriptDuration"] * 1000, spent["TaskDuration"] * 1000
        frames = [calls for each in passes for calls in each["drawCalls"]]
        page.wait_for_timeout(1500)  # The camera eases to a stop.
        page.evaluate("probe.drawCalls = 0")
        page.wait_for_timeout(1000)
        seconds = median(each["seconds"] for each in passes)
        paused = page.evaluate("probe.drawCalls")
    return _Playback(max(frames), script_ms / len(frames), busy_ms / len(frames), seconds, paused)


def marathon(bench: Bench) -> Iterator[Figure]:
    """Every hour is played through, at a speed that gets to the last within a minute."""
    site = bench.library(bench.databases[0]).start()
    with new_page() as page:
        tools = page.context.new_cdp_session(page)

        def megabytes_at(hour: int) -> float:
            page.evaluate(f"probe.playUntil({hour}, 6000)")
            page.wait_for_timeout(1000)
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")
            return float(heap["usedSize"] + heap["backingStorageSize"]) / 1e6

        open_undrawn(page, f"{site.url}{_AGENT}/1")
        early, late = megabytes_at(5), megabytes_at(HOURS)
    yield Figure("The page's memory in hour 30, beside hour 5", late, "MB", early, 1.2)
