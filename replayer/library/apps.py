from django.apps import AppConfig
from django.db.backends.signals import connection_created


class LibraryConfig(AppConfig):
    name = "replayer.library"

    def ready(self) -> None:
        from replayer.library.locks import make_writers_take_turns  # Needs the models.

        connection_created.connect(make_writers_take_turns)
