from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command


class Command(BaseCommand):
    help = "The same as `serve`, with the address spelled Django's way."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address", nargs="?", default="8000", help="PORT or HOST:PORT")
        parser.add_argument("--noreload", action="store_true", help="It never reloads.")

    def handle(self, *args: Any, address: str, **options: Any) -> None:
        host, _, port = address.rpartition(":")
        if not port.isdecimal():
            raise CommandError(f"{address} is not a PORT or HOST:PORT.")
        call_command("serve", host=host or "127.0.0.1", port=int(port))
