"""Finds a source's session tokens. They are needed first, since any hour may hold a copy."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from replayer.formats.errors import FormatError
from replayer.formats.history import blobs_of, list_history
from replayer.formats.layouts.bundle import Bundle
from replayer.formats.links import is_own_file
from replayer.formats.masking import session_tokens
from replayer.formats.workspace import list_workspace
from replayer.importing.files import (
    MAX_TRANSCRIPT_BYTES,
    InputError,
    opened,
    versions_of,
    workspace_digest,
)
from replayer.importing.planning.memory import recall
from replayer.importing.planning.plan import PlannedHour
from replayer.library.models import Hour


def tokens_in(bundle: Bundle, run: str, hours: Sequence[PlannedHour]) -> frozenset[str]:
    """The tokens' digests. It skips a stored history, and what is too large to import."""
    tokens: set[str] = set()
    skipped: set[Path] = set()
    stored = Hour.objects.filter(agent__run__name=run, live_until=None)
    # Here and below, the hour's own import will report a file that cannot be read.
    for hour in hours:
        if log := hour.history:
            with suppress(OSError, InputError):
                history = list_history(log.path, log.start, log.end)
                same = stored.filter(workspace_digest=workspace_digest(history, hour.workspace))
                known = same.values_list("agent__run__token_digests", flat=True).first()
                if known is not None or history.is_too_large:
                    tokens.update(known or ())
                    skipped.update(history.blobs.values())
    for path in set(_files(bundle)) - skipped:
        with suppress(OSError, FormatError, InputError):
            tokens |= recall(("tokens", versions_of(path)), partial(_tokens_of, path))
    return frozenset(tokens)


def _tokens_of(path: Path) -> set[str]:
    if path.stat().st_size > MAX_TRANSCRIPT_BYTES:
        return set()
    with opened(path) as file:
        return session_tokens(file)


def _files(bundle: Bundle) -> Iterator[Path]:
    yield from bundle.transcripts
    for agent_folder in bundle.agent_folders:
        yield from agent_folder.transcripts
        if agent_folder.workspace:
            listing = list_workspace(agent_folder.workspace)
            yield from () if listing.is_too_large else listing.files.values()
        if agent_folder.history:
            yield from filter(is_own_file, blobs_of(agent_folder.history))
