from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate


class LibraryConfig(AppConfig):
    name = "replayer.library"

    def ready(self) -> None:
        # Here, since these need the models.
        from replayer.library.database import make_file_shrink
        from replayer.library.locks import make_writers_take_turns

        connection_created.connect(make_writers_take_turns)
        post_migrate.connect(make_file_shrink, sender=self)
