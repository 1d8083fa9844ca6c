"""The session that a Claude Code agent without a sandbox leaves in its user's own home folder.

Only commands that the user runs look there. A server must not: its home is not the uploader's.
"""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from replayer.formats.layouts.allowlist import Role, select
from replayer.formats.links import is_own_file

SESSION_ID_FILE = "claude_session_id.txt"

_SESSION_ID = re.compile(r"[A-Za-z0-9][\w-]{0,99}")


def missing_session(id_file: Path, transcripts: Iterable[Path]) -> str | None:
    """The id that the file names, unless that session is among the transcripts."""
    id = ""
    with suppress(OSError), id_file.open("rb") as file:
        id = file.read(200).decode("utf-8-sig", "replace").strip()
    present = any(transcript.stem == id for transcript in transcripts)
    return id if _SESSION_ID.fullmatch(id) and not present else None


def find_session(id: str) -> list[Path]:
    """The session's file and then its subagents' files. Empty if it is not found."""
    home = Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser()
    copies = filter(is_own_file, (home / "projects").resolve().glob(f"*/{id}.jsonl"))
    session = max(copies, key=lambda file: file.stat().st_size, default=None)
    return [session, *subagents_beside(session)] if session else []


def own_sessions(files: Mapping[str, Path]) -> dict[str, Path]:
    """The session files to add to an upload, keyed by their paths under `session/`."""
    taken = select(files).taken
    transcripts = [files[name] for name in taken if taken[name].role == Role.TRANSCRIPT]
    added = {}
    for name in map(PurePosixPath, taken):
        is_id_file = name.name == SESSION_ID_FILE and taken[str(name)].role == Role.MARKER
        if is_id_file and (id := missing_session(files[str(name)], transcripts)):
            found = find_session(id)
            for file in found:
                added[str(name.parent / "session" / file.relative_to(found[0].parent))] = file
    return added


def subagents_beside(session: Path) -> list[Path]:
    """The subagents' transcripts, which Claude Code keeps in a folder named after the session."""
    found = (session.parent / session.stem / "subagents").glob("**/agent-*.jsonl")
    return sorted(filter(is_own_file, found))


def taken_note(session: Path) -> str:
    return f"Took {session}, the session that {SESSION_ID_FILE} names."


def missing_note(agent: str, id: str) -> str:
    return (
        f"The transcript of {agent} is not in the folder. Claude Code keeps it on the machine "
        f"where the agent ran, as ~/.claude/projects/*/{id}.jsonl (or under CLAUDE_CONFIG_DIR). "
        "Add that file to this run."
    )
