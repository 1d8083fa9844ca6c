"""Lists an agent's workspace, leaving out what must not or need not be kept."""

import os
import re
from collections.abc import Collection
from fnmatch import translate
from pathlib import Path
from unicodedata import normalize

from msgspec import Struct

from replayer.formats.errors import FormatError
from replayer.formats.links import is_foreign_link

MAX_FILE_BYTES = 25 * 2**20
TOO_LARGE = f"larger than {MAX_FILE_BYTES >> 20} MiB"
MAX_HOUR_BYTES = 2**30
"""For an hour's workspace, and again for the versions of its files."""

_NAMES_BY_REASON = {
    "may hold credentials": (
        ".env .env.* *.env .envrc .netrc _netrc .npmrc .pypirc .pgpass .git-credentials "
        "credentials credentials.json .credentials.json auth.json .claude.json world_session.txt "
        "id_rsa id_dsa id_ecdsa id_ed25519 *.pem *.key *.p12 *.pfx "
        ".ssh .aws .gnupg .docker .kube .claude .codex .kimi-code"
    ),
    "made by a tool": (
        ".git .venv node_modules __pycache__ *.pyc .pytest_cache .mypy_cache .ruff_cache"
    ),
    "made by the operating system": (
        "__MACOSX .DS_Store ._* Thumbs.db desktop.ini "
        # Copying from Windows into WSL makes a file of each NTFS stream. Its colon may be U+F03A.
        "*[:\uf03a]Zone.Identifier *[:\uf03a]SmartScreen *[:\uf03a]mshield "
        "*[:\uf03a]sec.endpointdlp *[:\uf03a]com.dropbox.attr*"
    ),
}
_PATTERN_BY_REASON = {
    reason: re.compile("|".join(map(translate, names.split())), re.IGNORECASE)
    for reason, names in _NAMES_BY_REASON.items()
}
_ADDRESSABLE = re.compile(r"[^\x00-\x1f]+")


class Listing(Struct):
    files: dict[str, Path] = {}  # By relative path, with `/`.
    left_out: list[tuple[str, str]] = []  # Path and reason.
    size: int = 0  # Of all the files, in bytes.

    @property
    def is_too_large(self) -> bool:
        return self.size > MAX_HOUR_BYTES

    def read(self) -> dict[str, bytes]:
        if self.is_too_large:
            raise FormatError(f"its files pass {MAX_HOUR_BYTES >> 30} GiB, the limit")
        return {name: path.read_bytes() for name, path in self.files.items()}


def reason_to_leave_out(path: str) -> str | None:
    """Why a relative path is never stored, or None if it may be."""
    if not _ADDRESSABLE.fullmatch(path):
        return "an unsafe path"
    for name in path.split("/"):
        for reason, pattern in _PATTERN_BY_REASON.items():
            if pattern.match(name):
                return reason
    return None


def composed_names(paths: Collection[str]) -> dict[str, str]:
    """Maps each path to its composed form (NFC). macOS may store `é` as two code points.

    Where two files differ only in that, they stay two.
    """
    names: dict[str, str] = {}
    taken = set(paths)
    for path in sorted(paths):
        composed = normalize("NFC", path)
        names[path] = path if composed in taken else composed
        taken.add(composed)
    return names


def list_workspace(folder: Path) -> Listing:
    """The regular files under `folder`. A folder that is left out is listed once."""
    listing = Listing()
    pending = [folder]
    while pending:
        path = pending.pop()
        name = os.fsencode(path.relative_to(folder).as_posix()).decode(errors="replace")
        try:
            if reason := reason_to_leave_out(name) or _reason_not_to_read(path):
                listing.left_out.append((name, reason))
            elif path.is_dir():
                pending += sorted(path.iterdir(), reverse=True)
            else:
                listing.size += path.stat().st_size
                listing.files[name] = path
        except OSError as error:
            listing.left_out.append((name, f"cannot be read ({error.strerror})"))
    return listing


def _reason_not_to_read(path: Path) -> str | None:
    if is_foreign_link(path):
        return "a link"
    if path.is_dir():
        return None
    if path.stat().st_size > MAX_FILE_BYTES:
        return TOO_LARGE
    if not path.is_file():
        return "not a regular file"
    return None if os.access(path, os.R_OK) else "cannot be read"
