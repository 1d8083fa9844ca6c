"""Strings that no rule masks, but that are random enough to be secrets."""

import re
from collections.abc import Iterator

from replayer.formats.secrets.chosen_text import LONGEST_TEXT
from replayer.formats.secrets.words import UUID, long_words, looks_random

_UUID_OR_HASH = re.compile(rf"{UUID}|(?<![A-Za-z0-9])[0-9a-fA-F]{{20,}}+(?![A-Za-z0-9])")
_PART = re.compile(r"[\w+/-]{20,}+(?:=+\Z)?")
_WELL_KNOWN_ID = re.compile(r"(?:toolu|srvtoolu|tool|call|msg|req|resp|rs|fc)_|sha(?:1|256|512)-")


def possible_secrets_in(text: str) -> Iterator[tuple[int, int]]:
    """Yields their spans. A hash or a UUID comes without the path or name around it."""
    for start, end in long_words(text):
        for part in _PART.finditer(text, start, end):
            if len(part[0]) > LONGEST_TEXT or _WELL_KNOWN_ID.match(part[0]):
                continue
            if ids := list(_UUID_OR_HASH.finditer(text, *part.span())):
                yield from (each.span() for each in ids if looks_random(each[0]))
            elif looks_random(part[0]):
                yield part.span()
