"""Everything else that a user waits for, small and large. These have no baselines."""

import shutil
from collections.abc import Iterator
from functools import partial

import orjson

from benchmarks.bench import Bench, Site
from benchmarks.browser import new_page
from benchmarks.figures import Figure, median_ms, milliseconds
from benchmarks.inputs import HEAVY_HOUR, HOURS, TYPICAL_HOUR

_RUN = "/runs/large"
_AGENT = f"{_RUN}/agent01"
_TYPICAL, _HEAVY = (f"{_AGENT}/{number}" for number in (TYPICAL_HOUR, HEAVY_HOUR))
_MEMORY = "SEMANTIC_MEMORY.md"

_REQUESTS = {
    "a heavy hour's transcript": f"{_HEAVY}/transcript",
    "one entry": f"{_HEAVY}/transcript/500",
    "a heavy hour's overview": f"{_HEAVY}/overview",
    "a heavy hour's explanation": f"{_HEAVY}/explanation",
    "the state at a moment": f"{_HEAVY}/state?t=3000",
    "one block's track in a heavy hour": f"{_HEAVY}/tracks/40",
    "blame after 1 hour": f"{_TYPICAL}/blame/{_MEMORY}",
    "blame after 30 hours": f"{_AGENT}/{HOURS}/blame/{_MEMORY}",
    "390 hours as CSV": f"{_RUN}/hours.csv",
}

# Each with something that shows only when the page is ready.
_PAGES = {
    "the library of 840 hours": ("/", ".run-card"),
    "a run of 390 hours": (_RUN, ".heat-cell"),
    "a search of 840 hours": ("/search?q=tower", ".hit"),
    "a heavy hour's transcript, with the scene": (f"{_HEAVY}?t=3000", ".entry"),
    "blame after 30 hours": (f"{_AGENT}/files/{_MEMORY}", ".traced-line"),
    "the diff of 30 hours": (f"{_AGENT}/files/{_MEMORY}?view=changes&from=1", ".diff .code-line"),
}


def everything_else(bench: Bench) -> Iterator[Figure]:
    for database in bench.databases:
        site = bench.library(database)
        timings = [*_requests(site), *_commands(bench, database)]
        if database == bench.databases[0]:
            timings += [*_pages(site), *_exports(bench, site)]
        yield from (Figure(what, ms, "ms", on=database) for what, ms in timings)


def _requests(site: Site) -> Iterator[tuple[str, float]]:
    yield "Start the server on 840 hours", milliseconds(lambda: site.start().request("/"))
    for what, path in _REQUESTS.items():
        yield f"API: {what}", median_ms(partial(_get, site, path), 3)
    for what, end in (("a minute", 60), ("a whole heavy hour", 3600)):
        clip = {"run": "large", "agent": "agent01", "hour": HEAVY_HOUR, "start": 0, "end": end}
        yield f"API: make a clip of {what}", median_ms(partial(_make_clip, site, clip), 3)


def _get(site: Site, path: str) -> None:
    reply = site.request(f"/api/v1{path}", headers={"Accept-Encoding": "gzip"})
    assert reply.status == 200, path


def _make_clip(site: Site, clip: object) -> None:
    headers = {"Content-Type": "application/json"}
    reply = site.request("/api/v1/clips", "POST", orjson.dumps(clip), headers)
    assert reply.status == 201, reply.body


def _pages(site: Site) -> Iterator[tuple[str, float]]:
    with new_page() as page:

        def show(path: str, sign: str) -> None:
            page.goto(site.url + path, wait_until="commit")
            page.wait_for_function("sign => document.querySelector(sign)", arg=sign)

        for what, (path, sign) in _PAGES.items():
            yield f"Page: {what}", median_ms(partial(show, path, sign), 3)


def _exports(bench: Bench, site: Site) -> Iterator[tuple[str, float]]:
    for what, link in (("1 hour", _TYPICAL), ("30 hours", _AGENT)):
        cost = site.cost("export", link, "--out", bench.scratch() / "site")
        yield f"Command: export {what}", cost.seconds * 1000


def _commands(bench: Bench, database: str) -> Iterator[tuple[str, float]]:
    site, hours = bench.site(database).start(), [bench.inputs.hour(n) for n in range(1, 11)]
    ten = bench.scratch() / "agent01"
    for hour in hours:
        shutil.copytree(hour, ten / hour.name)
    commands = {
        "import 1 hour": ["import", hours[0], "--name", "one"],
        "upload 1 hour": ["upload", hours[0], "--to", site.url, "--name", "sent"],
        "upload 10 hours": ["upload", ten, "--to", site.url, "--name", "ten"],
        "delete 1 hour": ["delete", "one"],
        "delete 10 hours": ["delete", "ten"],
    }
    for what, arguments in commands.items():
        yield f"Command: {what}", site.cost(*arguments).seconds * 1000
    site.stop()
