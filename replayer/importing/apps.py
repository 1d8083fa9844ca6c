from typing import Any

from django.apps import AppConfig


class ImportingConfig(AppConfig):
    name = "replayer.importing"
    label = "ingest"  # Stored libraries know its tables and migrations by this name.

    def ready(self) -> None:
        from replayer.library.database import tables_ready
        from replayer.library.updates import update_wanted

        tables_ready.connect(_queue_updates)
        update_wanted.connect(_update_now)


# These import the analysis when it is needed, which spares other commands the time.
def _queue_updates(**_: Any) -> None:
    from replayer.importing.updates import queue_updates

    queue_updates()


def _update_now(pk: int, **_: Any) -> None:
    from replayer.importing.reindex import attempt_reindex

    attempt_reindex(pk, only_outdated=True)
