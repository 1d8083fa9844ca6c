"""What a user does in a kept library: opens pages, calls the API, and adds work of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

import orjson
from playwright.sync_api import Page

from benchmarks.bench import Site

MEMORY = "SEMANTIC_MEMORY.md"
TAG = "stacking"
COUNT_QUERY = "SELECT agent, hour, sum(tool_calls) AS n FROM hours GROUP BY ALL"
RUN_IS_READY = "body:has(.heat-cell) .worth-a-look :is(li, .definition)"

_IS_READY = """(sign) => document.querySelector(sign) && document.readyState !== "loading"
  && [...document.images].every((image) => {
    const { top, bottom } = image.getBoundingClientRect();
    return image.complete || top > innerHeight || bottom <= 0;
  })"""
_REMOVE_WORK = """
for model in Post, Gallery, Clip, Note, SavedMeasure:
    model.objects.all().delete()
"""


@contextmanager
def visiting(site: Site) -> Iterator[None]:
    """Afterwards, stops the server and removes every note, clip, post and saved measure."""
    try:
        yield
    finally:
        site.stop()
        site.command("shell", "-c", _REMOVE_WORK)


def show(page: Page, url: str, sign: str) -> None:
    """Waits for something that shows only when the page is ready, and for the pictures in view."""
    page.goto(url, wait_until="commit")
    page.wait_for_function(_IS_READY, arg=sign, timeout=120_000)


def get(site: Site, path: str) -> None:
    reply = site.request(f"/api/v1{path}", headers={"Accept-Encoding": "gzip"})
    assert reply.status == 200, path


def send(site: Site, method: str, path: str, **body: object) -> Any:
    headers = {"Content-Type": "application/json"}
    reply = site.request(f"/api/v1{path}", method, orjson.dumps(body), headers)
    assert reply.status in (200, 201), reply.body
    return reply.json()


def tag_entries(site: Site, run: str, agents: int, count: int, text: str = "") -> None:
    """In one request, as from a page of search hits that are spread over 30 hours."""
    places = [
        {
            "run": run,
            "agent": f"agent{1 + number // 30 % agents:02}",
            "hour": 1 + number % 30,
            "entry": number // 30 // agents,
        }
        for number in range(count)
    ]
    send(site, "POST", "/notes", places=places, tags=[TAG], text=text)


def thirty_blocks(run: str) -> str:
    """A post with players, moments, quotations, files, heat maps, queries and searches."""
    page = f"/runs/{run}"
    agent = f"{page}/agent01"
    queries = (f"{COUNT_QUERY} HAVING n > {least}" for least in range(3))
    links = [
        *(f"{agent}/{hour}?t=600&end=630" for hour in range(1, 11)),
        *(f"{agent}/{hour}?t=1200" for hour in range(11, 16)),
        *(f"{agent}/{hour}?entry=20" for hour in range(16, 19)),
        f"{agent}/files",
        f"{agent}/files/{MEMORY}",
        f"{agent}/files/{MEMORY}?view=changes",
        *(f"{page}?measure={key}" for key in ("tool_calls", "idle_share", "output_tokens")),
        *(f"{page}/-/query?{urlencode({'q': query, 'view': 'heatmap'})}" for query in queries),
        *(f"/search?run={run}&q={word}" for word in ("tower", "island", "throw")),
    ]
    return "".join(f"## Part {n}\n\nSome words.\n\n{link}\n\n" for n, link in enumerate(links, 1))
