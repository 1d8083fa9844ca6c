import argparse
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, CommandParser

from replayer.jobs.worker import exit_when_stdin_closes, work_forever
from replayer.library.database import prepare_database


class Command(BaseCommand):
    help = "Starts one more worker, to import uploads and update stored hours."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--while-stdin-is-open", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *args: Any, while_stdin_is_open: bool, **options: Any) -> None:
        if while_stdin_is_open:
            exit_when_stdin_closes()
        prepare_database()
        with suppress(KeyboardInterrupt):
            work_forever()
