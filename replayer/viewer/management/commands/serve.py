from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connections

from replayer.library.database import prepare_database

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Command(BaseCommand):
    help = "Starts the site."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", default=8000, type=int, help="0 picks a free one.")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not (settings.ASSETS / "static/build/manifest.json").exists():
            raise CommandError("The frontend is not built. Run `make build`.")
        if host not in _LOOPBACK:
            raise CommandError(f"A personal server has no sign-in, so it cannot listen on {host}.")
        prepare_database()
        connections.close_all()

        # Importing Daphne installs its event loop, which other commands should not pay for.
        from replayer.viewer.server import Site

        site = Site(host, port, self._announce)
        site.run()
        if site.failure:
            raise CommandError(f"{site.failure} Choose another with --port.")

    def _announce(self, port: int) -> None:
        self.stdout.write(f"Replayer is at http://localhost:{port}")
        self.stdout.flush()
