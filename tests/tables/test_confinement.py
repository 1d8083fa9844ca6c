"""A query reads only the asker's tables, writes nothing, and keeps within its limits."""

from contextlib import ExitStack

import duckdb
import pytest

from replayer.library.access import Operator
from replayer.library.models import Run
from replayer.tables import limits
from replayer.tables.definitions import TABLES
from replayer.tables.engine import execution
from replayer.tables.engine.guard import tables_named
from replayer.tables.engine.processes import query_process
from replayer.tables.errors import QueryError
from replayer.tables.limits import Size
from replayer.tables.queries import run_query
from tests.hours import write_hour
from tests.importing.test_home_runs import bring
from tests.tables.asking import post, refusal, rows

PRIVATE = "the key is under the mat"
ENDLESS = "SELECT max(hash(range)) FROM range(1000000000000000)"


@pytest.fixture
def private_file(tmp_path):
    (tmp_path / "private.csv").write_text(f"text\n{PRIVATE}\n")
    return tmp_path / "private.csv"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_query_reads_no_file_or_setting(client, run, private_file, kept_files):
    assert rows(client, "SELECT count(*) FROM entries") == [(8,)]
    [kept] = kept_files.glob("*/entries-*")
    readers = "read_text", "read_blob", "read_csv", "read_json", "read_parquet", "glob", "sniff_csv"
    queries = [f"FROM {name}('{path}')" for name in readers for path in (private_file, kept)]
    queries += [
        f"FROM '{private_file}'",
        f"DESCRIBE '{private_file}'",
        f'SELECT (SELECT text FROM "{private_file}") FROM hours',
        f'FROM (WITH "{kept}" AS (SELECT 1) SELECT 1), "{kept}", entries',
        f"FROM query('FROM read_text(''{private_file}'')')",
        f"FROM query_table('{private_file}')",
        "SELECT filename FROM entries",
        "SELECT current_setting('allowed_paths') FROM entries",
        "SELECT ('allowed_paths').CURRENT_SETTING() FROM entries",
        "FROM duckdb_settings(), entries",
        "FROM duckdb_views, entries",
        "FROM (WITH duckdb_views AS (SELECT 1) SELECT 1), duckdb_views, entries",
        "FROM information_schema.views, entries",
        "FROM sqlite_master, entries",
        "SELECT pg_get_viewdef(range) FROM range(99999), entries",
        "SELECT json_serialize_plan('FROM entries') FROM entries",
        "EXPLAIN ANALYZE FROM entries",
        "SHOW ALL TABLES",
    ]
    for query in queries:
        detail = refusal(client, query)
        assert PRIVATE not in detail
        assert str(kept_files) not in detail or str(kept_files) in query


def test_a_download_does_not_show_where_it_is_written(client, db):
    reply = client.get("/api/v1/sql/answer.parquet", {"q": "SELECT $3"})
    assert (reply.status_code, "no parameters" in reply.json()["detail"]) == (400, True)


def test_a_query_writes_nothing(client, run, private_file, kept_files, tmp_path):
    rows(client, "FROM entries")
    [kept] = kept_files.glob("*/entries-*")
    before = contents(tmp_path)
    for statement in [
        *(f"COPY entries TO '{path}'" for path in (private_file, kept, tmp_path / "new.csv")),
        f"ATTACH '{tmp_path}/new.db'",
        f"EXPORT DATABASE '{tmp_path}/new'",
        f"LOAD '{private_file}'",
        f"INSTALL '{private_file}'",
        "CREATE TABLE more AS FROM entries",
        "DELETE FROM hours",
        "SET enable_external_access = true",
        "PRAGMA version",
    ]:
        for query in statement, f"FROM entries; {statement}", f"WITH a AS ({statement}) FROM a":
            refusal(client, query)
            assert client.get("/api/v1/sql/answer.parquet", {"q": query}).status_code == 400
    assert contents(tmp_path) == before


def test_duckdb_itself_would_refuse_a_file_that_the_check_let_through(private_file):
    with execution.new_database() as database:
        execution.lock(database, [])
        for query in f"FROM read_text('{private_file}')", f"COPY (SELECT 1) TO '{private_file}'":
            with pytest.raises(duckdb.PermissionException):
                database.execute(query)
        with pytest.raises(duckdb.Error, match="locked"):
            database.execute("SET memory_limit = '1TB'")


def test_every_built_in_view_and_macro_that_reads_the_catalog_is_refused():
    """A new DuckDB may bring more."""
    with execution.new_database() as database:
        queries = database.execute(
            """SELECT 'FROM (WITH ' || view_name || ' AS (SELECT 1) SELECT 1), ' || view_name
            FROM duckdb_views() WHERE schema_name != 'information_schema'
            UNION SELECT 'SELECT ' || function_name || '(1)' FROM duckdb_functions()
            WHERE function_type = 'macro'
              AND regexp_matches(macro_definition, 'duckdb_|pragma_|current_setting')"""
        ).fetchall()
        assert len(queries) > 20
        for (query,) in queries:
            with pytest.raises(QueryError, match=r"not available|no table named"):
                tables_named(database, query, TABLES)


def test_a_private_run_is_in_no_table_of_anyone_else(run, tmp_path, signed_in):
    owner, other = signed_in("owner"), signed_in("other")
    write_hour(tmp_path / "open/agent01/hour_01")
    assert bring(tmp_path / "open") == []
    Run.objects.update(owner=owner.user)
    Run.objects.filter(name="open").update(visibility="public")
    for name, shared in ("run", True), ("open", True), ("open", False):
        note = {"text": "shared" if shared else PRIVATE, "shared": shared}
        owner.post(f"/api/v1/runs/{name}/agent01/1/notes", note, content_type="application/json")
    runs = " UNION ".join(f"SELECT run FROM {name}" for name in TABLES) + " ORDER BY 1"

    assert rows(owner, runs) == [("open",), ("run",)]
    assert rows(owner, runs, run="run") == [("run",)]
    assert rows(other, runs) == [("open",)]
    assert rows(owner, "SELECT count(*) FROM notes") == [(3,)]
    assert rows(other, "SELECT text FROM notes") == [("shared",)]
    assert post(other, runs, run="run").json() == post(other, runs, run="none").json()
    assert other.get("/api/v1/runs/run/tables.zip").status_code == 404
    assert run_query(Operator(), runs)["rows"] == [["open"], ["run"]]

    Run.objects.update(visibility="private")
    assert rows(other, runs) == []


def test_a_shared_server_needs_an_account(signed_in):
    stranger = signed_in()
    downloads = [f"/api/v1/sql/answer.{kind}?q=SELECT+1" for kind in ("csv", "parquet")]
    replies = [post(stranger, "SELECT 1"), *map(stranger.get, downloads)]
    assert [reply.status_code for reply in replies] == [403] * 3


def test_a_runaway_query_is_stopped_and_the_next_is_answered(client, db, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SECONDS", 0.5)
        assert refusal(client, ENDLESS) == "The query was stopped after 0.5 seconds."
    assert "memory" in refusal(client, "SELECT len(range(2000000000))")
    assert rows(client, "SELECT 1") == [(1,)]


def test_nobody_waits_for_another_accounts_queries(signed_in):
    greedy, other = signed_in("greedy"), signed_in("other")
    with ExitStack() as running:
        for _ in range(limits.AT_ONCE_FOR_AN_ACCOUNT):
            running.enter_context(query_process(greedy.user.pk))
        assert post(greedy, "SELECT 1").status_code == 429
        assert rows(other, "SELECT 1") == [(1,)]
    assert rows(greedy, "SELECT 1") == [(1,)]


def test_a_long_answer_says_that_it_is_cut_and_a_long_file_is_refused(client, db, monkeypatch):
    most = limits.ANSWER.rows
    for count, truncated in (most, False), (10**15, True):
        answer = post(client, f"FROM range({count})").json()
        assert (len(answer["rows"]), answer["truncated"]) == (most, truncated)
    answer = post(client, "SELECT repeat('x', 5000000) FROM range(4)").json()
    assert (len(answer["rows"]), answer["truncated"]) == (3, True)

    monkeypatch.setattr(limits, "DOWNLOAD", Size(rows=5, megabytes=1))
    for kind in "csv", "parquet":
        replies = [client.get(f"/api/v1/sql/answer.{kind}?q=FROM+range({n})") for n in (5, 6)]
        assert [reply.status_code for reply in replies] == [200, 400]


@pytest.mark.parametrize(
    ("query", "cause", "marked"),
    [
        ("SELECT '塔',\n  nope FROM hours", 'Line 2, column 3: Referenced column "nope"', "nope"),
        ("SELECT * FROM hour", "There is no table named hour.", "hour"),
        ("SELECT 1 FROM FROM", "Line 1, column 15: syntax error", "FROM"),
        ("SELECT at FROM entries", '"at" needs its double quotes', "FROM"),
        ("-- nothing", "The query is empty.", ""),
        ("SELECT '\0'", "not text", ""),
        pytest.param("SELECT 1" + " " * limits.QUERY_CHARACTERS, "20,000", "", id="long"),
    ],
)
def test_a_mistake_has_its_cause_and_place(client, db, query, cause, marked):
    mistake = post(client, query).json()
    assert cause in mistake["detail"]
    assert query[mistake["position"] or 0 :][: mistake["length"]] == marked
