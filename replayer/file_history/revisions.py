"""One agent's files across all its hours."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from django.db.models import Q, QuerySet
from typing_extensions import TypedDict

from replayer.file_history.certainty import is_timed, moment_of, reliable_versions
from replayer.file_history.lines import LineHistory
from replayer.library.blobs import contents_in_turn
from replayer.library.errors import NotFoundError
from replayer.library.models import Agent, FileVersion
from replayer.library.schemas import FileOrigin
from replayer.server.links import replay_url


class Revision(TypedDict):
    """A version that differs from the one before it."""

    hour: int
    t: float | None
    """Null when only the hour is known."""
    seen_at: float
    """The first moment at which the file is known to be so."""
    origin: FileOrigin
    after_gap: bool
    """The workspace at the end of the hour before is missing, so the change may be older."""
    entry: int | None
    blob: str | None
    """Null for a deletion."""
    size: int
    url: str


@dataclass(frozen=True)
class FileSummary:
    path: str
    revisions: list[Revision]


def revisions_of(agent: Agent, path: str) -> list[Revision]:
    for file in _files(agent, FileVersion.objects.filter(path=path)):
        return file.revisions
    raise NotFoundError("The agent never had such a file.")


def files_of(agent: Agent) -> list[FileSummary]:
    """Every file that the agent ever had, the one that changed most first."""
    files = _files(agent, FileVersion.objects.all())
    return sorted(files, key=lambda file: (-len(file.revisions), file.path))


def lines_of(agent: Agent, revisions: Sequence[Revision]) -> LineHistory:
    largest = max(revision["size"] for revision in revisions)
    return _follow(agent.run_id, tuple(revision["blob"] for revision in revisions), largest)


@lru_cache(maxsize=8)
def _follow(run_id: int, digests: tuple[str | None, ...], largest: int) -> LineHistory:
    """Cached, since a reader steps through the versions of one file."""
    history = LineHistory()
    contents = contents_in_turn(run_id, [digest or "" for digest in digests], largest)
    for _, content in contents:
        history.trace(content)
    return history


def _files(agent: Agent, versions: QuerySet[FileVersion]) -> list[FileSummary]:
    by_hour = defaultdict(list)
    for version in versions.filter(hour__agent=agent).order_by("id"):
        by_hour[version.hour_id].append(version)
    hours = agent.hours.annotate(
        complete=Q(snapshot__isnull=False), recorded=Q(history__isnull=False)
    ).only("agent", "number", "duration")

    files: defaultdict[str, list[Revision]] = defaultdict(list)
    last_complete = 0
    for hour in hours.order_by("number"):
        own = reliable_versions(by_hour[hour.pk])
        for version in [*own, *(_vanished(files, own) if hour.complete else ())]:
            earlier, blob = files[version.path], version.blob or None
            if blob == (earlier[-1]["blob"] if earlier else None):
                continue
            ms = moment_of(version, hour.duration)
            target = {"file": version.path} if version.entry is None else {"entry": version.entry}
            is_first_of_hour = not earlier or earlier[-1]["hour"] < hour.number
            revision = Revision(
                hour=hour.number,
                t=ms / 1000 if is_timed(version, hour.recorded) else None,
                seen_at=ms / 1000,
                origin=cast(FileOrigin, version.origin),
                after_gap=is_first_of_hour and last_complete < hour.number - 1,
                entry=version.entry,
                blob=blob,
                size=version.size,
                url=replay_url(agent.run.name, agent.name, hour.number, ms, target),
            )
            earlier.append(revision)
        if hour.complete:
            last_complete = hour.number
    return [FileSummary(path, revisions) for path, revisions in files.items() if revisions]


def _vanished(known: dict[str, list[Revision]], own: list[FileVersion]) -> Iterator[FileVersion]:
    """Deletions for the files that a snapshot lacks. They went in an hour that is missing."""
    for path in known.keys() - {version.path for version in own}:
        yield FileVersion(path=path, size=0, origin="assumed")
