from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from replayer.library.access import Operator
from replayer.library.database import prepare_database
from replayer.library.errors import UpdatingError
from replayer.library.hour_range import HourRangeError
from replayer.library.models import Run
from replayer.tables.export import write_tables


class Command(BaseCommand):
    help = "Writes runs as Parquet tables."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("runs", metavar="RUN", nargs="+")
        parser.add_argument("--out", metavar="DIR", type=Path, required=True)
        parser.add_argument("--hours", default="", help="A range such as 11-30.")

    def handle(self, *args: Any, runs: list[str], out: Path, hours: str, **options: Any) -> None:
        prepare_database()
        found = Run.objects.in_bulk(filter(str.isprintable, runs), field_name="name")
        if unknown := [name for name in runs if name not in found]:
            raise CommandError(f"There is no run named {unknown[0]!r}.")
        out.mkdir(parents=True, exist_ok=True)
        try:
            written = write_tables(Operator(), [found[name] for name in sorted(found)], out, hours)
        except (HourRangeError, UpdatingError) as error:
            raise CommandError(error) from error
        for path, rows in written.items():
            self.stdout.write(f"{path}: {rows:,} {'row' if rows == 1 else 'rows'}")
