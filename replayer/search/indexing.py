"""Keeps the index in step with an import, inside the hour's own transaction."""

from collections.abc import Sequence

from replayer.analysis.file_history import Version
from replayer.formats.transcripts.model import Transcript
from replayer.library.models import Hour


def index_conversation(hour: Hour, transcript: Transcript | None) -> None:
    """Replaces what is indexed of the hour's entries and chat."""


def index_files(hour: Hour, versions: Sequence[Version]) -> None:
    """Replaces what is indexed of the hour's files. The caller holds the run's lock."""
