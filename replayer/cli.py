"""The `replayer` command, which is Django's `manage.py` with a shorter help page."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import InterfaceError, OperationalError

COMMANDS = {
    "serve": "viewer",
    "demo": "sharing",
    "import": "ingest",
    "upload": "ingest",
    "export": "sharing",
    "delete": "ingest",
    "reindex": "ingest",
    "worker": "ingest",
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "replayer.settings"
    try:
        if sys.argv[1:] in ([], ["-h"], ["--help"]):
            print(_usage())
        else:
            execute_from_command_line()
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"replayer: {error}")
    except (OperationalError, InterfaceError) as error:
        sys.exit(f"replayer: the database failed: {error}")
    except MemoryError:
        sys.exit("replayer: there is not enough memory")
    except KeyboardInterrupt:
        sys.exit("Interrupted.")


def _usage() -> str:
    import_module("django").setup()
    lines = [
        f"  {name:<8} {import_module(f'replayer.{app}.management.commands.{name}').Command.help}"
        for name, app in COMMANDS.items()
    ]
    footer = "`replayer COMMAND --help` explains one; `replayer help` adds Django's own."
    return "\n".join(["usage: replayer COMMAND [OPTIONS]", "", *lines, "", footer])
