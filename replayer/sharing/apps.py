from typing import Any

from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "replayer.sharing"

    def ready(self) -> None:
        # Here, since these need the models.
        from replayer.library.database import tables_ready
        from replayer.library.updates import masking_again

        tables_ready.connect(_save_missing_content)
        masking_again.connect(_mask_clips)


def _save_missing_content(**_: Any) -> None:
    from replayer.sharing.clip_data.content_choice import save_missing_content  # Needs the models.

    save_missing_content()


def _mask_clips(hour: Any, masker: Any, **_: Any) -> None:
    from replayer.sharing.clip_data.masking import mask_clips

    mask_clips(hour, masker)
