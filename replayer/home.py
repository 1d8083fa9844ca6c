"""The folder that holds everything Replayer writes outside Postgres."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks


def default_port() -> str:
    return os.environ.get("REPLAYER_PORT") or "8000"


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
    with lock_file.open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def note_port(home: Path, port: int) -> None:
    (home / "port").write_text(str(port))


def local_address(home: Path) -> str:
    """The address at REPLAYER_PORT, or else where a server last listened for this home."""
    path = home / "port"
    is_noted = path.exists() and not os.environ.get("REPLAYER_PORT")
    return f"http://localhost:{path.read_text() if is_noted else default_port()}"


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    with exclusively(home / "secret-key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
