"""Pairs the lines that a version added with the removed lines that they reword."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_ALIKE_IN_PLACE, _ALIKE_ELSEWHERE = 0.6, 0.8
_MOST_CHARACTERS = 400_000  # More than this in one change is a program's data, and not notes.
_COMMON = 24  # A trigram that so many lines have does not tell which was reworded.
_CANDIDATES = 4
_WORD, _NUMBER = re.compile(r"[^\W_]+"), re.compile(r"\d+")


class Wording(NamedTuple):
    text: str
    after: bytes  # The unchanged line that it follows, which stands for its place in the file.


def rewordings(gone: Mapping[T, Wording], added: Mapping[T, Wording]) -> Iterator[tuple[T, T]]:
    """Yields pairs of an old and a new line, the most alike first. No line is in two pairs."""
    if sum(len(each.text) for each in chain(gone.values(), added.values())) > _MOST_CHARACTERS:
        return
    trigrams = {line: _trigrams(each.text) for line, each in gone.items()}
    lines_with = defaultdict(list)
    for line, own in trigrams.items():
        for trigram in own:
            lines_with[trigram].append(line)

    pairs = []
    for new, wording in added.items():
        own = _trigrams(wording.text)
        rare = (
            lines_with[trigram] for trigram in sorted(own) if len(lines_with[trigram]) < _COMMON
        )
        for old, _ in Counter(chain.from_iterable(rare)).most_common(_CANDIDATES):
            likeness = 2 * len(own & trigrams[old]) / (len(own) + len(trigrams[old]))
            if _is_rewording(gone[old], wording, likeness):
                pairs.append((likeness, old, new))

    taken = set[T]()
    for _, old, new in sorted(pairs, key=lambda pair: -pair[0]):
        if old not in taken and new not in taken:
            taken |= {old, new}
            yield old, new


def _trigrams(text: str) -> set[str]:
    words = f" {' '.join(_WORD.findall(text.casefold()))} "
    return {words[start : start + 3] for start in range(len(words) - 2)}


def _is_rewording(old: Wording, new: Wording, likeness: float) -> bool:
    if old.after == new.after:
        return likeness >= _ALIKE_IN_PLACE
    # A rolling log has lines that differ only in their numbers. Those are not rewordings.
    return likeness >= _ALIKE_ELSEWHERE and _NUMBER.findall(old.text) == _NUMBER.findall(new.text)
