"""The hours of a home run, in order. The engine has no notion of them: each recording is one."""

import filecmp
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count, pairwise
from pathlib import Path

from replayer.formats.errors import FormatError
from replayer.formats.recording.outline import Outline, outline_of, read_outline
from replayer.ingest.planning.plan import PlannedHour
from replayer.library.models import Hour

_ENGINE_NAME = re.compile(r"[0-9]{8}_[0-9]{6}")
_GENERATION = re.compile(r"-g0*([1-9][0-9]{0,3})/")
_WORLD = re.compile(r"/worlds/world-([0-9]+)/")


@dataclass(eq=False)
class Stretch:
    """An hour of one world, with a seat for each agent who was in it."""

    number: int
    start: int | None  # Epoch milliseconds.
    length: int
    outline: Outline | None = None
    path: Path | None = None  # Of its recording, if that is among the files.
    digest: str = ""  # Of its recording, if that is stored.
    seats: dict[str, PlannedHour] = field(default_factory=dict)
    stored_sessions: dict[str, str] = field(default_factory=dict)  # Agent to session id.

    @property
    def end(self) -> int:
        return (self.start or 0) + self.length

    def seat(self, agent: str) -> PlannedHour:
        return self.seats.setdefault(agent, PlannedHour(agent=agent, number=self.number))

    def coincides_with(self, other: "Stretch") -> bool:
        if self.start is None or other.start is None:
            return False
        shared = min(self.end, other.end) - max(self.start, other.start)
        return 2 * shared >= min(self.length, other.length)


def stored_stretches(run: str) -> list[Stretch]:
    stretches: dict[tuple[int, int | None], Stretch] = {}
    hours = Hour.objects.filter(agent__run__name=run).order_by("number", "agent__name")
    for hour in hours.select_related("agent", "recording", "transcript"):
        if (key := (hour.number, hour.recording_id)) not in stretches:
            stretches[key] = _stored_stretch(hour)
        stretches[key].seat(hour.agent.name).player = hour.player
        if hour.transcript:
            stretches[key].stored_sessions[hour.agent.name] = hour.transcript.session_id
    return list(stretches.values())


def with_recordings(
    stored: list[Stretch], recordings: dict[Path, int | None], adding: bool
) -> list[Stretch]:
    """Gives each recording its stored hour, or else a new number. Numbers never change."""
    found = [_outlined(path) for path in recordings]
    indexed = None not in recordings.values()
    found.sort(key=lambda s: (indexed and recordings[s.path or Path()], s.start or 0, s.path))
    found[1:] = [new for before, new in pairwise(found) if not _is_copy(new, before)]
    stretches = list(stored)
    taken_over = {new: old for new in found if (old := _take_over(new, stretches, len(found)))}

    # Unrelated files that merely share a name count from 1, and so are refused as a conflict.
    continues = bool(taken_over) or (adding and all(map(_is_named_by_engine, recordings)))
    used = {stretch.number for stretch in stored} if continues else set()
    last: dict[str, int] = defaultdict(int)
    for new in found:
        world = world_of(new.path or Path())
        if new not in taken_over:
            generations = _GENERATION.findall((new.path or Path()).as_posix())
            earliest = max(last[world] + 1, int(generations[-1]) if generations else 1)
            new.number = next(number for number in count(earliest) if number not in used)
            stretches.append(new)
        last[world] = taken_over.get(new, new).number
    return stretches


def world_of(path: Path) -> str:
    """The authors' launchers can run several worlds side by side."""
    return "".join(_WORLD.findall(f"{path.as_posix()}/")[-1:])


def _is_copy(one: Stretch, other: Stretch) -> bool:
    if not (one.path and other.path and one.outline and one.outline == other.outline):
        return False
    return filecmp.cmp(one.path, other.path, shallow=False)


def _take_over(new: Stretch, stored: list[Stretch], recordings: int) -> Stretch | None:
    free = [old for old in stored if old.path is None]
    matches = [old for old in free if old.start == new.start]
    matches += [old for old in free if old.coincides_with(new)]
    if recordings == len(stored) == 1 and not stored[0].digest:
        matches += stored
    if not matches:
        return None
    old = matches[0]
    old.path, old.start, old.length, old.outline = new.path, new.start, new.length, new.outline
    return old


def _stored_stretch(hour: Hour) -> Stretch:
    if hour.recording is None:
        return Stretch(hour.number, hour.origin, hour.duration)
    log, end = hour.recording.log, hour.recording.end
    outline = outline_of(log, end)
    return Stretch(hour.number, log.created_at, end, outline, digest=hour.recording.digest)


def _outlined(path: Path) -> Stretch:
    """An unreadable recording keeps its place, by its name, and fails when it is imported."""
    stretch = Stretch(0, None, 0, path=path)
    with suppress(ValueError):
        named = datetime.strptime(path.stem, "%Y%m%d_%H%M%S").replace(tzinfo=UTC)
        stretch.start = round(named.timestamp() * 1000)
    with suppress(FormatError, OSError):
        stretch.outline = read_outline(path)
        stretch.start, stretch.length = stretch.outline.created_at, stretch.outline.end
    return stretch


def _is_named_by_engine(path: Path) -> bool:
    return bool(_ENGINE_NAME.fullmatch(path.stem)) or path.parent.name == "recordings"
