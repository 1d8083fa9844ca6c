"""Turns matches into the hits that the API returns."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice

from typing_extensions import TypedDict

from replayer.search.matchers import Found
from replayer.search.note_passages import notes_in
from replayer.search.passages import HitKind
from replayer.search.query import Match, Search
from replayer.search.text import Range
from replayer.server.links import replay_url


class Hit(TypedDict):
    run: str
    agent: str
    agent_title: str
    hour: int
    t: float
    timed: bool
    """False for a line or a note of which only the hour is known."""
    kind: HitKind
    label: str
    heard: bool
    subagent: bool
    entry: int | None
    line: int | None
    snippet: str
    highlights: list[Range]
    url: str


def hits_of(search: Search, offset: int = 0) -> Iterator[Hit]:
    notes = lru_cache(maxsize=1)(partial(notes_in, search.visitor))
    for match in islice(search.matches(), offset, None):
        hit = _hit_of(match, search)
        if match.kind == "note" and (note := notes(match.run, match.hour).get(match.place.id)):
            hit["label"] = f"{note.author}, model-labelled" if note.model else note.author
            hit["url"] = note.get_absolute_url()
        yield hit


def _hit_of(match: Match, search: Search) -> Hit:
    place, found = match.place, search.matcher.show(match.source, match.kind, match.passage)
    return Hit(
        run=match.run,
        agent=match.agent,
        agent_title=match.where.title or match.agent,
        hour=match.hour,
        t=place.ms / 1000,
        timed=place.timed,
        kind=match.kind,
        label=place.label,
        heard=match.heard,
        subagent=place.subagent,
        entry=place.entry,
        line=place.line,
        snippet=found.snippet,
        highlights=found.highlights,
        url=replay_url(match.run, match.agent, match.hour, place.ms, _target(match, found)),
    )


def _target(match: Match, found: Found) -> dict[str, object]:
    """What the replay opens, and marks there."""
    place = match.place
    if match.kind == "file":
        return {"file": place.label, "line": place.line}
    if match.kind == "chat":
        return {"panel": "chat"}
    if match.kind == "event":
        return {"panel": "events", "event": place.id}
    if match.kind == "note":
        return {}
    if not found.find.strip():
        return {"entry": place.entry}
    marks = {"find": found.find, "match": "word"} if found.whole_words else {"find": found.find}
    return {"entry": place.entry, **marks}
