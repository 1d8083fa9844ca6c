"""Decides from paths alone which files of a run may be read. Its folder holds credentials.

Folders on disk, archives and uploads all pass through here, so they take exactly the same files.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from replayer.formats.behaviours import NO_RECORDING, recording_of
from replayer.formats.errors import FormatError
from replayer.formats.transcripts import PROGRAM_TITLES
from replayer.formats.workspace import MAX_FILE_BYTES, TOO_LARGE, reason_to_leave_out

MAX_PATHS = 200_000
MAX_PATH_BYTES = 900

DATASET_AGENT = re.compile(r"agent[-_. ]?[0-9]+", re.IGNORECASE)
HOUR_FILES = {"recording.clawrec", "session.jsonl"}
_NUMBERED = re.compile(r"(?P<word>[^\W\d_]*)[-_. #]*0*(?P<number>[1-9][0-9]{0,5})")
_LIKE_AN_HOUR = re.compile(r"hour[-_. #]*[0-9].*", re.IGNORECASE)
_HOUR_CONTENT = re.compile(r"workspace|session|home|.+\.jsonl(\.zst)?|.+\.clawrec")
_AGENT_FILES = {
    "workspace.events.jsonl",
    "world_session.txt",
    "sandbox-home",
    *(f"{program}_session_id.txt" for program in PROGRAM_TITLES),
}
_PRIVATE = {"home", "sandbox-home", "runtime", "logs", "resume"}


class Role(Enum):
    RECORDING = auto()
    WAL = auto()
    BEHAVIOURS = auto()
    MANIFEST = auto()
    TRANSCRIPT = auto()
    WORKSPACE = auto()
    HISTORY = auto()
    BLOB = auto()
    MARKER = auto()  # Shows that its folder is an agent's, and names the agent's session.
    TOKEN = auto()  # Read only so that its value can be masked.


_TRANSCRIPT = r"(?!([^/]*\.)?events\.jsonl)[^/]+\.jsonl(\.zst)?"
_SUBAGENT = r"[^/]+/subagents/([^/]+/)*agent-[^/]+"
_ANYWHERE = {
    Role.RECORDING: r"[^/]+\.clawrec",
    Role.WAL: r"[^/]+\.clawrec-wal",
    Role.BEHAVIOURS: r"[^/]+\.clawmeta\.json",
    Role.TRANSCRIPT: _TRANSCRIPT,
}
_ROLES_OUTSIDE = {
    **{role: f"([^/]+/)*{pattern}" for role, pattern in _ANYWHERE.items()},
    Role.MANIFEST: r"([^/]+/)*\.clawblox/manifest\.json",
}
_ROLES_INSIDE = {
    **_ANYWHERE,
    Role.TRANSCRIPT: rf"(session/)?{_TRANSCRIPT}|(session/|(?!workspace/)){_SUBAGENT}\.jsonl"
    r"|(sandbox-)?home/("
    rf"\.claude/projects/[^/]+/([^/]+|{_SUBAGENT})\.jsonl"
    r"|\.codex/(archived_)?sessions/.+\.jsonl(\.zst)?"
    r"|\.kimi-code/sessions/(.+/)?agents/[^/]+/wire\.jsonl)",
    Role.WORKSPACE: r"workspace/.+",
    Role.HISTORY: r"workspace\.events\.jsonl",
    Role.BLOB: r"workspace-blobs/[0-9a-f]{2}/[0-9a-f]{2}/[0-9a-f]{64}",
    Role.MARKER: rf"({'|'.join(PROGRAM_TITLES)})_session_id\.txt",
    Role.TOKEN: r"world_session\.txt",
}


class Taken(NamedTuple):
    role: Role
    agent_folder: str | None  # The folder of the agent or the hour that the file belongs to.


@dataclass
class Selection:
    taken: dict[str, Taken] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)  # Path to reason.

    def leave_out_large(self, sizes: Mapping[str, int]) -> None:
        """Leaves out workspace files too large to keep, before they are sent or unpacked."""
        for path, (role, _) in list(self.taken.items()):
            if role in (Role.WORKSPACE, Role.BLOB) and sizes[path] > MAX_FILE_BYTES:
                del self.taken[path]
                self.left_out[path] = TOO_LARGE


def select(paths: Collection[str]) -> Selection:
    """Paths are separated by `/`, and start with the name of the folder that was given."""
    check_count(len(paths))
    selection = Selection(left_out={p: "an unsafe path" for p in paths if not is_safe(p)})
    safe = sorted(path for path in paths if path not in selection.left_out)
    agent_folders, present = _agent_folders(safe), set(safe)
    for path in safe:
        agent_folder = next(
            (folder for folder in _folders_of(path) if folder in agent_folders), None
        )
        inner = path[len(agent_folder) + 1 :] if agent_folder else path.partition("/")[2]
        role = _role(inner, _ROLES_INSIDE if agent_folder else _ROLES_OUTSIDE)
        reason = _reason_against(inner.lower(), role, agent_folder)
        if role == Role.BEHAVIOURS and not reason and recording_of(path) not in present:
            reason = NO_RECORDING
        if role and not reason:
            selection.taken[path] = Taken(role, agent_folder)
        else:
            selection.left_out[path] = reason or "not part of a replay"
    return selection


def hour_number(folder: str) -> int | None:
    """The number in `hour_02`, `Hour 2` or `hour2`. Inside `agent01`, any word will do."""
    parent, name = f"/{folder}".split("/")[-2:]
    match = _NUMBERED.fullmatch(name)
    is_hour = match and (match["word"].lower() == "hour" or DATASET_AGENT.fullmatch(parent))
    return int(match["number"]) if match and is_hour else None


def is_like_an_hour(folder: str) -> bool:
    """Whether a folder is named like an hour, even `hour_00`, `hour_01 copy` or `agent01/last`."""
    parent, name = f"/{folder}".split("/")[-2:]
    is_part = name.lower() in ("session", "recordings", "workspace")
    return bool(_LIKE_AN_HOUR.fullmatch(name) or (DATASET_AGENT.fullmatch(parent) and not is_part))


def check_count(paths: int) -> None:
    if paths > MAX_PATHS:
        raise FormatError(f"it holds over {MAX_PATHS:,} files, the limit")


def is_safe(path: str) -> bool:
    """Whether the path stays inside a folder that it is joined to, on any system."""
    names = path.split("/")
    return (
        not re.search(r"[\\\x00-\x1f\ud800-\udfff]|(^|/)[A-Za-z]:", path)
        and len(path.encode()) <= MAX_PATH_BYTES
        and all(name.strip(". ") and len(name.encode()) <= 255 for name in names)
    )


def _folders_of(path: str) -> list[str]:
    return [path[: slash.start()] for slash in re.finditer("/", path)]


def _agent_folders(paths: list[str]) -> set[str]:
    children: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        for folder, child in zip(_folders_of(path), path.lower().split("/")[1:], strict=True):
            children[folder].add(child)
    return {folder for folder, names in children.items() if _holds_one_agent(folder.lower(), names)}


def _holds_one_agent(folder: str, names: set[str]) -> bool:
    parent = folder.rpartition("/")[0]
    if names & {"recordings", "agents", ".clawblox"} or "__macosx" in folder.split("/"):
        return False
    return bool(
        (hour_number(folder) and any(map(_HOUR_CONTENT.fullmatch, names)))
        or (is_like_an_hour(folder) and names & HOUR_FILES)
        or names & _AGENT_FILES
        or (parent.rpartition("/")[2] == "agents" and names & {"workspace", "session", "home"})
        or ("workspace" in names and names & {"session", "session.jsonl"})
        or ("workspace" in names and any(name.endswith(".clawrec") for name in names))
    )


def _role(path: str, patterns: Mapping[Role, str]) -> Role | None:
    matches = (role for role, pattern in patterns.items() if re.fullmatch(pattern, path, re.I))
    return next(matches, None)


def _reason_against(path: str, role: Role | None, agent_folder: str | None) -> str | None:
    if role == Role.TOKEN:
        return None
    if agent_folder and role == Role.TRANSCRIPT:
        return reason_to_leave_out(path.rpartition("/")[2])
    if reason := reason_to_leave_out(path):
        return reason
    if role in (None, Role.TRANSCRIPT) and _is_private(path, agent_folder):
        return "private to the agent's program, or a log"
    if role is None and path.endswith(".h5"):
        return "a MuJoCo recording, which is not supported"
    return None


def _is_private(path: str, agent_folder: str | None) -> bool:
    folders = set(path.split("/")[:-1])
    # Outside an agent's folder, `home` is just the start of an archived absolute path.
    return bool(folders & (_PRIVATE if agent_folder else _PRIVATE - {"home"}))
