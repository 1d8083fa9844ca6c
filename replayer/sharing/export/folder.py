"""Puts an export into a folder that may hold a user's other files, or an earlier export."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from replayer.sharing.export.data import File

_FILE_LIST = ".replayer-export.json"
"""Lists each file's digest, so that the next export knows which files it may replace."""


class ExportError(Exception):
    """The message names what is in the way."""


def write_folder(files: Iterable[File], folder: Path) -> None:
    """Replaces an earlier export's files. Changes nothing if any other file is in the way."""
    folder.mkdir(parents=True, exist_ok=True)
    earlier = _earlier_files(folder)
    with TemporaryDirectory(prefix=".exporting-", dir=folder) as scratch:
        digests = {}
        for name, content in files:
            _check_free(folder, name, earlier)
            _made(Path(scratch, name)).write_bytes(content)
            digests[name] = _digest(content)
        for path in earlier:
            path.unlink()
            with suppress(OSError):  # Each folder goes with its last file.
                for parent in path.relative_to(folder).parents[:-1]:
                    (folder / parent).rmdir()
        (folder / _FILE_LIST).write_bytes(msgspec.json.encode(digests))
        for name in digests:
            Path(scratch, name).rename(_made(folder / name))


def _earlier_files(folder: Path) -> set[Path]:
    """The files that an earlier export wrote and that nobody has changed since."""
    receipt = folder / _FILE_LIST
    if not receipt.exists():
        return set()
    try:
        digests = msgspec.json.decode(receipt.read_bytes(), type=dict[str, str])
    except msgspec.DecodeError as error:
        raise ExportError(f"{receipt} is damaged. Choose an empty folder.") from error
    paths = {folder / name: digest for name, digest in digests.items()}
    return {
        path
        for path, digest in paths.items()
        if path.resolve().is_relative_to(folder.resolve())
        and path.is_file()
        and _digest(path.read_bytes()) == digest
    }


def _check_free(folder: Path, name: str, earlier: set[Path]) -> None:
    path = folder / name
    taken = [path] if (path.exists() or path.is_symlink()) and path not in earlier else []
    parents = (folder / parent for parent in Path(name).parents[:-1])
    taken += [parent for parent in parents if parent.is_file() or parent.is_symlink()]
    if taken:
        raise ExportError(
            f"{taken[0]} is in the way, and is not as an export left it. "
            "Move it, or choose another folder."
        )


def _made(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
