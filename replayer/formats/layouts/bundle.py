"""Finds the recordings, transcripts and workspaces in a folder."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from replayer.formats import behaviours
from replayer.formats.errors import FormatError
from replayer.formats.layouts.allowlist import (
    DATASET_AGENT,
    HOUR_FILES,
    Role,
    check_count,
    hour_number,
    is_like_an_hour,
    select,
)
from replayer.formats.layouts.manifest import ListedAgent, Manifest, read_manifest
from replayer.formats.layouts.own_session import (
    SESSION_ID_FILE,
    find_session,
    missing_session,
    subagents_beside,
    taken_note,
)
from replayer.formats.links import current_snapshot, folder_name, is_foreign_link, real_path
from replayer.formats.masking import session_tokens, token_digest

_LAUNCHER_SUFFIX = re.compile(r"-r.+-w[0-9]+-a[0-9]+\Z")
_SUBAGENT_FILE = re.compile(r"(agent-.+|rollout-.+|wire)\.jsonl")
_NOT_ENTERED = {".git", ".venv", "node_modules"}


@dataclass
class AgentFolder:
    """A folder with one agent's files: for one hour in the dataset, for any number at home."""

    path: Path
    agent: str | None = None
    number: int | None = None
    player: str = ""
    recording: Path | None = None
    transcripts: list[Path] = field(default_factory=list)
    workspace: Path | None = None
    history: Path | None = None
    id_file: Path | None = None  # Names a Claude agent's latest session.


@dataclass
class Bundle:
    agent_folders: list[AgentFolder] = field(default_factory=list)
    recordings: dict[Path, int | None] = field(default_factory=dict)  # With the manifest's index.
    transcripts: list[Path] = field(default_factory=list)  # In no agent's folder.

    def missing_sessions(self) -> Iterator[tuple[AgentFolder, str]]:
        """The agents whose folders name a session that is not among the files, with its id."""
        for agent_folder in self.agent_folders:
            transcripts = agent_folder.transcripts + self.transcripts
            if agent_folder.id_file and (id := missing_session(agent_folder.id_file, transcripts)):
                yield agent_folder, id


@dataclass
class Inventory:
    bundles: dict[str, Bundle] = field(default_factory=lambda: defaultdict(Bundle))  # By name.
    left_out: dict[str, str] = field(default_factory=dict)  # Path to reason.
    errors: list[str] = field(default_factory=list)  # Each names its file and the cause.
    token_digests: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def add(self, source: Path, name: str | None = None) -> None:
        """Takes a folder or a single file. With `name`, all that it holds goes to that run."""
        source = real_path(source)
        if source.is_dir():
            self._add_folder(current_snapshot(source), name)
        elif not source.is_file():
            raise FormatError("no such file or folder")
        elif source.suffix.lower() == ".clawrec":
            self.bundles[name or source.stem].recordings[source] = None
        elif source.name.endswith(behaviours.SUFFIX):
            if not (recording := Path(behaviours.recording_of(str(source)))).is_file():
                raise FormatError(behaviours.NO_RECORDING)
            self.add(recording, name)
        elif source.suffix.lower() == ".h5":
            raise FormatError("it is a MuJoCo recording, which is not supported")
        else:
            run = name or Path(source.name.removesuffix(".zst")).stem
            self.bundles[run].transcripts += [source, *subagents_beside(source)]

    def add_own_sessions(self) -> None:
        """Adds sessions from the current user's home folder. A server must never call this."""
        for bundle in self.bundles.values():
            for agent_folder, id in bundle.missing_sessions():
                if found := find_session(id):
                    agent_folder.transcripts += found
                    self.notes.append(taken_note(found[0]))

    def _add_folder(self, source: Path, name: str | None) -> None:
        selection = select(list_files(source, self.left_out))
        self.left_out |= selection.left_out
        files: dict[str | None, dict[Role, list[Path]]] = defaultdict(lambda: defaultdict(list))
        for path, (role, folder) in selection.taken.items():
            files[folder][role].append(source.parent / path)
        loose = files.pop(None, defaultdict(list))
        if not (files or loose[Role.RECORDING] or loose[Role.TRANSCRIPT]):
            raise FormatError("found no recording (.clawrec), transcript (.jsonl) or workspace")

        manifests = {
            path.parent.parent: self._manifest(path, source) for path in loose[Role.MANIFEST]
        }
        agent_folders = [
            (_agent_folder(source.parent / str(path), own), own) for path, own in files.items()
        ]
        with_hours = {h.path.parent for h, _ in agent_folders if hour_number(h.path.as_posix())}
        for agent_folder, own in agent_folders:
            tokens = [path.read_text("utf-8-sig", "replace") for path in own[Role.TOKEN]]
            self.token_digests.update(map(token_digest, tokens))
            if _is_misnamed_hour(agent_folder.path, own, with_hours):
                cause = "hours' folders are named hour_01, hour_02 and so on: rename or move it"
                self.errors.append(f"{agent_folder.path}: {cause}")
                continue
            listed = [
                agent
                for manifest in _manifests_over(agent_folder.path, manifests)
                for agent in manifest.agents
                if agent.folder_name == agent_folder.path.name
            ]
            run = _place(agent_folder, source, listed, own)
            self.bundles[name or run].agent_folders.append(agent_folder)
            if agent_folder.number:
                agent_folder.transcripts = self._named(
                    "session.jsonl", agent_folder.transcripts, source
                )
                recordings = self._named("recording.clawrec", own[Role.RECORDING], source)
                agent_folder.recording = recordings.pop() if recordings else None
                self._pass_over(recordings, source)
            else:
                loose[Role.RECORDING] += own[Role.RECORDING]

        for recording in loose[Role.RECORDING]:
            indexes = (manifest.run.index for manifest in _manifests_over(recording, manifests))
            self.bundles[name or folder_name(source)].recordings[recording] = next(indexes, None)
        for transcript in loose[Role.TRANSCRIPT]:
            self.bundles[name or folder_name(source)].transcripts.append(transcript)

    def _named(self, name: str, files: list[Path], source: Path) -> list[Path]:
        """Keeps the file with the dataset's usual name, if any, and leaves out the rest."""
        usual = [file for file in files if file.name.lower().removesuffix(".zst") == name] or files
        usual += [file for file in files if file not in usual and _SUBAGENT_FILE.match(file.name)]
        self._pass_over([file for file in files if file not in usual], source)
        return usual

    def _pass_over(self, files: list[Path], source: Path) -> None:
        for file in files:
            self.left_out[file.relative_to(source.parent).as_posix()] = "its hour has another"

    def _manifest(self, path: Path, source: Path) -> Manifest | None:
        # Tokens are read from the raw text, so that they are masked even if it does not parse.
        with path.open("rb") as file:
            self.token_digests |= session_tokens(file)
        manifest = read_manifest(path)
        if manifest is None:
            self.left_out[path.relative_to(source.parent).as_posix()] = "not a readable manifest"
        return manifest


def list_files(folder: Path, left_out: dict[str, str]) -> list[str]:
    """Paths that start with the folder's own name. What is passed over goes into `left_out`."""
    files: list[str] = []
    pending = [folder]
    while pending:
        with os.scandir(pending.pop()) as listing:
            for child in listing:
                path = Path(child).relative_to(folder.parent).as_posix()
                is_foreign = child.is_symlink() and is_foreign_link(Path(child))
                if not is_foreign and child.is_file():
                    files.append(path)
                elif not child.is_dir(follow_symlinks=False):
                    left_out[path] = "a link, or not a regular file"
                elif child.name in _NOT_ENTERED:
                    left_out[path] = "made by a tool"
                elif not os.access(child, os.R_OK | os.X_OK):
                    left_out[path] = "cannot be read"
                else:
                    pending.append(Path(child))
        check_count(len(files))
    return files


def _agent_folder(folder: Path, files: dict[Role, list[Path]]) -> AgentFolder:
    workspaces = (folder / file.relative_to(folder).parts[0] for file in files[Role.WORKSPACE])
    # An empty workspace has no files by which to find it.
    empty = (path for path in [folder / "workspace"] if path.is_dir() and not path.is_symlink())
    return AgentFolder(
        folder,
        transcripts=files[Role.TRANSCRIPT],
        workspace=next(workspaces, None) or next(empty, None),
        history=next(iter(files[Role.HISTORY]), None),
        id_file=next((file for file in files[Role.MARKER] if file.name == SESSION_ID_FILE), None),
    )


def _is_misnamed_hour(folder: Path, files: dict[Role, list[Path]], with_hours: set[Path]) -> bool:
    """Whether a folder such as `hour_00` or `hour_01 copy` lies among numbered hours."""
    if hour_number(folder.as_posix()) or not is_like_an_hour(folder.as_posix()):
        return False
    names = {file.name.lower() for file in files[Role.RECORDING] + files[Role.TRANSCRIPT]}
    in_dataset = DATASET_AGENT.fullmatch(folder.parent.name) and names & HOUR_FILES
    return folder.parent in with_hours or bool(in_dataset)


def _place(
    agent_folder: AgentFolder,
    source: Path,
    listed: list[ListedAgent],
    files: dict[Role, list[Path]],
) -> str:
    """Sets the folder's agent and hour as far as the layout tells. Returns its run's name."""
    parent = agent_folder.path.parent
    agent_folder.number = hour_number(agent_folder.path.as_posix())
    if agent_folder.number:
        if DATASET_AGENT.fullmatch(parent.name) or source in parent.parents:
            agent_folder.agent = parent.name
            return folder_name(parent.parent)
        return folder_name(source)

    # One agent may be listed twice, with some of its fields each time.
    agent_folder.player = next(
        (agent.world_agent_id for agent in listed if agent.world_agent_id), ""
    )
    agent_folder.agent = next((agent.name for agent in listed if agent.name), None)
    if not agent_folder.agent and (parent.name.lower() == "agents" or not files[Role.RECORDING]):
        agent_folder.agent = _LAUNCHER_SUFFIX.sub("", agent_folder.path.name)
    return folder_name(source)


def _manifests_over(path: Path, manifests: dict[Path, Manifest | None]) -> Iterator[Manifest]:
    return filter(None, map(manifests.get, path.parents))
