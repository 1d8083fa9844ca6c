"""Masking for an hour whose later lines are still to come."""

from collections.abc import Iterable, Iterator

from replayer.formats.masking import Masker, token_digest
from replayer.formats.secrets.words import UUID_TAIL, Secret


class LiveMasker(Masker):
    """Hides every UUID that is not known to be harmless.

    A session token may be printed long before any line shows what it is. The import that finishes
    the hour has read all of it, and brings the other UUIDs back.
    """

    def __init__(self, of_run: Masker, harmless: Iterable[str]) -> None:
        super().__init__(of_run._digests, of_run.chosen)
        self._harmless = set(map(token_digest, harmless))

    def _session_tokens_in(self, text: str) -> Iterator[Secret]:
        for tail in UUID_TAIL.finditer(text):
            start = max(0, tail.start() - 8)
            if (digest := token_digest(text[start : tail.end()])) in self._digests:
                yield Secret(start, tail.end(), "session")
            elif digest not in self._harmless:
                yield Secret(start, tail.end(), "id")
