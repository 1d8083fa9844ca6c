"""How far an hour's file versions can be trusted, for search and for a file's history alike."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TypeVar

from replayer.file_history.versions import Version
from replayer.library.models import FileVersion

V = TypeVar("V", Version, FileVersion)


def witnessed(versions: Sequence[V]) -> list[V]:
    """An assumed start is a copy of the hour's end, and would predate what the edits wrote."""
    counts = Counter(version.path for version in versions)
    return [v for v in versions if v.origin != "assumed" or counts[v.path] == 1]


def by_path(versions: Sequence[Version]) -> dict[str, list[Version]]:
    """Those that are witnessed."""
    found = defaultdict(list)
    for version in witnessed(versions):
        found[version.path].append(version)
    return found


def moment_of(version: Version | FileVersion, duration: int) -> int:
    """The first millisecond at which the file is known to be so."""
    return duration if version.origin == "assumed" else version.ms or 0


def is_timed(version: Version | FileVersion, recorded: bool) -> bool:
    """Unless the engine recorded it, an edit without a call was only noticed at that moment."""
    return version.origin == "edit" and (recorded or version.entry is not None)
