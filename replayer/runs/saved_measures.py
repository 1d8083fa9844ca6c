"""Works out the measures that a user made: tags, saved searches and saved queries."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import isfinite
from typing import cast

from django.db.models import QuerySet

from replayer.analysis.measures import Combination, Measure
from replayer.library.access import Visitor
from replayer.library.errors import UpdatingError
from replayer.library.models import Run
from replayer.measures.models import SavedMeasure
from replayer.notes.access import visible_notes
from replayer.runs.remembered import Remembered
from replayer.search.errors import SearchError
from replayer.search.saved import count_by_hour
from replayer.tables.errors import BusyError, QueryError
from replayer.tables.queries import run_query

_MOST_ROWS = 10_000
_REMEMBERED_S = 3600

ByHour = Mapping[tuple[str, int], float | None]
"""By the agent's name and the hour's number."""


class MeasureError(Exception):
    """Why a saved measure gives no figures."""


def saved_by(visitor: Visitor) -> QuerySet[SavedMeasure]:
    own = SavedMeasure.objects.filter(owner=visitor.user).order_by("pk")
    return own if visitor.may_upload else own.none()


def tag_measures(visitor: Visitor, runs: Sequence[Run]) -> list[Measure]:
    """A measure for each tag that the visitor sees in these runs, in one query."""
    notes = visible_notes(visitor).filter(hour__agent__run__in=runs)
    place = "hour__agent__run__name", "hour__agent__name", "hour__number"
    counts: dict[str, Counter[object]] = defaultdict(Counter)
    for tags, *hour in notes.values_list("tags", *place):
        for tag in tags:
            counts[tag][tuple(hour)] += 1

    def measure(tag: str) -> Measure:
        return Measure(
            f"tag:{tag}",
            f"Tag: {tag}",
            "Tags",
            f"Notes with the tag “{tag}”.",
            lambda hour: counts[tag][hour.run, hour.agent, hour.number],
        )

    return [measure(tag) for tag in sorted(counts, key=str.casefold)]


def work_out(visitor: Visitor, saved: SavedMeasure, runs: Sequence[Run]) -> Measure:
    """Runs the search or the query as the visitor, once for each run."""
    by_run = {run.name: values_by_hour(visitor, saved, run) for run in runs}
    # A query that counts has no row for an hour with nothing to count.
    is_count = saved.query and saved.combination == "Total"
    absent = {name: 0 if is_count and own else None for name, own in by_run.items()}
    is_whole = all(not (value or 0) % 1 for own in by_run.values() for value in own.values())
    return Measure(
        saved.key,
        saved.name,
        "Saved",
        saved.definition,
        lambda hour: by_run[hour.run].get((hour.agent, hour.number), absent[hour.run]),
        "count" if is_whole else "number",
        cast(Combination, saved.combination),
    )


def values_by_hour(visitor: Visitor, saved: SavedMeasure, run: Run) -> ByHour:
    def read() -> ByHour:
        if saved.query:
            return _answer_by_hour(visitor, saved, run)
        return count_by_hour(visitor, run.name, saved.search)

    question = saved.search, saved.query, saved.column
    try:
        return Remembered(visitor, _REMEMBERED_S).answer(question, run.name, read)
    except (SearchError, QueryError, BusyError, UpdatingError) as error:
        raise MeasureError(str(error)) from error


def _answer_by_hour(visitor: Visitor, saved: SavedMeasure, run: Run) -> ByHour:
    answer = run_query(visitor, saved.query, run=run, most_rows=_MOST_ROWS)
    columns, needed = answer["columns"], ("agent", "hour", saved.column)
    if lacking := [name for name in needed if name not in columns]:
        raise MeasureError(f"The query's answer has no column named “{lacking[0]}”.")
    if answer["truncated"]:
        raise MeasureError(f"The query gives more than {_MOST_ROWS:,} rows for one run.")
    values: dict[tuple[str, int], float | None] = {}
    for row in answer["rows"]:
        cells = dict(zip(columns, row, strict=True))
        agent, hour, value = (cells[name] for name in needed)
        if agent is None or hour is None or cells.get("run", run.name) != run.name:
            continue
        if not (isinstance(agent, str) and isinstance(hour, int)):
            raise MeasureError("“agent” must hold names, and “hour” whole numbers.")
        if (agent, hour) in values:
            raise MeasureError(
                f"The query gives more than one row for hour {hour} of {agent}."
                " Group it by agent and hour."
            )
        values[agent, hour] = _number(value, saved.column)
    return values


def _number(value: object, column: str) -> float | None:
    if value is None:
        return None
    if not isinstance(value, int | float):
        raise MeasureError(f"The column “{column}” must hold numbers.")
    return value + 0 if isfinite(value) else None  # Adding turns true into 1.
