from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from urllib.parse import quote

from django.utils.text import slugify
from msgspec import Struct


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
    number: int
    player: str = ""
    recording: Path | None = None
    stored_recording: str = ""  # The digest of one that the run already has.
    transcripts: list[Excerpt] = []
    workspace: Path | None = None
    history: Excerpt | None = None
    tokens: frozenset[str] = frozenset()  # Digests of the session tokens that came with it.
    hub_hash: str = ""  # As `Hour` has it.
    since_deletion: int | None = None  # The latest deletion when the import began.

    @property
    def label(self) -> str:
        return f"{self.run}/{self.agent}/{self.number}"

    @property
    def url(self) -> str:
        """As `reverse` has it, which would first load every view: half of the start-up."""
        return f"/runs/{quote(self.label)}"


@dataclass
class Plan:
    hours: list[PlannedHour] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # About files that found no hour.
    left_out: dict[str, str] = field(default_factory=dict)  # Path to reason.
    notes: list[str] = field(default_factory=list)  # What else the user should know.


def slug(name: str, fallback: str) -> str:
    return slugify(name.replace(".", "-"), allow_unicode=True)[:80] or fallback


def unused(name: str, taken: Container[str]) -> str:
    names = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(each for each in names if each not in taken)


def agent_slugs(names: Iterable[str | None]) -> dict[str, str]:
    """`Pip` and `pip` are two agents, and so are two whose names have no letters."""
    slugs: dict[str, str] = {}
    for name in sorted(set(filter(None, names))):
        slugs[name] = unused(slug(name, "agent"), slugs.values())
    return slugs
