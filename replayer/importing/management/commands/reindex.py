from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db.models import Q
from rich.console import Console
from rich.progress import track

from replayer.importing.reindex import reindex_hours
from replayer.library.database import prepare_database
from replayer.library.models import Hour, Run
from replayer.library.updates import OUTDATED


class Command(BaseCommand):
    help = "Rebuilds events, statistics, file versions and the search index from stored data."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("run", nargs="?", metavar="RUN", help="By default, every run.")
        parser.add_argument(
            "--outdated", action="store_true", help="Only what a worker would do after an upgrade."
        )

    def handle(self, *args: Any, run: str | None, outdated: bool, **options: Any) -> None:
        prepare_database()
        runs = Run.objects.filter(name=run) if run else Run.objects.all()
        if run and not runs:
            raise CommandError(f"There is no run named {run!r}.")
        chosen = Hour.objects.filter(OUTDATED if outdated else Q(), agent__run__in=runs)
        hours = list(chosen.order_by("agent", "number").values_list("pk", flat=True))
        results = reindex_hours(hours, only_outdated=outdated)
        hidden = not Console().is_terminal
        done = sum(track(results, "Reindexing", len(hours), transient=True, disable=hidden))
        self.stdout.write(f"Hours reindexed: {done}.")
        if done < len(hours):
            raise CommandError(f"{len(hours) - done} could not be reindexed.")
