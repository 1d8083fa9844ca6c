"""Where a word ends, in any script. `ui/content/find-matches.ts` follows the same rule."""

import re
from functools import lru_cache
from unicodedata import category, normalize

# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese put no spaces between words.
_UNSPACED_SCRIPTS = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]"
)


def is_whole(text: str, start: int, end: int) -> bool:
    """Whether a range of the text neither starts nor ends inside a word."""
    return not (_is_inside_word(text, start) or _is_inside_word(text, end))


def is_whole_in_utf8(text: bytes, start: int, end: int) -> bool:
    return not (_is_inside_utf8_word(text, start) or _is_inside_utf8_word(text, end))


def _is_inside_word(text: str, place: int) -> bool:
    # Composed first, since the stroke of a decomposed ≠ is a mark and would count as a letter.
    before = normalize("NFC", text[max(place - 2, 0) : place])
    return _is_part_of_word(before[-1:]) and _is_part_of_word(text[place : place + 1])


def _is_inside_utf8_word(text: bytes, place: int) -> bool:
    before = text[max(place - 4, 0) : place].decode(errors="ignore")[-1:]
    after = text[place : place + 4].decode(errors="ignore")[:1]
    return _is_part_of_word(before) and _is_part_of_word(after)


@lru_cache(maxsize=4096)
def _is_part_of_word(character: str) -> bool:
    if not character or _UNSPACED_SCRIPTS.match(character):
        return False
    return character == "_" or category(character)[0] in "LMN"
