"""Rows of `hours` and `notes`. They differ by who asks, so they are never kept in a file."""

from collections.abc import Iterator, Sequence

from replayer.analysis.measures import MEASURES
from replayer.analysis.stats import api_stats
from replayer.library.access import Visitor
from replayer.library.models import Run
from replayer.measures.facts import facts_by_run
from replayer.notes.access import visible_notes
from replayer.notes.queries import in_order
from replayer.server.links import hour_url
from replayer.tables.rows.batches import one_row
from replayer.tables.table import Batch


def hours(visitor: Visitor, runs: Sequence[Run]) -> Iterator[Batch]:
    for run, every_hour in facts_by_run(visitor, runs).items():
        for hour in every_hour:
            place = {
                "run": run.name,
                "agent": hour.agent,
                "hour": hour.number,
                "island": hour.recording,
                "page": hour_url(run.name, hour.agent, hour.number),
            }
            measured = {measure.key: measure.read(hour) for measure in MEASURES}
            yield one_row(place, program=hour.program, **(measured | api_stats(hour.stats)))


def notes(visitor: Visitor, runs: Sequence[Run]) -> Iterator[Batch]:
    for note in in_order(visible_notes(visitor).filter(hour__agent__run__in=runs)):
        agent = note.hour.agent
        yield one_row(
            {"run": agent.run.name, "agent": agent.name, "hour": note.hour.number},
            t=None if note.start is None else note.start / 1000,
            end=None if note.end is None else note.end / 1000,
            id=note.pk,
            entry=note.entry,
            text=note.text,
            tags=note.tags,
            author=note.author,
            model=note.model or None,
            url=note.get_absolute_url(),
        )
