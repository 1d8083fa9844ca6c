import csv
import io
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError, CommandParser
from rich.cells import cell_len, set_cell_size

from replayer.library.access import Operator
from replayer.library.database import prepare_database
from replayer.library.errors import UpdatingError
from replayer.tables.cells import flat_rows
from replayer.tables.errors import QueryError
from replayer.tables.queries import Answer, whole_answer


class Command(BaseCommand):
    help = "Runs one query over the tables."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("query", metavar="QUERY", help="One SELECT, in DuckDB's SQL.")
        parser.add_argument("--format", choices=_FORMATS, default="table")

    def handle(self, *args: Any, query: str, format: str, **options: Any) -> None:
        prepare_database()
        try:
            answer = whole_answer(Operator(), query)
        except (QueryError, UpdatingError) as error:
            raise CommandError("\n".join(map(_printable, str(error).split("\n")))) from error
        text = _FORMATS[format](answer)
        if self.stdout.isatty():
            text = "\n".join(map(_printable, text.split("\n")))
        self.stdout.write(text)


def _printable(text: str) -> str:
    """A run's text must not reach the terminal as control codes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


_WIDEST = 80


def _table(answer: Answer) -> str:
    rows = [["" if c is None else _printable(str(c)) for c in row] for row in flat_rows(answer)]
    columns = []
    for cells in zip(*rows, strict=True):
        width = max(map(cell_len, cells))
        if cells[0] != "url":  # A link is no use unless it is whole.
            width = min(width, _WIDEST)
        fitted = [
            f"{set_cell_size(c, width - 1)}…" if cell_len(c) > width else set_cell_size(c, width)
            for c in cells
        ]
        columns.append([fitted[0], "-" * width, *fitted[1:]])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def _csv(answer: Answer) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(flat_rows(answer))
    return text.getvalue()


def _json(answer: Answer) -> str:
    if len(set(names := answer["columns"])) < len(names):
        raise CommandError("JSON needs a different name for each column. Rename some with AS.")
    return msgspec.json.encode(
        [dict(zip(names, row, strict=True)) for row in answer["rows"]]
    ).decode()


_FORMATS = {"table": _table, "csv": _csv, "json": _json}
