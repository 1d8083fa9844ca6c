from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import track

from replayer.ingest.reindexing import reindex_hours
from replayer.library.database import prepare_database
from replayer.library.models import Hour, Run


class Command(BaseCommand):
    help = "Rebuilds events, statistics, file versions and the search index from stored data."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("run", nargs="?", metavar="RUN", help="By default, every run.")

    def handle(self, *args: Any, run: str | None, **options: Any) -> None:
        prepare_database()
        runs = Run.objects.filter(name=run) if run else Run.objects.all()
        if run and not runs:
            raise CommandError(f"There is no run named {run!r}.")
        hours = list(Hour.objects.filter(agent__run__in=runs).values_list("pk", flat=True))
        hidden = not Console().is_terminal
        done = sum(
            track(reindex_hours(hours), "Reindexing", len(hours), transient=True, disable=hidden)
        )
        self.stdout.write(f"Hours reindexed: {done}.")
        if done < len(hours):
            raise CommandError(f"{len(hours) - done} could not be reindexed.")
