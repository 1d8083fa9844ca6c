"""The folder that holds everything Replayer writes outside Postgres."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks


def prepare_home() -> Path:
    home = Path(os.environ.get("REPLAYER_HOME") or platformdirs.user_data_dir("replayer", False))
    home = home.expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"REPLAYER_HOME cannot be {home}: {error.strerror}") from error
    return home


@contextmanager
def exclusively(lock_file: Path) -> Iterator[None]:
    """Waits until no other process holds this lock."""
    with lock_file.open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def secret_key(home: Path) -> str:
    """Made on first use, and then shared by every process."""
    path = home / "secret-key"
    with exclusively(home / "secret-key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
