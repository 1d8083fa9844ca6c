from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from replayer.ingest.batch import import_hours
from replayer.ingest.planning import make_plan
from replayer.ingest.sources import examine
from replayer.ingest.summary import summarise
from replayer.ingest.terminal import Report
from replayer.library.database import prepare_database


class Command(BaseCommand):
    help = "Imports folders, archives, recordings or transcripts."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sources", nargs="+", metavar="SOURCE")
        parser.add_argument("--name", metavar="RUN", help="The run to make or add to.")
        parser.add_argument("--agent", help="Whose transcripts these are, if that is unclear.")

    def handle(
        self, *args: Any, sources: list[str], name: str | None, agent: str | None, **options: Any
    ) -> None:
        prepare_database()
        report = Report()
        with TemporaryDirectory(prefix="unpacked-", dir=settings.REPLAYER_HOME) as scratch:
            findings, errors = examine(map(Path, sources), name, Path(scratch))
            plan = make_plan(findings, adding=name is not None, agent=agent)
            report.begin(summarise(plan), errors + plan.errors)
            report.follow(import_hours(plan.hours), len(plan.hours))
        report.conclude(settings.REPLAYER_URL or "http://localhost:8000")
        if report.failed:
            raise SystemExit(1)
