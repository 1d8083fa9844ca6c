from django.apps import AppConfig


class NotesConfig(AppConfig):
    name = "replayer.notes"

    def ready(self) -> None:
        # Here, since these need the models.
        from replayer.library.updates import masking_again
        from replayer.notes.masking import mask_hour

        masking_again.connect(mask_hour)
