import gc
import os
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connections
from django.urls import reverse

from replayer.accounts.views import first_account_link
from replayer.home import default_port, note_port
from replayer.jobs.worker import keep_a_worker_running
from replayer.library.database import prepare_database

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Command(BaseCommand):
    help = "Starts the site and an import worker."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", default=default_port(), type=int, help="0 picks a free one.")
        parser.add_argument("--workers", default=1, type=int, help="0 if they run elsewhere.")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if host not in _LOOPBACK and not settings.REPLAYER_URL:
            raise CommandError(
                f"A personal server has no sign-in, so it cannot listen on {host}. "
                "Set REPLAYER_URL to its public address to make it a shared server."
            )
        if not (settings.ASSETS / "static/build/manifest.json").exists():
            raise CommandError("The frontend is not built. Run `make build`.")
        prepare_database()
        invitation = first_account_link()
        connections.close_all()

        def on_listening(port: int) -> None:
            note_port(settings.REPLAYER_HOME, port)
            self.stdout.write(f"Replayer is listening at http://localhost:{port}")
            if invitation:
                self.stdout.write(f"Make the first account at {invitation}")
            self.stdout.flush()
            for _ in range(workers):
                keep_a_worker_running()

        # Importing Daphne installs its event loop, which other commands should not pay for.
        from replayer.server.daphne_server import Site

        site = Site(host, port, on_listening)
        reverse("library")  # Loads every view.
        # A full collection would walk all that is loaded by now, and hold up everyone meanwhile.
        gc.freeze()
        # By default, a request that unpacks an hour's events would set off dozens of collections.
        gc.set_threshold(50_000)
        site.run()
        if site.failure:
            raise CommandError(f"{site.failure} Choose another with --port.")
        # If a request outlasted the wait, its thread now waits for the stopped event loop, and a
        # normal exit would wait for that thread for ever. Its transaction is rolled back.
        os._exit(0)
