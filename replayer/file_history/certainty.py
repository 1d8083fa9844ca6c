"""How far an hour's file versions can be trusted. Search and file history both use this."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TypeVar

from replayer.file_history.versions import Version
from replayer.library.models import FileVersion

V = TypeVar("V", Version, FileVersion)


def reliable_versions(versions: Sequence[V]) -> list[V]:
    """Drops an assumed start if the file has other versions. It is only a copy of the end."""
    counts = Counter(version.path for version in versions)
    return [v for v in versions if v.origin != "assumed" or counts[v.path] == 1]


def by_path(versions: Sequence[Version]) -> dict[str, list[Version]]:
    found = defaultdict(list)
    for version in reliable_versions(versions):
        found[version.path].append(version)
    return found


def moment_of(version: Version | FileVersion, duration: int) -> int:
    """The first millisecond at which the file is known to have this content."""
    return duration if version.origin == "assumed" else version.ms or 0


def is_timed(version: Version | FileVersion, recorded: bool) -> bool:
    """Whether the time of a change is known, and not just when it was noticed."""
    return version.origin == "edit" and (recorded or version.entry is not None)
