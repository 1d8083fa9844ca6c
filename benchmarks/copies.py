"""Grows a library by copying its stored rows, since importing as many hours would take too long.

Tables and columns are read from the models. Run with a site's settings.
"""

import sqlite3
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from graphlib import TopologicalSorter
from typing import Any

import django

django.setup()

from django.apps import apps  # noqa: E402
from django.core.management.color import no_style  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.db.models import Field, Max, Model, QuerySet  # noqa: E402
from django.db.models.functions import Concat, Left  # noqa: E402

from replayer.library.blobs import drop_unused_blobs  # noqa: E402
from replayer.library.models import Agent, Hour, Recording, Run, Transcript  # noqa: E402

NewIds = dict[type[Model], dict[int, int]]
_quoted = connection.ops.quote_name


def _links(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.concrete_fields if field.related_model]


def _tables_of_a_run() -> list[type[Model]]:
    """The models that link to a run, however indirectly. Each follows those that it links to."""
    parents = {each: {link.related_model for link in _links(each)} for each in apps.get_models()}
    found: list[type[Model]] = [Run]
    for model in TopologicalSorter(parents).static_order():
        if parents[model].intersection(found):
            found.append(model)
    return found[1:]


_TABLES = _tables_of_a_run()
_EVERY_TABLE: list[type[Model]] = [Run, *_TABLES]
_LINKED = {link.related_model for model in _TABLES for link in _links(model)}


def _renumbering(field: "Field[Any, Any]", new: Mapping[int, int]) -> str:
    cases = " ".join(f"WHEN {old} THEN {pk}" for old, pk in new.items())
    return f"CASE {_quoted(field.column)} {cases} END"


def _copy_rows(rows: QuerySet[Any], ids: NewIds, changed: Mapping[str, str]) -> None:
    """The rows never leave the database. `changed` holds SQL for some of the columns."""
    model, key = rows.model, rows.model._meta.pk
    values = {field.column: _quoted(field.column) for field in model._meta.concrete_fields}
    if model in _LINKED:
        first = model.objects.aggregate(last=Max("pk"))["last"] + 1
        old = rows.order_by("pk").values_list("pk", flat=True)
        ids[model] = {pk: first + place for place, pk in enumerate(old)}
        values[key.column] = _renumbering(key, ids[model])
    elif key.auto_created:
        del values[key.column]
    for link in _links(model):
        if link.related_model in ids:
            values[link.column] = _renumbering(link, ids[link.related_model])
    values |= changed
    table, key_column = _quoted(model._meta.db_table), _quoted(key.column)
    chosen, parameters = rows.values("pk").query.sql_with_params()
    # The only conflict is a file's content that the run already has.
    connection.cursor().execute(
        f"INSERT INTO {table} ({', '.join(map(_quoted, values))})"
        f" SELECT {', '.join(values.values())} FROM {table}"
        f" WHERE {key_column} IN ({chosen}) ORDER BY {key_column} ON CONFLICT DO NOTHING",
        parameters,
    )


def _copy_hours(hours: QuerySet[Hour], into: Run, agent: str = "") -> None:
    """Copies hours of one run. With `agent`, they are that agent's, on an island of its own."""
    ids: NewIds = {Run: {hours[0].agent.run_id: into.pk}}
    chosen: dict[type[Model], QuerySet[Any]] = {
        Hour: hours,
        Agent: Agent.objects.filter(pk__in=hours.values("agent")),
        Recording: Recording.objects.filter(pk__in=hours.values("recording")),
        Transcript: Transcript.objects.filter(pk__in=hours.values("transcript")),
    }
    renamed: dict[type[Model], dict[str, str]] = {
        Agent: {"name": f"'{agent}'", "title": "''"},
        Recording: {"digest": f"'{agent}' || substr(digest, {len(agent) + 1})"},
    }
    for model in _TABLES:
        owners = {f"{link.name}__in": ids.get(link.related_model, ()) for link in _links(model)}
        rows = chosen[model] if model in chosen else model._default_manager.filter(**owners)
        if rows.exists():
            _copy_rows(rows, ids, renamed.get(model, {}) if agent else {})
    # Otherwise whatever is kept by revision would be shared with the original.
    copied = Hour.objects.filter(pk__in=ids[Hour].values())
    copied.update(revision=Concat("pk", Left("revision", 22), output_field=Hour.revision.field))


def _hours_of(run: str) -> QuerySet[Hour]:
    return Hour.objects.filter(agent__run__name=run)


def copy_as_run(name: str, hours: QuerySet[Hour], agents: Iterable[str] = ("",)) -> None:
    """With `agents`, each of those names gets a copy of the hours."""
    masked = hours[0].agent.run.token_digests
    run = Run.objects.create(name=name, title=name, token_digests=masked)
    for agent in agents:
        _copy_hours(hours, run, agent)
    drop_unused_blobs(run)


@contextmanager
def _loading() -> Iterator[None]:
    """Skips the checks of links, and leaves the database as it would be after a quiet while."""
    is_postgres, cursor = connection.vendor == "postgresql", connection.cursor()
    if is_postgres:
        cursor.execute("SET session_replication_role = replica")
    with connection.constraint_checks_disabled():
        yield
    for statement in connection.ops.sequence_reset_sql(no_style(), _EVERY_TABLE):
        cursor.execute(statement)
    if is_postgres:
        cursor.execute("VACUUM ANALYZE")


def to_840_hours() -> None:
    """Adds to the 540 that are imported."""
    with _loading():
        for name in ("quiet-2", "quiet-3"):
            with transaction.atomic():
                copy_as_run(name, _hours_of("quiet-1"))


def to_8400_hours() -> None:
    """Adds `usual` with 30 hours, `tenfold` with 300, and 294 quiet runs with 20 or 25."""
    with _loading():
        with transaction.atomic():
            copy_as_run("usual", _hours_of("large").filter(agent__name="agent01"))
            copy_as_run("tenfold", _hours_of("usual"), [f"agent{n:02}" for n in range(1, 11)])
            copy_as_run("trial-001", _hours_of("quiet-1").filter(number__lte=5))
        for number in range(2, 295):
            with transaction.atomic():
                last = 5 if number <= 270 else 4
                copy_as_run(f"trial-{number:03}", _hours_of("trial-001").filter(number__lte=last))


def from_sqlite(path: str) -> None:
    """Fills an empty Postgres library with the runs of an SQLite one."""
    with _loading(), closing(sqlite3.connect(path)) as source:
        for model in _EVERY_TABLE:
            columns = ", ".join(_quoted(field.column) for field in model._meta.local_fields)
            table = _quoted(model._meta.db_table)
            with connection.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as target:
                for row in source.execute(f"SELECT {columns} FROM {table}"):
                    target.write_row(row)


if __name__ == "__main__":
    task, *arguments = sys.argv[1:]
    globals()[task](*arguments)
    print(Hour.objects.count())
