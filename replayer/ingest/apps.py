import sys
from typing import Any

from django.apps import AppConfig

from replayer.library.database import tables_ready


class IngestConfig(AppConfig):
    name = "replayer.ingest"

    def ready(self) -> None:
        tables_ready.connect(_reindex_outdated)


def _reindex_outdated(**_: Any) -> None:
    from replayer.ingest.reindexing import outdated_hours, reindex_hours  # Needs the models.

    if hours := outdated_hours():
        print(f"Bringing stored hours up to date: {len(hours)}.", file=sys.stderr)
    list(reindex_hours(hours))  # With no hours, it still reopens a run that has none to mask.
