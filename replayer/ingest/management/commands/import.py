from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from replayer.formats.errors import FormatError
from replayer.formats.layouts import FoundHour, find_hours, joined
from replayer.ingest.batch import import_hours
from replayer.ingest.importing import Outcome
from replayer.ingest.terminal import Report
from replayer.library.database import prepare_database


class Command(BaseCommand):
    help = "Imports folders of hours, recordings or transcripts."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sources", nargs="+", metavar="SOURCE")
        parser.add_argument("--name", metavar="RUN", help="The run to make or add to.")

    def handle(self, *args: Any, sources: list[str], name: str | None, **options: Any) -> None:
        prepare_database()
        report = Report()
        hours: list[FoundHour] = []
        for source in sources:
            try:
                hours += [replace(h, run=name or h.run) for h in find_hours(Path(source))]
            except (FormatError, OSError) as error:
                report.add(Outcome(source, "failed", error=f"{source}: {error}"))
        if hours := joined(hours):
            report.follow(import_hours(hours), len(hours))
        report.conclude("http://localhost:8000")
        if report.failed:
            raise SystemExit(1)
