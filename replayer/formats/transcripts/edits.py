"""What a file edit does to a file, and how its path is spelled."""

import posixpath
import re
import unicodedata
from collections.abc import Callable
from typing import AnyStr

from replayer.formats.transcripts.model import FileEdit, Replacement

_WINDOWS_DRIVE = re.compile(r"[A-Za-z]:[\\/]")


def relative_path(path: str, folder: str) -> str:
    """The path from `folder` if it lies inside, else the whole path. Always with `/`."""
    # Workspaces' names are stored composed, and macOS may give them decomposed.
    path, folder = (unicodedata.normalize("NFC", each) for each in (path, folder))
    if _WINDOWS_DRIVE.match(path) or _WINDOWS_DRIVE.match(folder):
        path, folder = path.replace("\\", "/"), folder.replace("\\", "/")
    if not folder:
        return posixpath.normpath(path)
    if not is_absolute(path):
        path = posixpath.join(folder, path)
    return posixpath.normpath(path).removeprefix(folder.rstrip("/") + "/")


def is_absolute(path: str) -> bool:
    return path.startswith(("/", "~/")) or bool(_WINDOWS_DRIVE.match(path))


def edited_text(edit: FileEdit, before: str | None) -> str | None:
    """The file after a write, append or replace. None if that would take a guess."""
    return _edited(edit, before, str)


def edited_bytes(edit: FileEdit, before: bytes | None) -> bytes | None:
    """Like `edited_text`, so that a large file need not be decoded for each edit."""
    return _edited(edit, before, encoded)


def encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _edited(edit: FileEdit, text: AnyStr | None, convert: Callable[[str], AnyStr]) -> AnyStr | None:
    if edit.action == "write":
        return convert(edit.content)
    if text is not None and edit.action == "append":
        return text + convert(edit.content)
    for replacement in edit.replacements:
        if text is not None:
            text = _replaced(text, replacement, convert)
    return text


def _replaced(
    text: AnyStr, replacement: Replacement, convert: Callable[[str], AnyStr]
) -> AnyStr | None:
    old, new = convert(replacement.old), convert(replacement.new)
    if not old:
        return None if text else new
    matches = text.count(old)
    if matches == 1 or (matches and replacement.everywhere):
        return text.replace(old, new, matches)
    if matches and replacement.line:
        rest = text.split(convert("\n"), replacement.line - 1)[-1]
        if rest.startswith(old):
            return text.removesuffix(rest) + new + rest.removeprefix(old)
    return None
