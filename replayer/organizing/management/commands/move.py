from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from replayer.library.database import prepare_database
from replayer.organizing.management.addresses import scope_at, stored_scope
from replayer.organizing.move import MoveError, move_hours


class Command(BaseCommand):
    help = "Moves an hour or an agent, with its clips, to another number, agent or run."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", metavar="RUN/AGENT[/HOUR]")
        parser.add_argument("target", metavar="RUN[/AGENT[/HOUR]]", help="The rest stays the same.")

    def handle(self, *args: Any, source: str, target: str, **options: Any) -> None:
        prepare_database()
        old, new = stored_scope(source), scope_at(target)
        if old.agent is None or (new.number and not old.number):
            raise CommandError(f"Name one {'hour' if new.number else 'agent or hour'} to move.")
        try:
            moved = move_hours(old, new.run, new.agent or "", new.number)
        except MoveError as error:
            raise CommandError(error) from error
        self.stdout.write(f"Moved {old} to {moved}.")
