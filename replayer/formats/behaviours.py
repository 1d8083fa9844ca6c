"""`NAME.clawmeta.json`, in which the engine marks behaviours in `NAME.clawrec`."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from replayer.formats.errors import FormatError
from replayer.formats.links import is_foreign_link

SUFFIX = ".clawmeta.json"
NO_RECORDING = "it is read only beside the recording (.clawrec) of the same name"
MAX_BYTES = 16 * 2**20
MAX_OCCURRENCES = 10_000

Tick = Annotated[int, Meta(ge=0, le=2**53)]


class Observation(Struct):
    tick: Tick | None = None
    text: str | None = None


class Occurrence(Struct):
    id: str | int | None = None
    start_tick: Tick | None = None
    end_tick: Tick | None = None
    participants: list[Any] | None = None
    observations: list[Observation] | None = None


class Behaviour(Struct):
    id: str | int | None = None
    label: str | None = None
    description: str | None = None
    tags: list[str] | None = None
    occurrences: list[Occurrence] | None = None


class _File(Struct):
    behaviors: list[Behaviour] | None = None


def behaviours_beside(recording: Path) -> Path | None:
    path = recording.with_name(recording.stem + SUFFIX)
    return path if path.is_file() and not is_foreign_link(path) else None


def recording_of(path: str) -> str:
    """The path of the recording that a behaviours file is about."""
    return f"{path[: -len(SUFFIX)]}.clawrec"


def read_behaviours(path: Path) -> list[Behaviour]:
    if path.stat().st_size > MAX_BYTES:
        raise FormatError(f"it is larger than {MAX_BYTES >> 20} MiB, the limit")
    try:
        file = msgspec.json.decode(path.read_text("utf-8-sig", "replace"), type=_File, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise FormatError(f"not a readable list of behaviours: {error}") from error
    behaviours = file.behaviors or []
    if sum(len(behaviour.occurrences or []) for behaviour in behaviours) > MAX_OCCURRENCES:
        raise FormatError(f"it marks over {MAX_OCCURRENCES:,} occurrences, the limit")
    return behaviours
