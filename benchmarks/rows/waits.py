"""What else a user waits for, in a run of 300 hours beside one of 30. These have no targets."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from playwright.sync_api import Page

from benchmarks.bench import Bench, Site
from benchmarks.browser import new_page
from benchmarks.figures import Figure, median_ms, milliseconds
from benchmarks.inputs import HEAVY_HOUR, HOURS, TYPICAL_HOUR
from benchmarks.user import (
    COUNT_QUERY,
    MEMORY,
    RUN_IS_READY,
    TAG,
    get,
    send,
    show,
    tag_entries,
    thirty_blocks,
    visiting,
)
from tests.mcp_server.client import connected

Timings = Iterator[tuple[str, float]]

_AGENTS = {"usual": 1, "tenfold": 10}
"""Each agent has 30 hours, on an island of its own."""
_AGENT = "/runs/usual/agent01"
_HEAVY = f"{_AGENT}/{HEAVY_HOUR}"

_OF_ONE_HOUR = {
    "a heavy hour's transcript": f"{_HEAVY}/transcript",
    "one entry": f"{_HEAVY}/transcript/500",
    "a heavy hour's overview": f"{_HEAVY}/overview",
    "a heavy hour's explanation": f"{_HEAVY}/explanation",
    "the state at a moment": f"{_HEAVY}/state?t=3000",
    "one block's track in a heavy hour": f"{_HEAVY}/tracks/40",
    "blame after 1 hour": f"{_AGENT}/{TYPICAL_HOUR}/blame/{MEMORY}",
    "blame after 30 hours": f"{_AGENT}/{HOURS}/blame/{MEMORY}",
}


def everything_else(bench: Bench) -> Iterator[Figure]:
    for database in bench.databases:
        site = bench.large_library(database)
        parts: list[Callable[[Site, str], Timings]] = [_notes, _lists, _measures, _posts]
        alone = [_of_one_hour(site)]
        # These are slow, and spend most of their time outside the database.
        if database == bench.databases[0]:
            parts += [_pages, _tools]
            alone += [_tables(bench, site)]
        with visiting(site):
            site.start("--workers", 0)
            yield from (Figure(what, ms, "ms", on=database) for what, ms in chain(*alone))
            for part in parts:
                usual, tenfold = (dict(part(site, run)) for run in _AGENTS)
                for what, ms in tenfold.items():
                    yield Figure(f"300 hours beside 30: {what}", ms, "ms", usual[what], on=database)
    yield from _commands(bench, bench.databases[0])


def _first_and_again(what: str, action: Callable[[], object]) -> Timings:
    """For what the server or the browser remembers."""
    yield f"{what}, the first time", milliseconds(action)
    yield f"{what}, again", median_ms(action, 3)


def _of_one_hour(site: Site) -> Timings:
    for what, path in _OF_ONE_HOUR.items():
        yield f"API: {what}", median_ms(partial(get, site, path), 3)
    yield from _first_and_again(
        "A heavy hour's picture", partial(site.fetch, f"{_HEAVY}/picture.jpg")
    )
    for what, end in (("a minute", 60), ("a whole heavy hour", 3600)):
        clip = {"run": "usual", "agent": "agent01", "hour": HEAVY_HOUR, "start": 0, "end": end}
        make = partial(send, site, "POST", "/clips", **clip)
        yield f"API: make a clip of {what}", median_ms(make, 3)


def _notes(site: Site, run: str) -> Timings:
    """Leaves the run with 500 notes for each agent."""
    tag = partial(tag_entries, site, run, _AGENTS[run], 100 * _AGENTS[run])
    texts = iter("ABCDE")
    yield "tag 1,000 places, or 100", median_ms(lambda: tag(next(texts)), 5)
    add = partial(send, site, "POST", f"/runs/{run}/agent01/1/notes", t=60, text="It fell.")
    yield "add a note to 5,000, or to 500", median_ms(add)
    yield "list 200 of them", median_ms(partial(get, site, f"/runs/{run}/notes?limit=200"), 3)


def _pages(site: Site, run: str) -> Timings:
    def opening(page: Page, path: str, sign: str) -> Callable[[], None]:
        return partial(show, page, f"{site.url}/runs/{run}{path}", sign)

    [post] = (each for each in site.api("/posts")["items"] if each["title"] == run)
    with new_page() as page:
        yield "read the post", median_ms(partial(show, page, post["url"], ".post-block"), 3)
        yield "the run page, with Worth a look", median_ms(opening(page, "", RUN_IS_READY), 3)
        yield "the notes page", median_ms(opening(page, f"/-/notes?tag={TAG}", ".note"), 3)
        yield "the chat page", median_ms(opening(page, "/-/chat", ".run-lines, .empty"), 3)
        yield from _first_and_again("the story page", opening(page, "/-/story", ".story-facts"))
        yield "the events page, again", median_ms(opening(page, "/-/events", ".run-lines"), 3)
        yield from _first_and_again("the builds page", opening(page, "/-/builds", ".filters"))


def _lists(site: Site, run: str) -> Timings:
    yield from _first_and_again(
        "list 200 events", partial(get, site, f"/runs/{run}/events?limit=200")
    )
    yield "Worth a look, from the API", median_ms(partial(get, site, f"/runs/{run}/alerts"), 3)
    yield "the hours as CSV", median_ms(partial(get, site, f"/runs/{run}/hours.csv"), 3)


def _measures(site: Site, run: str) -> Timings:
    kinds = {"search": {"search": "q=block"}, "query": {"query": COUNT_QUERY, "column": "n"}}
    for kind, definition in kinds.items():
        # Saving tries a query on some run, which must not be the one that is timed.
        fields = {"name": f"A {kind} of {run}", "run": "trial-001", **definition}
        path = f"/measures/{send(site, 'POST', '/measures', **fields)['id']}/figures?run={run}"
        yield from _first_and_again(f"a saved {kind}'s figures", partial(get, site, path))


def _posts(site: Site, run: str) -> Timings:
    markdown = thirty_blocks(run)
    post = "/posts/" + send(site, "POST", "/posts", title=run, markdown=markdown)["id"]
    preview = partial(send, site, "POST", f"{post}/preview", markdown=markdown)
    yield from _first_and_again("preview a post of 30 blocks", preview)
    yield "publish it", milliseconds(partial(send, site, "PUT", f"{post}/publication"))
    assert b"could not be shown" not in site.fetch(post)
    yield "fetch its page", median_ms(partial(site.fetch, post), 3)
    yield "export it", milliseconds(partial(get, site, f"{post}/export.zip"))


def _tools(site: Site, run: str) -> Timings:
    hour = {"run": run, "agent": "agent01", "hour": HEAVY_HOUR}
    calls: dict[str, dict[str, object]] = {
        "search": {"q": "tower", "run": run},
        "read_transcript": {**hour, "t": 1800},
        "read_file": {**hour, "path": MEMORY},
        "world_state": {**hour, "t": 1800},
        "add_note": {**hour, "t": 1800, "text": "It fell."},
    }
    with connected(site) as tools:
        for tool, arguments in calls.items():
            yield f"MCP's {tool}", median_ms(partial(tools.ask, tool, **arguments), 3)


def _tables(bench: Bench, site: Site) -> Timings:
    """Ten times the hours would take minutes."""
    shutil.rmtree(site.home / "tables", ignore_errors=True)
    cost = site.cost("tables", "usual", "--out", bench.scratch())
    yield "`replayer tables` of 30 hours, with no files made ahead", cost.seconds * 1000


def _commands(bench: Bench, database: str) -> Iterator[Figure]:
    site, ten = bench.site(database).start(), bench.scratch() / "agent01"
    for hour in map(bench.inputs.hour, range(1, 11)):
        shutil.copytree(hour, ten / hour.name)
    sources = {"one": bench.inputs.hour(1), "ten": ten}
    uploads = [
        site.cost("upload", sources[run], "--to", site.url, "--name", run) for run in sources
    ]
    deletions = [site.cost("delete", run) for run in sources]
    site.stop()
    for command, (few, many) in {"upload": uploads, "delete": deletions}.items():
        what = f"`replayer {command}` of 10 hours, beside 1"
        yield Figure(what, many.seconds, "s", few.seconds, on=database)
