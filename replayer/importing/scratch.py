"""Where an import keeps what it unpacks or downloads. Secrets in there are not masked yet."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files import locks

from replayer.home import exclusively

_PREFIX = "unpacked-"
_IN_USE = "in-use.lock"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder. Also removes those that killed imports left behind."""
    home = settings.REPLAYER_HOME
    with ExitStack() as stack:
        with exclusively(home / "scratch.lock"):
            for folder in filter(_is_abandoned, home.glob(f"{_PREFIX}*")):
                shutil.rmtree(folder, ignore_errors=True)
            own = TemporaryDirectory(prefix=_PREFIX, dir=home, ignore_cleanup_errors=True)
            scratch = Path(stack.enter_context(own))
            stack.enter_context(exclusively(scratch / _IN_USE))
        yield scratch


def _is_abandoned(folder: Path) -> bool:
    """Whether no process holds the folder's lock. A lock ends when its process does."""
    with suppress(OSError), (folder / _IN_USE).open("a") as file:
        return locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
    return False
