"""A workspace, lines of a file, a diff or blame."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from replayer.analysis.clock import clock_time
from replayer.file_history.revisions import Revision, lines_of, revisions_of
from replayer.library import blobs
from replayer.library.models import Agent, Hour
from replayer.library.queries import workspace
from replayer.library.schemas import FileItem
from replayer.posts.blocks import File, Line, Source, Workspace, WorkspaceFile
from replayer.posts.links import Link
from replayer.posts.sources.clip_maker import ClipMaker
from replayer.posts.sources.reading import LinkError, first_of, whole_number
from replayer.sharing.access import default_title
from replayer.sharing.content import Content

MOST_LINES = 300

_MOST_COMPARED_LINES = 20_000
_CONTEXT_LINES = 2


def in_hour(link: Link, maker: ClipMaker, hour: Hour, ms: int) -> Source:
    ms = hour.duration if link.query.get("version") == "end" else min(ms, hour.duration)
    versions = workspace.versions(hour)
    present = workspace.files_at(versions, ms)
    if not (path := link.query.get("file")):
        return _workspace(maker, hour, ms, list(present.values()))
    digest = workspace.digest_of(present, path)
    title, run = f"{path} · {default_title(hour)}", hour.agent.run_id
    if link.query.get("view") != "changes":
        lines = [Line(n, text) for n, text in enumerate(_text_lines(run, digest), 1)]
        return _file(hour.agent, path, "lines", _chosen(link, lines), title, [hour.pk])
    own = [version for version in versions if version["path"] == path]
    place = _open_change(own, own.index(present[path]), whole_number(link, "change"))
    lines = list(_diff(run, own[place - 1]["blob"] if place else None, own[place]["blob"]))
    return _file(hour.agent, path, "diff", lines, title, [hour.pk])


def last_workspace(link: Link, maker: ClipMaker) -> Source:
    agent = maker.author.agent(link.route["run"], link.route["agent"])
    last = agent.hours.filter(file_versions__isnull=False).order_by("number").last()
    if last is None:
        raise LinkError("This agent has no files.")
    return in_hour(link, maker, last, last.duration)


def history(link: Link, maker: ClipMaker) -> Source:
    """As the file's history page shows it. Its address counts versions from 1."""
    agent, path = maker.author.agent(link.route["run"], link.route["agent"]), link.route["path"]
    revisions = revisions_of(agent, path)
    number = min(whole_number(link, "version") or len(revisions), len(revisions))
    shown, tab = revisions[number - 1], link.query.get("view")
    title = f"{path} · {agent.label}, hour {shown['hour']}"
    if tab == "changes":
        since = whole_number(link, "from")
        since = number - 1 if since is None or since > len(revisions) else since
        read = [shown, *revisions[:since][-1:]]
        lines = list(_diff(agent.run_id, read[1]["blob"] if since else None, shown["blob"]))
        return _file(agent, path, "diff", lines, title, _hours(agent, read))

    _text_lines(agent.run_id, shown["blob"])  # Refuses what is not text.
    state = lines_of(agent, revisions).at(number - 1)
    is_removed = tab == "removed"
    traced = [
        (None if is_removed else n, line.text, revisions[line.added])
        for n, line in enumerate(state.removed if is_removed else state.lines, 1)
        if link.query.get("q", "").casefold() in line.text.casefold()
    ]
    change = "removed" if is_removed else ""
    lines = [Line(n, text, change, added["hour"], added["t"]) for n, text, added in traced]
    hours = _hours(agent, [shown, *(added for _, _, added in traced)])
    return _file(agent, path, "blame", _chosen(link, lines), title, hours)


def _open_change(own: list[FileItem], current: int, asked: int | None) -> int:
    """The version whose change the workspace panel opens: the one asked for, or the nearest."""
    changes = [place for place, version in enumerate(own) if version["t"] is not None]
    if not changes:
        raise LinkError("This file did not change in this hour.")
    if asked is not None and asked in changes:
        return asked
    is_untimed_next = any(version["origin"] == "snapshot" for version in own[current + 1 :][:1])
    return max(current + is_untimed_next, changes[0])


def _workspace(maker: ClipMaker, hour: Hour, ms: int, present: list[FileItem]) -> Source:
    if not (present and hour.duration):
        raise LinkError("The workspace has no known files at that moment.")
    files: list[FileItem] = [{**version, "t": None, "entry": None} for version in present]
    start = min(ms, hour.duration - 1)
    pk = maker.make(hour, start, start + 1, Content(files=files), transcript=False, workspace=True)
    listed = [WorkspaceFile(version["path"], version["size"]) for version in files]
    title = f"Workspace · {default_title(hour)}, at {clock_time(ms)}"
    view, scripted = "panel=workspace&panels=workspace", hour.agent.run.scripted
    return Source(Workspace(pk, view, listed, title=title, scripted=scripted), [hour.pk])


def _file(
    agent: Agent, path: str, view: str, lines: list[Line], title: str, hours: list[int]
) -> Source:
    if not lines:
        raise LinkError("Nothing changed." if view == "diff" else "The file has no such lines.")
    shown, left_out = first_of(lines, MOST_LINES)
    return Source(
        File(path, view, shown, left_out, title=title, scripted=agent.run.scripted), hours
    )


def _hours(agent: Agent, revisions: list[Revision]) -> list[int]:
    hours = agent.hours.filter(number__in={revision["hour"] for revision in revisions})
    return sorted(hours.values_list("pk", flat=True))


def _chosen(link: Link, lines: list[Line]) -> list[Line]:
    """Those of `lines=3-9` or `line=3`, or else all."""
    if not (asked := link.query.get("lines") or link.query.get("line")):
        return lines
    if not (match := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", asked)):
        raise LinkError("Give the lines as 3 or 3-9.")
    first, last = map(int, match.groups(match[1]))
    return [line for line in lines if first <= (line.number or 0) <= last]


def _text_lines(run: int, digest: str | None) -> list[str]:
    data = blobs.contents(run, [digest])[digest] if digest else b""
    if b"\0" in data:
        raise LinkError("This file is not text.")
    lines = data.decode(errors="replace").removesuffix("\n").split("\n") if data else []
    return [line.removesuffix("\r") for line in lines]


def _diff(run: int, old_digest: str | None, new_digest: str | None) -> Iterator[Line]:
    old, new = _text_lines(run, old_digest), _text_lines(run, new_digest)
    if len(old) + len(new) > _MOST_COMPARED_LINES:
        raise LinkError("This file is too long to compare. Link to some of its lines instead.")
    for index, group in enumerate(
        SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT_LINES)
    ):
        if index:
            yield Line(None, "", "gap")
        for action, old_start, old_end, start, end in group:
            if action != "equal":
                yield from (Line(None, text, "removed") for text in old[old_start:old_end])
            change = "" if action == "equal" else "added"
            yield from (Line(n + 1, new[n], change) for n in range(start, end))
