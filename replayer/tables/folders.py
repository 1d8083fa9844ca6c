"""Where a run's table files lie. All of them can be deleted, and are then made again."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

from replayer.home import exclusively
from replayer.library.models import Run


def folder_of(run: Run) -> Path:
    # Another database that is used with the same home would have the same keys.
    return _root() / f"{run.pk}-{run.created_at:%Y%m%d%H%M%S%f}"


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Read the database only inside this. `discard` then waits, and leaves no older text behind."""
    _root().mkdir(exist_ok=True)
    with exclusively(folder.with_suffix(".lock")):
        folder.mkdir(exist_ok=True)
        yield


def discard(folder: Path) -> None:
    if folder.exists():
        with writing_in(folder):
            shutil.rmtree(folder)


def discard_those_of_deleted_runs() -> None:
    """Catches up for a process that was killed between deleting a run and discarding its files."""
    folders = {path for path in _root().glob("*") if path.is_dir()}
    for folder in folders - set(map(folder_of, Run.objects.only("created_at"))):
        discard(folder)


def _root() -> Path:
    return Path(settings.REPLAYER_HOME, "tables")
