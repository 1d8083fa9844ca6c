from typing import Any

from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "replayer.sharing"

    def ready(self) -> None:
        # Here, since these need the models.
        from replayer.library.database import tables_ready
        from replayer.library.updates import masking_again

        tables_ready.connect(_fix_older_clips)
        masking_again.connect(_follow_masking)


def _fix_older_clips(**_: Any) -> None:
    from replayer.sharing.trimming.choosing import fix_older_clips  # Needs the models.

    fix_older_clips()


def _follow_masking(hour: Any, masker: Any, **_: Any) -> None:
    from replayer.sharing.trimming.masking import follow_masking

    follow_masking(hour, masker)
