"""Keeps tables as Parquet files, each with a few of a run's hours.

A file is named after the revisions of its hours. So one that exists is current, and an import
leaves all but the last few as they are.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from replayer.library.models import Hour, Run
from replayer.library.queries.explanation import run_names
from replayer.library.updates import UNMASKED
from replayer.tables import definitions
from replayer.tables.folders import folder_of, writing_in
from replayer.tables.rows import files, islands, transcripts
from replayer.tables.table import Batch, Table, literal

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

ROWS_VERSION = 1
"""Raise it when the same hours would give other rows in the same columns."""

_NEEDED = (
    *("number", "recording", "origin", "clock_points", "player_name"),
    *("agent__name", "agent__run__name"),
)


class _Stamp(NamedTuple):
    pk: int
    revision: str
    agent: int
    recording: int | None


class _Recipe(NamedTuple):
    rows: Callable[[Sequence[Hour]], Iterable[Batch]]
    group: Callable[[_Stamp], int | None]  # Which file an hour goes into, if any.


def _by_hours(count: int) -> Callable[[_Stamp], int | None]:
    return lambda hour: hour.pk // count


def _by_recordings(count: int) -> Callable[[_Stamp], int | None]:
    return lambda hour: None if hour.recording is None else hour.recording // count


# The quickest to make come first.
_RECIPES = {
    definitions.RESPONSES: _Recipe(transcripts.responses, _by_hours(64)),
    definitions.CHAT: _Recipe(islands.chat, _by_recordings(32)),
    definitions.EVENTS: _Recipe(islands.events, _by_recordings(16)),
    definitions.ACTIONS: _Recipe(islands.actions, _by_recordings(16)),
    definitions.LINES: _Recipe(files.lines, lambda hour: hour.agent),
    definitions.ENTRIES: _Recipe(transcripts.entries, _by_hours(16)),
    definitions.POSES: _Recipe(islands.poses, _by_recordings(4)),
}
KEPT_TABLES = tuple(_RECIPES)


@dataclass(frozen=True)
class Part:
    table: Table
    run: Run
    hours: Sequence[int]
    path: Path


def parts_of(table: Table, runs: Sequence[Run]) -> list[Part]:
    """The files that would make up the table now, whether or not they exist."""
    groups = {run.pk: defaultdict[int, list[_Stamp]](list) for run in runs}
    hours = Hour.objects.filter(agent__run__in=runs).order_by("pk")
    group_of = _RECIPES[table].group
    for run, *fields in hours.values_list("agent__run", *_Stamp._fields):
        if (group := group_of(stamp := _Stamp(*fields))) is not None:
            groups[run][group].append(stamp)
    return [part for run in runs for part in _named(table, run, groups[run.pk])]


def _named(table: Table, run: Run, groups: dict[int, list[_Stamp]]) -> Iterator[Part]:
    # An event's words use the names that the run's other hours give to parts of the island.
    revisions = tuple(stamp.revision for stamps in groups.values() for stamp in stamps)
    names = _names_at(run.name, revisions) if groups and table is definitions.EVENTS else []
    folder, shared = folder_of(run), (ROWS_VERSION, table.fields, names)
    for group, stamps in groups.items():
        digest = hashlib.sha256(msgspec.json.encode([shared, stamps])).hexdigest()[:24]
        path = folder / f"{table.name}-{group}-{digest}.parquet"
        yield Part(table, run, [stamp.pk for stamp in stamps], path)


@lru_cache(maxsize=1024)
def _names_at(run: str, revisions: tuple[str, ...]) -> list[tuple[str, str]]:
    """Cached while the run's hours stay the same, or each query would read every run's names."""
    return sorted(run_names(run).items())


def make(parts: Iterable[Part]) -> None:
    """Writes the files that do not exist, and deletes any earlier versions of them."""
    if missing := [part for part in parts if not part.path.exists()]:
        import duckdb  # Slow to load, and most commands never need it.

        with duckdb.connect(config={"temp_directory": ""}) as database:
            for part in missing:
                _make(database, part)


def _make(database: "DuckDBPyConnection", part: Part) -> None:
    with writing_in(part.path.parent):
        if part.path.exists():
            return
        for earlier in part.path.parent.glob(f"{part.path.name.rpartition('-')[0]}-*"):
            earlier.unlink()
        # An hour may have left the run, or be waiting for masking, since the part was named.
        current = Hour.objects.filter(pk__in=part.hours, agent__run=part.run).exclude(UNMASKED)
        hours = list(current.select_related("agent__run").only(*_NEEDED).order_by("pk"))
        draft = part.path.with_suffix(".draft")
        _write(database, part.table, _RECIPES[part.table].rows(hours) if hours else (), draft)
        draft.rename(part.path)


def discard_outdated(run: Run) -> None:
    """Deletes the files that no table is made of any more, such as a replaced recording's."""
    if (folder := folder_of(run)).exists():
        with writing_in(folder):
            current = {part.path for table in KEPT_TABLES for part in parts_of(table, [run])}
            for path in set(folder.iterdir()) - current:
                path.unlink()


def _write(
    database: "DuckDBPyConnection", table: Table, batches: Iterable[Batch], path: Path
) -> None:
    lines, longest = path.with_suffix(".jsonl"), 2**20
    try:
        with lines.open("wb") as file:
            for batch in batches:
                longest = max(longest, file.write(msgspec.json.encode(batch)) + file.write(b"\n"))
        rows, target = table.from_lines(str(lines), longest), literal(str(path))
        database.execute(f"COPY ({rows}) TO {target} (FORMAT parquet, COMPRESSION lz4_raw)")
    finally:
        lines.unlink(missing_ok=True)
