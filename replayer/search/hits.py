"""Turns matches into the hits that the API returns."""

from typing_extensions import TypedDict

from replayer.search.passages import HitKind, Passage
from replayer.search.query import Match
from replayer.search.text import Range, snippet
from replayer.server.links import replay_url


class Hit(TypedDict):
    run: str
    agent: str
    agent_title: str
    hour: int
    t: float
    timed: bool
    """False for a line of a file of which only the hour is known."""
    kind: HitKind
    label: str
    heard: bool
    subagent: bool
    entry: int | None
    line: int | None
    snippet: str
    highlights: list[Range]
    url: str


def hit_of(match: Match, query: str) -> Hit:
    place = match.place
    shown, highlights = _snippet_of(match, query)
    target: dict[str, object] = {"entry": place.entry}
    if match.kind == "file":
        target = {"file": place.label, "line": place.line}
    elif match.kind == "chat":
        target = {"panel": "chat"}
    elif query.strip():
        target["find"] = query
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
        snippet=shown,
        highlights=highlights,
        url=replay_url(match.run, match.agent, match.hour, place.ms, target),
    )


def _snippet_of(match: Match, query: str) -> tuple[str, list[Range]]:
    """A snippet from the first form of the passage that holds the query, even across lines."""
    for lines in 1, len(query.split()):
        passage = Passage(match.kind, match.source.text(match.passage, lines), match.place)
        if (found := snippet(passage.text, query))[1]:
            return found
        if (found := snippet(passage.shown(), query))[1]:
            return found
    return snippet(match.source.text(match.passage), "")
