from typing import Any

from django.core.management import BaseCommand, CommandParser

from replayer.importing.delete import delete_hours, delete_run
from replayer.library.database import prepare_database
from replayer.notes.models import Note
from replayer.organizing.management.addresses import stored_scope


class Command(BaseCommand):
    help = "Removes a run, an agent or an hour, with its notes and clips. Source files stay."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("run", metavar="RUN[/AGENT[/HOUR]]")

    def handle(self, *args: Any, run: str, **options: Any) -> None:
        prepare_database()
        scope = stored_scope(run)
        notes = Note.objects.filter(hour__in=scope.hours()).count()
        if scope.agent is None:
            delete_run(scope.run)
        else:
            delete_hours(scope)
        with_notes = f", and its {notes:,} note{'s' * (notes > 1)}" if notes else ""
        self.stdout.write(f"Deleted {scope}{with_notes}.")
