"""The `replayer` command, which is Django's `manage.py` with a shorter help page."""

import gc
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import InterfaceError, OperationalError

COMMANDS = (
    *("serve", "demo", "import", "watch", "upload", "export", "sql", "tables", "mcp"),
    *("move", "delete", "reindex", "worker"),
)


def main() -> None:
    try:
        _set_up()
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


def _set_up() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "replayer.settings"
    # NumPy would start a thread for each core, for linear algebra that nothing here does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    django.setup()
    gc.freeze()  # Modules last as long as the process, so collections need not search them.


def _usage() -> str:
    apps = get_commands()
    lines = [f"  {name:<8} {load_command_class(apps[name], name).help}" for name in COMMANDS]
    footer = "`replayer COMMAND --help` explains one; `replayer help` adds Django's own."
    return "\n".join(["usage: replayer COMMAND [OPTIONS]", "", *lines, "", footer])
