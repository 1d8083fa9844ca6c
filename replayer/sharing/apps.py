from typing import Any

from django.apps import AppConfig

from replayer.library.database import tables_ready
from replayer.library.signals import masking_again


class SharingConfig(AppConfig):
    name = "replayer.sharing"

    def ready(self) -> None:
        # This app is listed before `ingest`, so this runs before hours are derived again.
        tables_ready.connect(_fix_older_clips)
        masking_again.connect(_follow_masking)


def _fix_older_clips(**_: Any) -> None:
    from replayer.sharing.trimming.choosing import fix_older_clips  # Needs the models.

    fix_older_clips()


def _follow_masking(hour: Any, masker: Any, **_: Any) -> None:
    from replayer.sharing.trimming.masking import follow_masking

    follow_masking(hour, masker)
