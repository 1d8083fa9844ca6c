"""Brings the tables that someone asks for up to date, with just the runs that are given."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import msgspec

from replayer.library.access import Visitor
from replayer.library.errors import UpdatingError
from replayer.library.models import Hour, Run
from replayer.library.updates import OUTDATED, update_if_few
from replayer.tables.definitions import HOURS, NOTES
from replayer.tables.engine.messages import Source
from replayer.tables.errors import TablesChangedError
from replayer.tables.parts import make, parts_of
from replayer.tables.rows import personal
from replayer.tables.table import Table, parquet_files

T = TypeVar("T")

_PERSONAL = {HOURS: personal.hours, NOTES: personal.notes}
_ATTEMPTS = 3


def sources_of(tables: Iterable[Table], visitor: Visitor, runs: Sequence[Run]) -> list[Source]:
    """Refuses while hours are being updated, since a count without them would look right."""
    if tables := list(tables):
        outdated = Hour.objects.filter(OUTDATED, agent__run__in=runs)
        if outdated.exists():
            update_if_few(outdated)
            if outdated.exists():
                raise UpdatingError
    return [_source(table, visitor, runs) for table in tables]


def _source(table: Table, visitor: Visitor, runs: Sequence[Run]) -> Source:
    rows = _PERSONAL.get(table)
    if not rows and (parts := parts_of(table, runs)):
        make(parts)
        paths = [str(part.path) for part in parts]
        return Source(table.name, table.selecting(parquet_files(paths)), paths=paths)
    batches = msgspec.json.encode(list(rows(visitor, runs)) if rows else []).decode()
    return Source(table.name, table.selecting(f"({table.from_list('$1')})"), batches=batches)


def despite_changes(read: Callable[[], T]) -> T:
    """Starts again if an import, masking or deletion discards a file before it has been read."""
    for _ in range(_ATTEMPTS):
        try:
            return read()
        except TablesChangedError:
            continue
    raise UpdatingError
