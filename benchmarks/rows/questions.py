"""SQL and regular expressions over 390 hours, asked of a real server."""

import math
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import duckdb
import orjson

from benchmarks.bench import Bench, Site
from benchmarks.figures import Figure, median_ms, milliseconds
from replayer.tables.examples import EXAMPLES

_RUN = "large"
_IDLE_QUERIES = [example["query"] for example in EXAMPLES if example["question"] == 2]
_OTHER_TABLES = "entries", "events", "lines", "poses"
_PATTERNS = {"selective": "tower (fell|landed)", "dense": r"\btower\b"}

# The files are read once for both answers, and only the fields that are needed.
_RAW_RESPONSES = """
CREATE TABLE responses AS
WITH rows AS (
  SELECT filename, timestamp, message.id, message.usage, unnest(message.content) AS block
  FROM read_ndjson($1, filename = true, ignore_errors = true, columns = {
    type: 'VARCHAR',
    timestamp: 'TIMESTAMP',
    message: 'STRUCT(id VARCHAR, content STRUCT(type VARCHAR, text VARCHAR)[],
      usage STRUCT(output_tokens BIGINT, cache_read_input_tokens BIGINT))'
  })
  WHERE type = 'assistant'
)
SELECT filename, epoch(min(timestamp)) AS t, min(trim(block.text)) AS word,
  bool_and(block.type = 'text') AND sum(length(trim(block.text))) <= 20 AS idle,
  max(usage.output_tokens) AS output, max(usage.cache_read_input_tokens) AS cache_read
FROM rows GROUP BY filename, id
"""
_RAW_SHARES = """
SELECT sum(if(idle, output, 0)) / sum(output), sum(if(idle, cache_read, 0)) / sum(cache_read)
FROM responses
"""
_RAW_WORDS = """
SELECT word, count(*) AS replies, median(gap)
FROM (SELECT word, t - lag(t) OVER (PARTITION BY filename ORDER BY t) AS gap
  FROM responses WHERE idle)
GROUP BY word ORDER BY replies DESC, word LIMIT 20
"""


def sql(bench: Bench) -> Iterator[Figure]:
    raw = partial(_idle_from_files, bench.inputs.library / _RUN)
    raw_shares, raw_words = raw()  # This warms the files too.
    baseline = median_ms(raw, 3)
    for database in bench.databases:
        site = bench.library(database)
        # An import leaves no table files, and without a worker nothing makes them ahead.
        shutil.rmtree(site.home / "tables", ignore_errors=True)
        site.start("--workers", 0)
        first = milliseconds(partial(_ask, site, _IDLE_QUERIES[0]))
        yield Figure("The first query after importing 390 hours", first, "ms", None, 2000, database)

        [[_, *shares]], words = _idle_from_tables(site)
        assert all(map(math.isclose, shares, raw_shares)), (shares, raw_shares)
        assert [tuple(row[:2]) for row in words] == [row[:2] for row in raw_words]
        ours = median_ms(partial(_idle_from_tables, site), 9)
        what = "Idle replies' tokens and words, beside DuckDB over the transcripts"
        yield Figure(what, ours, "ms", baseline, 0.1, database)

        for table in _OTHER_TABLES:
            first = milliseconds(partial(_ask, site, f"SELECT count(*) FROM {table}"))
            yield Figure(f"The first query of their `{table}`", first, "ms", None, 2000, database)
        site.stop()


def _idle_from_files(run: Path) -> tuple[tuple[float, ...], list[Any]]:
    with duckdb.connect() as database:
        database.execute("SET enable_progress_bar = false")
        database.execute(_RAW_RESPONSES, [str(run / "*/*/session.jsonl")])
        return database.execute(_RAW_SHARES).fetchall()[0], database.execute(_RAW_WORDS).fetchall()


def _idle_from_tables(site: Site) -> list[Any]:
    return [_ask(site, query) for query in _IDLE_QUERIES]


def _ask(site: Site, query: str) -> Any:
    body, headers = (
        orjson.dumps({"query": query, "run": _RUN}),
        {"Content-Type": "application/json"},
    )
    reply = site.request("/api/v1/sql", "POST", body, headers)
    assert reply.status == 200, reply.body
    return orjson.loads(reply.body)["rows"]


def regex(bench: Bench) -> Iterator[Figure]:
    """Counts every message that matches, with the index in memory. Both ignore case."""
    for database in bench.databases:
        site = bench.library(database).start("--workers", 0)
        for name, pattern in _PATTERNS.items():
            query = urlencode({"q": pattern, "match": "regex", "kind": "message", "run": _RUN})
            ours = partial(site.api, f"/search/counts?{query}")
            ripgrep = partial(_ripgrep, pattern, bench.inputs.library / _RUN)
            ours()
            what = f"A {name} regular expression over all messages, beside ripgrep"
            yield Figure(what, median_ms(ours, 9), "ms", median_ms(ripgrep, 9), 0.5, database)
        site.stop()


def _ripgrep(pattern: str, run: Path) -> None:
    command = ["rg", "--count", "-i", "--no-ignore", "-g", "session.jsonl", pattern, str(run)]
    subprocess.run(command, capture_output=True, check=True)
