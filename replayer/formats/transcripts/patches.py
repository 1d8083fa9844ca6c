"""Reads Codex's two descriptions of a patch: the text it was given, and the changes it reports."""

import re
from collections.abc import Iterator

from msgspec import Struct

from replayer.formats.transcripts.model import FileEdit, Replacement

FILE_HEADER = re.compile(r"^\*\*\* (Add|Update|Delete) File: (.+)\n?", re.MULTILINE)
_MOVE = re.compile(r"\*\*\* Move to: (.+)")
_HUNK_HEADER = re.compile(r"^@@(?: -[\d,]+ \+(\d{1,9}))?.*\n?", re.MULTILINE)


class Change(Struct):
    type: str = ""
    content: str | None = None
    unified_diff: str = ""
    move_path: str | None = None


def edits_from_changes(changes: dict[str, Change]) -> list[FileEdit]:
    edits = []
    for path, change in changes.items():
        if change.type == "add":
            edits.append(FileEdit(path, "write", change.content or "", creates=True))
        elif change.type == "delete":
            edits.append(FileEdit(path, "delete", original=change.content))
        elif change.type == "update":
            # Anything before the first hunk is a file header.
            _, marker, hunks = change.unified_diff.partition("@@")
            replacements = tuple(_replacements(marker + hunks))
            edits.append(FileEdit(path, "replace", "", replacements, moved_to=change.move_path))
    return edits


def edits_from_patch(patch: str) -> list[FileEdit]:
    edits = []
    pieces = FILE_HEADER.split(patch)
    for action, name, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        path = name.strip()
        if action == "Add":
            edits.append(FileEdit(path, "write", _sides(body)[1], creates=True))
        elif action == "Delete":
            edits.append(FileEdit(path, "delete"))
        else:
            move = _MOVE.match(body)
            moved_to = move[1].strip() if move else None
            replacements = tuple(_replacements(body))
            if len(replacements) == 1 and not replacements[0].old:
                # A hunk with no context goes at the end of the file.
                edits.append(FileEdit(path, "append", replacements[0].new, moved_to=moved_to))
            else:
                edits.append(FileEdit(path, "replace", "", replacements, moved_to=moved_to))
    return edits


def _replacements(diff: str) -> Iterator[Replacement]:
    pieces = [None, *_HUNK_HEADER.split(diff)]
    for line, hunk in zip(pieces[0::2], pieces[1::2], strict=True):
        old, new = _sides(hunk or "")
        if old != new:
            # Hunks apply in order, so each is found at its line number in the new file.
            yield Replacement(old, new, line=int(line or 0))


def _sides(hunk: str) -> tuple[str, str]:
    old: list[str] = []
    new: list[str] = []
    sides_of = {" ": (old, new), "": (old, new), "-": (old,), "+": (new,)}
    previous: tuple[list[str], ...] = ()
    for line in hunk.removesuffix("\n").split("\n") if hunk else ():
        if line.startswith("*** End"):
            break
        if line.startswith("\\"):  # "\ No newline at end of file"
            for side in previous:
                side[-1] = side[-1].removesuffix("\n")
        previous = sides_of.get(line[:1], ())
        for side in previous:
            side.append(line[1:] + "\n")
    return "".join(old), "".join(new)
