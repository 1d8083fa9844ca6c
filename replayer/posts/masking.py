"""Masks or erases what posts have frozen, when its hours are masked again or deleted."""

from collections.abc import Callable
from typing import Any
from urllib.parse import unquote_plus

from django.db.models import Q, QuerySet
from msgspec import structs

from replayer.formats.masking import Masker
from replayer.library.models import Hour, Run
from replayer.posts.blocks import GONE, AnyContent, File, Line, Query, Source, Unavailable
from replayer.posts.models import Publication


def mask_source(source: Source, masker: Masker) -> None:
    content = source.content
    for field in structs.fields(content):
        setattr(content, field.name, masker.record(getattr(content, field.name), field.type))
    if isinstance(content, File):
        _mask_across_lines(content, masker)
    if masker.text(spelled := unquote_plus(source.link)) != spelled:
        source.link = ""


def _mask_across_lines(file: File, masker: Masker) -> None:
    """A secret of several lines becomes one line, so the lines lose their numbers and marks."""
    whole = "\n".join(line.text for line in file.lines)
    if (masked := masker.text(whole)) != whole:
        file.view, file.lines = "lines", [Line(None, text) for text in masked.split("\n")]


def mask_publications(hour: Hour, masker: Masker, **_: Any) -> None:
    def masked(source: Source) -> Source:
        if hour.pk in source.hours or hour.agent.run_id in source.runs:
            mask_source(source, masker)
        return source

    _rewrite(Q(hours=hour) | Q(runs=hour.agent.run_id), masked)


def erase_from_publications(run: Run, hours: QuerySet[Hour], **_: Any) -> None:
    """Erases the blocks that may hold these hours' text. Figures of the whole run stay."""
    deleted = set(hours.values_list("pk", flat=True))

    def erased(source: Source) -> Source:
        quotes_run = run.pk in source.runs and _is_query_with_text(source.content)
        is_lost = quotes_run or deleted.intersection(source.hours)
        return Source(Unavailable(title=GONE)) if is_lost else source

    _rewrite(Q(hours__in=hours.values("pk")) | Q(runs=run), erased)


def _is_query_with_text(content: AnyContent) -> bool:
    """Nothing tells which hour a query's row came from."""
    return isinstance(content, Query) and any(
        isinstance(value, str | list | dict) and column not in ("run", "agent")
        for row in content.rows
        for column, value in zip(content.columns, row, strict=True)
    )


def _rewrite(cites: Q, change: Callable[[Source], Source]) -> None:
    citing = Publication.objects.filter(cites).values("pk")
    for publication in Publication.objects.filter(pk__in=citing).order_by("pk").select_for_update():
        publication.sources = {name: change(each) for name, each in publication.sources.items()}
        publication.save(update_fields=["packed_sources"])
