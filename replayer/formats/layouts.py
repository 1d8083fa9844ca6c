"""Finds the hours in a folder. Nothing is opened here, and no link is followed."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from replayer.formats.errors import FormatError

_HOUR = re.compile(r"hour_0*([1-9][0-9]{0,5})", re.IGNORECASE)
_AGENT = re.compile(r"agent[0-9]+", re.IGNORECASE)
_PARTS = "recording", "transcript", "workspace"


@dataclass(frozen=True)
class FoundHour:
    run: str
    agent: str | None  # None where the layout does not name one.
    number: int
    folder: Path
    recording: Path | None = None
    transcript: Path | None = None
    workspace: Path | None = None


def find_hours(source: Path) -> list[FoundHour]:
    """Takes the paper's dataset at any level, or a lone recording or transcript."""
    source = source.resolve()
    if not source.exists():
        raise FormatError("no such file or folder")
    if source.is_file():
        if source.suffix.lower() == ".clawrec":
            return [FoundHour(source.stem, None, 1, source.parent, recording=source)]
        return [FoundHour(source.stem, None, 1, source.parent, transcript=source)]
    hours = list(_hours_under(source, source))
    if not hours:
        raise FormatError("found no hour_NN folder, recording.clawrec or session.jsonl in it")
    return hours


def joined(hours: Iterable[FoundHour]) -> list[FoundHour]:
    """Makes one hour of a lone recording and a lone transcript that go by the same name."""
    places: dict[tuple[str, str | None, int], list[FoundHour]] = defaultdict(list)
    for hour in hours:
        others = places[hour.run, hour.agent, hour.number]
        for index, other in enumerate(others):
            if not any(getattr(hour, part) and getattr(other, part) for part in _PARTS):
                parts = {part: getattr(hour, part) or getattr(other, part) for part in _PARTS}
                others[index] = replace(other, **parts)
                break
        else:
            others.append(hour)
    return [hour for place in places.values() for hour in place]


def _hours_under(folder: Path, source: Path) -> Iterator[FoundHour]:
    with os.scandir(folder) as listing:
        children = {c.name.lower(): Path(c.path) for c in listing if not c.is_symlink()}
    recording, transcript = children.get("recording.clawrec"), children.get("session.jsonl")
    if _HOUR.fullmatch(folder.name) or recording or transcript:
        workspace = children.get("workspace")
        yield FoundHour(*_place(folder, source), folder, recording, transcript, workspace)
        return
    for name, child in sorted(children.items()):
        if child.is_dir() and not name.startswith((".", "__macosx")):
            yield from _hours_under(child, source)


def _place(folder: Path, source: Path) -> tuple[str, str | None, int]:
    """The run, agent and number of an hour's folder."""
    numbered = _HOUR.fullmatch(folder.name)
    if not numbered:
        return folder.name, None, 1
    agent = folder.parent
    if _AGENT.fullmatch(agent.name) or source in agent.parents:
        return agent.parent.name, agent.name, int(numbered[1])
    return source.name, None, int(numbered[1])
