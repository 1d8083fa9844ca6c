"""Matches as readers are given them."""

from typing_extensions import TypedDict

from replayer.search.finding import Match
from replayer.search.links import replay_url
from replayer.search.passages import Kind
from replayer.search.text import Range, snippet


class Hit(TypedDict):
    run: str
    agent: str
    hour: int
    t: float
    timed: bool
    kind: Kind
    label: str
    entry: int | None
    line: int | None
    snippet: str
    highlights: list[Range]
    url: str


def hit_of(match: Match, query: str) -> Hit:
    place = match.place
    shown, highlights = snippet(match.source.originals[match.passage].decode(), query)
    target: dict[str, object] = {"entry": place.entry}
    if match.kind == "file":
        target = {"file": place.label, "line": place.line}
    elif match.kind == "chat":
        target = {"panel": "chat"}
    return Hit(
        run=match.run,
        agent=match.agent,
        hour=match.hour,
        t=place.ms / 1000,
        timed=place.timed,
        kind=match.kind,
        label=place.label,
        entry=place.entry,
        line=place.line,
        snippet=shown,
        highlights=highlights,
        url=replay_url(match.run, match.agent, match.hour, place.ms, target),
    )
