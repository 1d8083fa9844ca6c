from typing import Any

from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "replayer.live"

    def ready(self) -> None:
        from replayer.library.updates import hours_leaving

        hours_leaving.connect(_end_feeds)


def _end_feeds(run: Any, **_: Any) -> None:
    """A feed's copy of the files would bring deleted hours back. A worker removes that copy."""
    from replayer.live.models import Feed

    Feed.objects.filter(run_name=run.name).delete()
