from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from replayer.ingest.deleting import delete_run
from replayer.library.database import prepare_database
from replayer.library.models import Run


class Command(BaseCommand):
    help = "Removes a run from the library. Its source files are left alone."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("run", metavar="RUN")

    def handle(self, *args: Any, run: str, **options: Any) -> None:
        prepare_database()
        found = Run.objects.filter(name=run).first()
        if found is None:
            raise CommandError(f"There is no run named {run!r}.")
        delete_run(found)
        self.stdout.write(f"Deleted {run}.")
