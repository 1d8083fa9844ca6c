"""Every page in a library of 8,400 hours and 300 runs, beside the same page among 840 hours."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from urllib.parse import quote

from playwright.sync_api import Page

from benchmarks.bench import Bench, Site
from benchmarks.browser import new_page
from benchmarks.figures import Figure, milliseconds
from benchmarks.inputs import TYPICAL_HOUR
from benchmarks.user import (
    COUNT_QUERY,
    MEMORY,
    RUN_IS_READY,
    get,
    send,
    show,
    tag_entries,
    visiting,
)
from tests.mcp_server.client import connected

_RUN = "/runs/large"
_AGENT = f"{_RUN}/agent01"
_HOUR = f"{_AGENT}/{TYPICAL_HOUR}"
_TARGET = 2
# Drawing the island in software takes as long at either size, and would hide the rest.
_WITHOUT_DRAWING = 'addEventListener("DOMContentLoaded", () => { probe.drawing = false })'

# Each with something that shows only when the page is ready.
_PAGES = {
    "the library": ("/", ".run-card"),
    "a run": (_RUN, RUN_IS_READY),
    "its story": (f"{_RUN}/-/story", ".story-facts"),
    "its events": (f"{_RUN}/-/events", ".run-lines"),
    "its chat": (f"{_RUN}/-/chat", ".run-lines, .empty"),
    "its builds": (f"{_RUN}/-/builds", ".build-wall, .empty"),
    "its notes": (f"{_RUN}/-/notes", ".note"),
    "a query of it": (f"{_RUN}/-/query?q={quote(COUNT_QUERY)}", ".answer-table"),
    "a search of it": ("/search?q=tower&run=large", "body:has(.hit) .hour-counts table"),
    "a search of every run": ("/search?q=tower", "body:has(.hit) .hour-counts table"),
    "a search for nothing": ("/search?q=zzyzzx", ".search-results .empty strong"),
    "an agent": (_AGENT, ".hour-list"),
    "its files": (f"{_AGENT}/files", "table"),
    "blame after 30 hours": (f"{_AGENT}/files/{MEMORY}", ".traced-line"),
    "a replay": (f"{_HOUR}?t=600", ".entry"),
    "Compare": ("/compare?run=large&run=quiet-1", "#comparison table"),
    "prices": ("/prices?run=large", "fieldset"),
    "the query editor": ("/sql", ".cm-content"),
    "Upload": ("/upload", "#app h1"),
    "moving hours": ("/organize?run=large", "#app li"),
    "your clips": ("/clips", ".thumbnail"),
    "a clip": ("/clips/{clip}", ".poster"),
    "a gallery": ("/galleries/{gallery}", ".poster"),
    "your posts": ("/posts", ".post-list"),
    "a post": ("/posts/{post}", ".post-block"),
    "its editor": ("/posts/{post}/edit", ".editor-preview .post-block"),
}


def at_both_sizes(bench: Bench) -> Iterator[Figure]:
    for database in bench.databases:
        large, small = bench.large_library(database), bench.library(database)
        with visiting(small), visiting(large):
            yield from _compared(small, large, database, in_browser=database == bench.databases[0])


def _compared(small: Site, large: Site, database: str, *, in_browser: bool) -> Iterator[Figure]:
    """A browser takes long, so on the second database only the server's part is timed."""

    def figure(
        what: str, action: Callable[[Site], object], times: int = 3, target: int | None = None
    ) -> Figure:
        """The two take turns, so that a slow spell of the machine falls on both."""
        turns = [[milliseconds(partial(action, s)) for s in (small, large)] for _ in range(times)]
        before, after = map(median, zip(*turns, strict=True))
        return Figure(f"8,400 hours beside 840: {what}", after, "ms", before, target, database)

    yield figure("start the server", lambda site: site.start("--workers", 0).request("/"), 1)
    ids = {site: _add_work(site) for site in (small, large)}

    def load(path: str, site: Site) -> None:
        site.fetch(path.format(**ids[site]))

    def open_page(page: Page, path: str, sign: str, site: Site) -> None:
        show(page, site.url + path.format(**ids[site]), sign)

    if in_browser:
        with new_page() as page:
            page.add_init_script(_WITHOUT_DRAWING)
            for what, (path, sign) in _PAGES.items():
                yield figure(what, partial(open_page, page, path, sign), target=_TARGET)
    else:
        for what, (path, _) in _PAGES.items():
            yield figure(f"{what}, only its HTML", partial(load, path), 5, _TARGET)

    # These give something for every run, so they may grow.
    yield figure("the API's list of runs", lambda site: get(site, "/runs"))
    yield figure("`replayer sql`", lambda site: site.command("sql", COUNT_QUERY), 1)
    with connected(small) as few, connected(large) as many:
        tools = {small: few, large: many}
        yield figure("MCP's list_runs", lambda site: tools[site].ask("list_runs"))
        yield figure("MCP's sql", lambda site: tools[site].ask("sql", query=COUNT_QUERY))


def _add_work(site: Site) -> dict[str, str]:
    tag_entries(site, "large", 13, 100)
    place = {"run": "large", "agent": "agent01", "hour": TYPICAL_HOUR}
    clip = send(site, "POST", "/clips", **place, start=0, end=40)["id"]
    gallery = send(site, "POST", "/galleries", title="Walks", clips=[{"id": clip}])["id"]
    links = f"{_HOUR}?t=600&end=630", _RUN, "/search?run=large&q=tower"
    post = send(site, "POST", "/posts", markdown="\n\n".join(links))["id"]
    send(site, "PUT", f"/posts/{post}/publication")
    return {"clip": clip, "gallery": gallery, "post": post}
