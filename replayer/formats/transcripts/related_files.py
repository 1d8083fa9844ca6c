"""Relates a session's files: its own, its subagents', and those of its forks."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from replayer.formats.transcripts.copies import end_of_shared_rows, has_copies, with_copies_from
from replayer.formats.transcripts.model import Transcript
from replayer.formats.transcripts.subagents import nest


def group_subagents(
    paths: Sequence[Path], openings: Mapping[Path, Transcript]
) -> dict[Path, list[Path]]:
    """Maps each file that has no parent here to the files of all its subagents."""
    children: dict[Path, list[Path]] = {path: [] for path in paths}
    sessions: dict[str, list[Path]] = {}
    for path, opening in openings.items():
        # Claude Code's subagents bear their parent's session id, and Codex's have their own.
        if opening.lineage.parent != opening.session_id:
            sessions.setdefault(opening.session_id, []).append(path)
    for path in paths:
        parents = [parent for parent in _parents_by_place(path) if parent in children]
        if not parents and path in openings and openings[path].lineage.parent:
            parents = sessions.get(openings[path].lineage.parent, [])
        for parent in parents:
            children[parent].append(path)

    nested = {child for own in children.values() for child in own}
    groups = {path: _descendants(path, children) for path in paths if path not in nested}
    # Files that name each other as their parent stand alone.
    placed = {*groups, *(path for own in groups.values() for path in own)}
    return groups | {path: [] for path in paths if path not in placed}


def _parents_by_place(path: Path) -> Iterator[Path]:
    if name := _kimi_name(path):
        yield path.parent.with_name("main") / path.name
    for folder in () if name else path.parents:
        if folder.name == "subagents" and folder.parent.name:
            yield folder.parent.with_name(f"{folder.parent.name}.jsonl")


def _kimi_name(path: Path) -> str:
    """A Kimi Code subagent's name, which only its folder gives. Empty for other files."""
    is_subagent = path.match("agents/*/wire.jsonl") and path.parent.name != "main"
    return path.parent.name if is_subagent else ""


def _descendants(path: Path, children: Mapping[Path, list[Path]]) -> list[Path]:
    found = [path]
    for each in found:
        found += [child for child in children[each] if child not in found]
    return found[1:]


def with_relatives(session: Transcript, relatives: Mapping[Path, Transcript]) -> Transcript:
    subagents: dict[str, Transcript] = {}
    originals, warnings = [], list(session.warnings)
    for path, relative in sorted(relatives.items(), key=lambda item: len(item[1].entries)):
        if name := _subagent_name(path, relative):
            # Of two copies of a file, the longer comes later.
            subagents[name] = with_copies_from(relative, session.lineage)
            warnings += [f"Subagent {name}: {warning}" for warning in relative.warnings]
        elif _came_first(relative, session):
            originals.append(relative.lineage)
    if originals:
        rows = {row: point for original in originals for row, point in original.rows.items()}
        session = with_copies_from(session, replace(originals[0], rows=rows))
    return replace(nest(session, subagents), warnings=warnings)


def _subagent_name(path: Path, transcript: Transcript) -> str:
    if path.match("agent-*.jsonl"):
        return path.stem.removeprefix("agent-")
    return _kimi_name(path) or transcript.lineage.subagent


def _came_first(one: Transcript, other: Transcript) -> bool:
    """Whether `one` is the original of two sessions with a shared start: it continued first."""
    return _originality_key(one, other) < _originality_key(other, one)


def _originality_key(one: Transcript, other: Transcript) -> tuple[bool, int, str]:
    own_start = end_of_shared_rows(one.lineage, other.lineage)
    return has_copies(one), own_start.at if own_start else 0, one.session_id
