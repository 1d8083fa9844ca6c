"""The run that `replayer demo --live` writes and follows."""

import shutil
import time
from contextlib import closing, suppress
from multiprocessing import active_children
from pathlib import Path
from threading import Event

from django.conf import settings
from django.core.management import call_command

from replayer.demo.writer import RunWriter
from replayer.jobs.processes import start_process
from replayer.library.models import Run

RUN = "demo-live"
HOURS = 15


def follow_live_demo(port: int | None, *, public: bool) -> None:
    """Each start adds its hours to the same run, so notes and clips from the last one stay."""
    defaults = {"title": "Two agents, live", "scripted": True}
    run, _ = Run.objects.get_or_create(name=RUN, defaults=defaults)
    if public:
        Run.objects.filter(pk=run.pk).update(visibility=Run.Visibility.PUBLIC)
    if _folder().exists():
        shutil.rmtree(_folder())
    # SQLite's locks belong to a process, so the writer needs its own, as the engine has.
    start_process("replayer.demo.live.write_live_demo")
    while active_children() and not any(_folder().glob("recordings/*.clawrec")):
        time.sleep(0.1)
    call_command("watch", str(_folder()), name=RUN, port=port)


def write_live_demo() -> None:
    writer = RunWriter(_folder(), HOURS)
    with suppress(KeyboardInterrupt), closing(writer):
        writer.play(Event())


def _folder() -> Path:
    return settings.REPLAYER_HOME / RUN
