"""A heat map, a search or a query."""

import re
from collections import defaultdict
from itertools import islice

from pydantic import ValidationError

from replayer.analysis.measures import Measure
from replayer.library.access import Visitor
from replayer.library.errors import UpdatingError
from replayer.library.hour_range import hour_range
from replayer.library.models import Run
from replayer.measures.facts import facts_of
from replayer.posts.blocks import HeatMap, HeatRow, Hit, Query, Search, Source
from replayer.posts.links import Link
from replayer.posts.sources.clip_maker import ClipMaker
from replayer.posts.sources.reading import LinkError
from replayer.runs.figures import breakdowns, columns_for, measures_for
from replayer.runs.saved_measures import saved_by, tag_measures, work_out
from replayer.search.hits import hits_of
from replayer.search.question import Question
from replayer.search.text import Range
from replayer.tables.queries import run_query

MOST_HITS, MOST_ROWS = 10, 1000

_CHARTS = "bars", "lines", "heatmap"


def heat_map(link: Link, maker: ClipMaker) -> Source:
    author, key = maker.author, link.query.get("measure")
    run = author.run(link.route["run"])
    facts = facts_of(author, run, hour_range(link.query.get("hours", "")))
    if not facts:
        raise LinkError("This run has no hours in that range.")
    measures = [*measures_for(facts), *tag_measures(author, [run])]
    if key:
        measures = [each for each in measures if each.key == key] or [_saved(author, run, key)]
    figures = breakdowns(measures, facts)
    shown = next((each for each in figures if each["value"]), figures[0])

    hours = columns_for(hour.number for hour in facts)
    values = {(h.agent, h.number): value for h, value in zip(facts, shown["hours"], strict=True)}
    labels = {hour.agent: hour.title or hour.agent for hour in facts}
    rows = [
        HeatRow(label, [values.get((agent, number)) for number in hours], total["value"])
        for (agent, label), total in zip(labels.items(), shown["agents"], strict=True)
    ]
    if link.query.get("sort") == "rank":
        rows.sort(key=lambda row: -(row.total or 0))
    about = shown["definition"], shown["unit"], shown["combination"]
    content = HeatMap(*about, hours, rows, title=shown["label"], scripted=run.scripted)
    return Source(content, runs=[run.pk])


def search(link: Link, maker: ClipMaker) -> Source:
    given = {name: value for name, value in link.query.items() if value}
    try:
        question = Question.model_validate(given)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        raise LinkError(f"{first['loc'][0]}: {first['msg']}.") from invalid
    found = question.search(maker.author)
    counts = {where: count.total() for where, count in sorted(found.counts().items())}
    if found.scope.hours_left_out:
        raise UpdatingError
    # A run with no hit is left out, so that a search over all runs does not name it.
    names = {where.run for where in counts if counts[where]} or {question.run}
    runs = list(maker.author.runs().filter(name__in=names).order_by("pk"))

    by_agent: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for where, count in counts.items():
        if where.run in names:
            by_agent[where.run, where.title or where.agent][where.hour] = count
    hours = columns_for(number for own in by_agent.values() for number in own)
    titles = {run.name: f"{run.title} · " * (len(runs) > 1) for run in runs}
    rows = [
        HeatRow(titles[run] + agent, [own.get(number) for number in hours], sum(own.values()))
        for (run, agent), own in by_agent.items()
    ]
    hits = list(islice(hits_of(found), MOST_HITS))
    quoted = [
        Hit(
            h["agent_title"],
            h["hour"],
            h["t"] if h["timed"] else None,
            h["kind"],
            h["label"],
            _whole_words(h["snippet"], h["highlights"]),
        )
        for h in hits
    ]
    chosen = question.model_dump(exclude_defaults=True, exclude={"q", "run"})
    content = Search(
        question.q,
        [f"{name}: {value}" for name, value in chosen.items()],
        sum(counts.values()),
        hours,
        rows,
        quoted,
        title=f"Search for “{question.q}”" if question.q else "Search",
        scripted=any(run.scripted for run in runs),
    )
    places = {(hit["run"], hit["agent"], hit["hour"]) for hit in hits}
    quoted_hours = sorted(maker.author.hour(*place).pk for place in places)
    return Source(content, quoted_hours, [run.pk for run in runs])


def query(link: Link, maker: ClipMaker) -> Source:
    sql, run = link.query.get("q", ""), maker.author.run(link.run) if link.run else None
    runs = [run] if run else list(maker.author.runs().order_by("pk"))
    view = link.query.get("view", "")
    content = Query(
        sql,
        **run_query(maker.author, sql, run=run, most_rows=MOST_ROWS),
        view=view if view in _CHARTS else "table",
        x=link.query.get("x"),
        y=link.query.get("y"),
        by=link.query.get("by"),
        title="Query",
        scripted=bool(runs) and all(each.scripted for each in runs),
    )
    return Source(content, runs=[each.pk for each in runs])


def _whole_words(snippet: str, highlights: list[Range]) -> str:
    """Drops the words that a snippet cuts. Half of a secret could not be masked later."""
    start, end = (highlights[0][0], highlights[-1][1]) if highlights else (0, 0)
    before = re.sub(r"\A…[!-~]*(?=[^!-~])", "…", snippet[:start])
    return before + snippet[start:end] + re.sub(r"(?<=[^!-~])[!-~]*…\Z", "…", snippet[end:])


def _saved(author: Visitor, run: Run, key: str) -> Measure:
    for saved in saved_by(author):
        if saved.key == key:
            return work_out(author, saved, [run])
    raise LinkError("This run has no such measure.")
