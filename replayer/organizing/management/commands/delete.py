from typing import Any

from django.core.management import BaseCommand, CommandParser

from replayer.importing.delete import delete_hours, delete_run
from replayer.library.database import prepare_database
from replayer.organizing.management.addresses import stored_scope


class Command(BaseCommand):
    help = "Removes a run, an agent or an hour. Source files are left alone."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("run", metavar="RUN[/AGENT[/HOUR]]")

    def handle(self, *args: Any, run: str, **options: Any) -> None:
        prepare_database()
        scope = stored_scope(run)
        if scope.agent is None:
            delete_run(scope.run)
        else:
            delete_hours(scope)
        self.stdout.write(f"Deleted {scope}.")
