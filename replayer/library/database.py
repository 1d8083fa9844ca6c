import sqlite3
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import Signal

from replayer.home import exclusively

tables_ready = Signal()
"""Sent by every command, once the tables exist."""


def prepare_database() -> None:
    """Creates or upgrades the tables if they need it. Outdated hours are left to a worker."""
    try:
        with exclusively(settings.REPLAYER_HOME / "migrate.lock"):
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                if connection.vendor == "sqlite" and executor.loader.applied_migrations:
                    _copy_aside()
                call_command("migrate", verbosity=0, skip_checks=True)
            tables_ready.send(None)
    except OperationalError as error:
        raise CommandError(f"Cannot open the database (see DATABASE_URL): {error}") from error


def _copy_aside() -> None:
    """Copies an SQLite library before a migration, which cannot be undone."""
    library = Path(connection.settings_dict["NAME"])
    copy = library.with_stem(f"{library.stem}-before-upgrade-{datetime.now():%Y-%m-%d-%H%M%S}")
    try:
        copy.touch(mode=0o600)
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
    except (OSError, sqlite3.Error) as error:
        copy.unlink(missing_ok=True)
        raise CommandError(f"Cannot copy {library} before upgrading it: {error}") from error
    advice = "Delete that copy once all is well: it holds secrets that newer rules mask."
    print(f"Upgrading the library. It is kept as it was in {copy}. {advice}", file=sys.stderr)


def make_file_shrink(**_: object) -> None:
    """Has SQLite give back freed space at each commit. Turning that on rewrites the file, once."""
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        if cursor.execute("PRAGMA auto_vacuum").fetchone() == (0,):
            cursor.execute("PRAGMA auto_vacuum = FULL")
            try:
                cursor.execute("VACUUM")
            except OperationalError as error:
                print(f"Deleting runs will not shrink the library: {error}", file=sys.stderr)
            shrink_file()


def shrink_file() -> None:
    """Applies SQLite's log to the library, and empties it. If busy, SQLite does so later."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # Writers wait while this does, so it has a connection that soon gives up.
        name = connection.settings_dict["NAME"]
        with closing(sqlite3.connect(name, timeout=0.5, uri=True)) as brief:
            brief.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def pool_connections() -> None:
    """Pools Postgres connections. Each web request has a new thread, and would connect again."""
    if connection.vendor == "postgresql":
        connection.settings_dict["OPTIONS"]["pool"] = {"min_size": 2, "max_size": 16, "timeout": 10}
        connection.settings_dict.update(CONN_MAX_AGE=0, CONN_HEALTH_CHECKS=True)
