"""Reads an episodic memory or a diary, in JSON Lines or Markdown."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_PROSE_OR_RECORDS = re.compile(r"(?:\A|/)[^./]+\Z|\.(?:md|markdown|txt|log|json|jsonl|ndjson)\Z")
_RECORDS = re.compile(r"\.(?:json|jsonl|ndjson)\Z")
_DIARY_NAME = re.compile(
    r"[eé]pisod|di[aá]r[yi]|journal|logbook|tagebuch|dagboek|dagbo[kg]|dziennik|günlük"
    r"|дневник|щоденник|日記|日记|日誌|日志|エピソード|일기|일지|يوميات|יומן|डायरी"
    r"|memor(?:y|ies)/\d{4}-\d\d-\d\d"
)
_SUMMARY_KEYS = "summary", "title", "event", "text", "content", "entry", "note"
_DETAIL_KEYS = "detail", "details", "description"
# Agents write these lines by hand, so many are not valid JSON.
_TEXT_FIELD = re.compile(r'"(\w{1,40})"\s*:\s*"((?:[^"\\]|\\.|"(?!\s*+(?:,\s*+"|}|,?\s*+\Z)))*+)')
_BULLET = re.compile(r"(?:[-*+>]|\d{1,3}[.)])\s+")
_EMPHASIS = re.compile(r"\*\*|`")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_SHORTEST_TITLE = 12  # In bytes of letters. "Hour 3" and a date say nothing.


@dataclass
class DiaryEntry:
    line: int
    text: str
    detail: str = ""


def is_diary(path: str, content: bytes) -> bool:
    """Whether its name says so, or it holds records with a summary."""
    name = path.lower()
    has_summaries = name.endswith("jsonl") and b'"summary"' in content[:2000]
    is_named = _DIARY_NAME.search(name) and _PROSE_OR_RECORDS.search(name)
    return bool(has_summaries or is_named) and b"\0" not in content


def diary_entries(path: str, lines: Sequence[tuple[int, str]]) -> list[DiaryEntry]:
    """The entries in some of a diary's lines, which come with their numbers."""
    found = _records(lines) if _RECORDS.search(path.lower()) else _paragraphs(lines)
    return [entry for entry in found if _letters(entry.text)]


def _letters(text: str) -> int:
    """Counted in bytes, since a Chinese or Japanese character says more than a Latin letter."""
    return len(_NOT_LETTERS.sub("", text).encode())


def _records(lines: Sequence[tuple[int, str]]) -> Iterator[DiaryEntry]:
    for number, line in lines:
        fields = {key.lower(): _unescaped(text) for key, text in _TEXT_FIELD.findall(line)}
        # A timestamp has two letters, T and Z.
        said = {key: text for key, text in fields.items() if _letters(text) > 2}
        if said:
            longest = max(said.values(), key=len)
            summary = next(filter(None, map(said.get, _SUMMARY_KEYS)), longest)
            detail = next(filter(None, map(said.get, _DETAIL_KEYS)), "")
            yield DiaryEntry(number, summary, "" if detail == summary else detail)
        elif '":' not in line:
            yield DiaryEntry(number, line.strip())


def _unescaped(text: str) -> str:
    try:
        return str(json.loads(f'"{text}"', strict=False))
    except ValueError:
        return text


def _paragraphs(lines: Sequence[tuple[int, str]]) -> list[DiaryEntry]:
    """Each paragraph or list item. A heading that says something takes all below it as detail."""
    entries: list[DiaryEntry] = []
    is_under_title, continues_at = False, 0
    for number, line in lines:
        text = _EMPHASIS.sub("", line).strip()
        if text.startswith("#"):
            # The first line names the file.
            is_under_title = number > 1 and _letters(text) >= _SHORTEST_TITLE
            entries += [DiaryEntry(number, text.strip("# "))] if is_under_title else []
        elif _letters(text):
            bullet = _BULLET.match(text)
            text = text[bullet.end() :] if bullet else text
            if is_under_title:
                entries[-1].detail += f" {text}"
            elif number == continues_at and not bullet:
                entries[-1].text += f" {text}"
            else:
                entries.append(DiaryEntry(number, text))
            continues_at = number + 1
    return entries
