"""Keeps a user's small write, such as a note or a title, from waiting long behind an import."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from replayer.home import exclusively
from replayer.library.models import Run

_WRITES = "BEGIN", "INSERT", "UPDATE", "DELETE"


def lock_run(pk: int) -> Run:
    """Locks what a run's hours share, until the transaction ends. Lock hours first.

    It leaves the run's own row free, so that the run can be renamed meanwhile.
    """
    if connection.vendor == "postgresql":  # SQLite has one writer at a time.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [pk])
    return Run.objects.get(pk=pk)


@contextmanager
def long_transaction() -> Iterator[None]:
    """On SQLite, long transactions queue among themselves, so a small one waits for only one."""
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    lock_file = settings.REPLAYER_HOME / "long-writer.lock"
    with exclusively(lock_file) if queues else nullcontext(), transaction.atomic():
        yield


def make_writers_take_turns(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """SQLite has no queue. A writer only tries again, and an import would keep getting in first."""
    if connection.vendor == "sqlite" and _in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _in_turn)


def _in_turn(
    execute: Callable[..., Any], sql: str, values: Any, many: bool, context: dict[str, Any]
) -> Any:
    if not sql.startswith(_WRITES) or context["connection"].connection.in_transaction:
        return execute(sql, values, many, context)
    with exclusively(settings.REPLAYER_HOME / "next-writer.lock"):
        return execute(sql, values, many, context)
