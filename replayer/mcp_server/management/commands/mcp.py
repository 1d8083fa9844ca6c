import os
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.management import BaseCommand, CommandError

from replayer.library.database import prepare_database
from replayer.mcp_server.caller import Caller


class Command(BaseCommand):
    help = "Lets your own agent query the library: an MCP server on standard input and output."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        caller = Caller(os.environ.get("REPLAYER_TOKEN", "").strip())
        try:
            caller.visitor()
        except PermissionDenied as error:
            raise CommandError(error) from error

        # The SDK takes a second to import, which `replayer --help` should not pay for.
        from replayer.mcp_server.server import make_server

        make_server(caller).run("stdio")
