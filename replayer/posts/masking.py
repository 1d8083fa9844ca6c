"""Masks what posts have frozen, when the hours that it came from are masked again."""

from typing import Any
from urllib.parse import unquote_plus

from django.db.models import Q
from msgspec import structs

from replayer.formats.masking import Masker
from replayer.library.models import Hour
from replayer.posts.blocks import File, Line, Source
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
    run = hour.agent.run_id
    citing = Publication.objects.filter(Q(hours=hour) | Q(runs=run)).values("pk")
    for publication in Publication.objects.filter(pk__in=citing).order_by("pk").select_for_update():
        sources = publication.sources
        for source in sources.values():
            if hour.pk in source.hours or run in source.runs:
                mask_source(source, masker)
        publication.sources = sources
        publication.save(update_fields=["packed_sources"])
