from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import Signal

from replayer.home import exclusively

tables_ready = Signal()
"""Lets the packages above this one bring their own data up to date."""


def prepare_database() -> None:
    """Creates or upgrades the tables, and what is derived in them, if they need it."""
    try:
        with exclusively(settings.REPLAYER_HOME / "migrate.lock"):
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, skip_checks=True)
            tables_ready.send(None)
    except OperationalError as error:
        raise CommandError(f"Cannot open the database (see DATABASE_URL): {error}") from error


def pool_connections() -> None:
    """For the web server, where each request has a new thread and would connect anew."""
    if connection.vendor == "postgresql":
        connection.settings_dict["OPTIONS"]["pool"] = {"min_size": 2, "max_size": 16, "timeout": 10}
        connection.settings_dict.update(CONN_MAX_AGE=0, CONN_HEALTH_CHECKS=True)
