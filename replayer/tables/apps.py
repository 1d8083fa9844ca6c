from functools import partial
from typing import Any

from django.apps import AppConfig
from django.db import transaction


class TablesConfig(AppConfig):
    name = "replayer.tables"

    def ready(self) -> None:
        from replayer.library.updates import hours_leaving, masking_again  # Needs the models.

        hours_leaving.connect(_discard_files)
        masking_again.connect(_discard_files_of_hour)


def _discard_files(run: Any, **_: Any) -> None:
    """What was deleted or masked must leave the disk now, not when the run is next queried."""
    from replayer.tables.folders import discard, folder_of  # Needs the models.

    transaction.on_commit(partial(discard, folder_of(run)))


def _discard_files_of_hour(hour: Any, **_: Any) -> None:
    _discard_files(hour.agent.run)
