from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from django.utils.text import slugify
from msgspec import Struct

MAX_NAME_LENGTH = 80


class Excerpt(Struct, frozen=True):
    """A file, or the part of it between two epoch milliseconds."""

    path: Path
    start: int | None = None
    end: int | None = None
    related: tuple[Path, ...] = ()  # A session's subagents, and the session it was forked from.


class PlannedHour(Struct, kw_only=True):
    """Everything that a process needs in order to import one hour."""

    run: str = ""
    title: str = ""
    owner: int | None = None
    agent: str
    agent_title: str = ""  # The name as the files spell it, if that differs.
    number: int
    player: str = ""
    recording: Path | None = None
    stored_recording: str = ""  # The digest of a recording that the run already has.
    transcripts: list[Excerpt] = []
    joins: bool = False  # The stored hour may hold other sessions, before or after these.
    workspace: Path | None = None
    history: Excerpt | None = None
    tokens: frozenset[str] = frozenset()  # Digests of the session tokens that came with it.
    hub_hash: str = ""  # See `Hour.hub_hash`.
    since_deletion: int | None = None  # The latest deletion when the import began.

    @property
    def label(self) -> str:
        return f"{self.run}/{self.agent}/{self.number}"

    @property
    def url(self) -> str:
        """Built by hand, because `reverse` would load every view and double the start-up time."""
        return f"/runs/{quote(self.label)}"


class StoredRange(NamedTuple):
    """What a stored hour holds between two epoch milliseconds."""

    hour: int  # A primary key.
    start: int | None = None
    end: int | None = None


@dataclass
class Placement:
    """Where a stored hour goes and what it then holds, or a new hour made from stored ones."""

    hour: int | None
    agent: str
    agent_title: str
    number: int
    transcripts: list[StoredRange]
    files: StoredRange | None


@dataclass
class Rearrangement:
    """How a run's stored hours must change to be as if they had come with the new files."""

    run: str
    placements: list[Placement]
    revisions: dict[int, str]  # By hour id. An hour that has no placement is merged away.


@dataclass
class Plan:
    hours: list[PlannedHour] = field(default_factory=list)
    rearrangements: list[Rearrangement] = field(default_factory=list)  # Applied before the hours.
    errors: list[str] = field(default_factory=list)  # About files that found no hour.
    left_out: dict[str, str] = field(default_factory=dict)  # Path to reason.
    notes: list[str] = field(default_factory=list)  # What else the user should know.


def slug(name: str, fallback: str) -> str:
    return slugify(name.replace(".", "-"), allow_unicode=True)[:MAX_NAME_LENGTH] or fallback
