"""What a file edit does to a file, and how its path is spelled."""

import posixpath
import re
import unicodedata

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
    if edit.action == "write":
        return edit.content
    if before is None:
        return None
    if edit.action == "append":
        return before + edit.content
    text: str | None = before
    for replacement in edit.replacements:
        if text is not None:
            text = _replaced(text, replacement)
    return text


def _replaced(text: str, replacement: Replacement) -> str | None:
    old, new = replacement.old, replacement.new
    if not old:
        return None if text else new
    matches = text.count(old)
    if matches == 1 or (matches and replacement.everywhere):
        return text.replace(old, new)
    if matches and replacement.line:
        rest = text.split("\n", replacement.line - 1)[-1]
        if rest.startswith(old):
            return text.removesuffix(rest) + new + rest.removeprefix(old)
    return None
