"""The tools that look across runs. Their docstrings are what the model reads."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Literal
from urllib.parse import urlencode

from django.db.models import Count, Max, Min
from django.urls import reverse
from pydantic import Field

from replayer.library.errors import NotFoundError
from replayer.library.models import Agent
from replayer.mcp_server.answers import (
    MOST_CHARACTERS,
    MOST_IN_VALUE,
    Answer,
    continuation,
    fitting,
    link,
    listing,
    shortened,
)
from replayer.mcp_server.caller import Caller
from replayer.notes.schemas import Name
from replayer.replay.items import run_item
from replayer.search.hits import hits_of
from replayer.search.passages import HitKind
from replayer.search.question import Question
from replayer.tables.queries import run_query
from replayer.tables.schema import schema

MOST_ROWS = 500
MOST_COLUMNS = 200
MOST_HITS = 50
_HIT_FIELDS = "run", "agent", "hour", "t", "kind", "label", "entry", "line", "snippet"

Offset = Annotated[int, Field(ge=0, lt=2**31, description="Where a cut answer said to go on.")]


@dataclass(frozen=True)
class LibraryTools:
    caller: Caller

    def list_runs(self, offset: Offset = 0) -> Answer:
        """Lists the runs, with their agents and hours. A `scripted` run was made by no model."""
        runs = self.caller.visitor().runs().order_by("name")
        spans = Agent.objects.filter(run__in=runs).order_by("name").values("run", "name")
        agents = defaultdict(list)
        for agent in spans.annotate(
            count=Count("hours"), first=Min("hours__number"), last=Max("hours__number")
        ):
            agents[agent["run"]].append(
                f"{agent['name']}: {agent['count']} hours, {agent['first']} to {agent['last']}"
            )
        items = [
            {**item, "url": link(item["url"]), "agents": shortened(agents[run.pk])}
            for run in runs
            for item in [run_item(run)]
        ]
        return listing(items, offset)

    def schema(self, table: str = "") -> Answer:
        """Lists the tables that sql reads, their columns, its limits and example queries.

        With `table`, gives the type and meaning of each of that table's columns.
        """
        self.caller.visitor()
        whole = schema()
        tables = {each["name"]: each for each in whole["tables"]}
        if table:
            if table not in tables:
                raise NotFoundError(f"There is no such table. Choose from {', '.join(tables)}.")
            return {**tables[table]}
        outlines = [
            {**each, "columns": [column["name"] for column in each["columns"]]}
            for each in tables.values()
        ]
        return {**whole, "tables": outlines}

    def sql(self, query: str) -> Answer:
        """Runs one DuckDB SELECT over the tables that schema lists.

        Select `url` to get a link to each row's moment. The answer's own `url` opens this query.
        At most 500 rows come back, and fewer if they are long, so count and group in the query.
        """
        found = run_query(self.caller.visitor(), query, most_rows=MOST_ROWS)
        columns = found["columns"][:MOST_COLUMNS]
        most = min(MOST_IN_VALUE, MOST_CHARACTERS // 2 // len(columns))
        rows = fitting(
            [shortened(_linked(*cell), most) for cell in zip(columns, row, strict=False)]
            for row in found["rows"]
        )
        answer: Answer = {
            "columns": [shortened(name, 100) for name in columns],
            "rows": rows,
            "truncated": False,
        }
        if found["truncated"] or len(rows) < len(found["rows"]) or columns != found["columns"]:
            answer["truncated"] = True
            answer["cut"] = (
                f"This answer is cut to {len(rows)} rows of {len(columns)} columns. "
                "Select less, or go on with ORDER BY and OFFSET."
            )
        if len(page := f"{reverse('sql')}?{urlencode({'q': query})}") <= MOST_IN_VALUE * 3:
            answer["url"] = link(page)
        return answer

    def search(
        self,
        q: str,
        run: Name = "",
        agent: Name = "",
        match: Literal["text", "word", "regex"] = "text",
        hours: Annotated[str, Field(description="One hour, or a range such as 11-30.")] = "",
        kind: HitKind | None = None,
        speaker: Annotated[str, Field(description="Only chat by this speaker.")] = "",
        file: Annotated[str, Field(description="Only lines of this file.")] = "",
        offset: Offset = 0,
    ) -> Answer:
        """Finds text in transcripts, chat, files and events, in any case, by run, hour and moment.

        To read around a hit, pass its `entry` to read_transcript.
        """
        filters = {"run": run, "agent": agent, "hours": hours, "speaker": speaker, "file": file}
        given = {name: value for name, value in {**filters, "kind": kind}.items() if value}
        given |= {"q": q, "match": match}
        search = Question.model_validate(given).search(self.caller.visitor())
        hits: list[Answer] = [{**hit} for hit in islice(hits_of(search, offset), MOST_HITS + 1)]
        items = fitting(
            {**{name: shortened(hit[name]) for name in _HIT_FIELDS}, "url": link(hit["url"])}
            for hit in hits[:MOST_HITS]
        )
        return {
            "items": items,
            **continuation(offset + len(items), offset + len(hits)),
            "hours_left_out": search.scope.hours_left_out,
            "url": link(f"{reverse('search')}?{urlencode(given)}"),
        }


def _linked(column: str, value: object) -> object:
    is_path = isinstance(value, str) and value.startswith("/runs/")
    return link(str(value)) if is_path and "url" in column.lower() else value
