"""A whole run as a static site: its player, and the pages that lead into it."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.template.loader import render_to_string

from replayer.exports.run_overview import overview
from replayer.file_history.blame import LineCalls
from replayer.file_history.revisions import FileSummary, files_of, lines_of
from replayer.library.access import Visitor
from replayer.library.models import Agent, Run
from replayer.pictures.hours import picture_of_hour
from replayer.sharing.export import site_files
from replayer.sharing.export.data import File
from replayer.sharing.export.site import frontend_files
from replayer.story.hours import story_hours
from replayer.story.islands import islands_of

MOST_LINES = 5000

_TABS = {
    "Overview": "overview.html",
    "Story": "story.html",
    "Files": "files.html",
    "Replay": "index.html",
}
# Text in a page has its quotes escaped, so this only finds the templates' own addresses.
_HOUR_ADDRESS = re.compile(r'"/runs/[^/"]+/([^/"]+)/(\d+)(/picture\.jpg)?(\?[^"]*)?"')


def run_site(run: Run, visitor: Visitor, view: str = "", notes: bool = False) -> Iterator[File]:
    """The player stays at `index.html`, where links such as `#agent01/2` lead."""
    written = set()
    for name, content in site_files(run, view, visitor if notes else None, _TABS["Overview"]):
        written.add(name)
        yield name, content
    frontend = yield from frontend_files("src/pages/run-export.ts", written)
    pages, islands = _Pages(run, frontend), islands_of(run)
    yield pages.page("overview.html", "overview.html", overview(run, visitor, notes))

    told = story_hours(run, islands)
    for hour in told.values():
        hour["title"] = hour["title"] if notes else ""
    sections = [
        [(island, [(hour, told[hour.pk]) for hour in island.hours]) for island in own]
        for _, own in groupby(islands, lambda island: island.first.number)
    ]
    yield pages.page("story.html", "story.html", {"sections": sections})
    for first in (island.first for island in islands if island.first.recording_id):
        yield f"pictures/{first.agent.name}/{first.number}.jpg", picture_of_hour(first)

    listed = []
    for agent in run.agents.order_by("name"):
        files = {_page_of(agent, file): file for file in files_of(agent)}
        listed.append((agent, files))
        for name, file in files.items():
            yield pages.page(name, "file.html", _history(agent, file))
    yield pages.page("files.html", "files.html", {"agents": listed})


@dataclass(frozen=True)
class _Pages:
    run: Run
    frontend: dict[str, Any]

    def page(self, name: str, template: str, values: dict[str, Any]) -> File:
        root = "../" * name.count("/")

        def exported(address: re.Match[str]) -> str:
            agent, hour, is_picture, query = address.groups("")
            if is_picture:
                return f'"{root}pictures/{agent}/{hour}.jpg"'
            return f'"{root}index.html{query}#{agent}/{hour}"'

        context = {**self.frontend, **values, "run": self.run, "root": root}
        html = render_to_string(f"exports/{template}", context | {"tabs": _TABS, "current": name})
        return name, _HOUR_ADDRESS.sub(exported, html).encode()


def _page_of(agent: Agent, file: FileSummary) -> str:
    """A digest, since an agent's own names may not be safe on a host or on disk."""
    return f"files/{hashlib.sha256(f'{agent.name}/{file.path}'.encode()).hexdigest()[:16]}.html"


def _history(agent: Agent, file: FileSummary) -> dict[str, Any]:
    """The last version with the origin of each line, and what each version added and removed."""
    revisions = file.revisions
    lines, removed = lines_of(agent, revisions).at(len(revisions) - 1)
    calls = LineCalls(agent, file.path, revisions)
    changes: list[list[tuple[str, str]]] = [[] for _ in revisions]
    gone = sorted(removed, key=lambda line: (line.added, line.number))[:MOST_LINES]
    for line in gone:
        changes[removed[line]].append(("removed", line.text))
    for line in sorted([*lines[:MOST_LINES], *gone], key=lambda line: line.number):
        changes[line.added].append(("added", line.text))
    return {
        "agent": agent,
        "path": file.path,
        "lines": [
            (line.text, revisions[line.added], calls.call_of(line) or revisions[line.added])
            for line in lines[:MOST_LINES]
        ],
        "versions": list(zip(revisions, changes, strict=True)),
        "most_lines": MOST_LINES if max(len(lines), len(removed)) > MOST_LINES else None,
    }
