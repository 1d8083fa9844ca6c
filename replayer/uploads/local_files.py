"""Lists what `replayer upload` offers. Archives are opened here, so credentials are not sent."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from replayer.formats import archives
from replayer.formats.behaviours import behaviours_beside
from replayer.formats.errors import FormatError
from replayer.formats.layouts.allowlist import is_safe
from replayer.formats.layouts.bundle import list_files
from replayer.formats.layouts.own_session import own_sessions, subagents_beside, taken_note
from replayer.formats.links import current_snapshot, folder_name, real_path
from replayer.formats.recording.container import wal_of
from replayer.importing.files import errors_name_file
from replayer.uploads.incoming_files import OfferedFile


@dataclass
class LocalFiles:
    offered: list[OfferedFile] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)  # In the same order.
    left_out: dict[str, str] = field(default_factory=dict)  # Path to reason.
    notes: list[str] = field(default_factory=list)


def list_local_files(sources: Iterable[Path], scratch: Path) -> LocalFiles:
    """Lists the files to offer. What a replay needs of an archive is unpacked under `scratch`."""
    files = LocalFiles()
    found: dict[str, Path] = {}
    archive_of: dict[Path, Path] = {}
    for index, source in enumerate(dict.fromkeys(map(real_path, sources))):
        with errors_name_file(source):
            for name, path in _files_in(source, scratch / str(index), files.left_out):
                if found.setdefault(name, path) != path:
                    raise FormatError("another of the paths has the same name")
                if path.is_relative_to(scratch):
                    archive_of[path] = source
    with errors_name_file("These paths"):
        own = own_sessions(found)
    files.notes = [taken_note(path) for name, path in own.items() if "/subagents/" not in name]

    for name, path in sorted((found | own).items()):
        if not is_safe(name):
            files.left_out[name] = "an unsafe path"
            continue
        with errors_name_file(path):
            # An unpacked file has its archive's time, so that the same command resumes.
            size, modified = path.stat().st_size, archive_of.get(path, path).stat().st_mtime
        files.offered.append(OfferedFile(path=name, size=size, modified=modified))
        files.paths.append(path)
    return files


def _files_in(source: Path, scratch: Path, left_out: dict[str, str]) -> Iterator[tuple[str, Path]]:
    """Each file's path in the offer, and on this machine."""
    if source.is_dir():
        folder = current_snapshot(source)
        yield from _files_under(folder, folder_name(folder), left_out)
    elif archives.is_archive(source.name):
        folder = scratch / archives.stem(source.name)
        left_out |= archives.unpack(source, folder)
        yield from _files_under(folder, source.name, left_out)
    else:
        # An unfinished recording has its last rows in a second file.
        beside = wal_of(source), behaviours_beside(source), *subagents_beside(source)
        for path in filter(None, [source, *beside]):
            yield path.relative_to(source.parent).as_posix(), path


def _files_under(folder: Path, top: str, left_out: dict[str, str]) -> Iterator[tuple[str, Path]]:
    for name in list_files(folder, left_out):
        yield f"{top}/{name.partition('/')[2]}", folder.parent / name
