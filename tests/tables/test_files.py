"""The tables' rows, and the files and commands that carry them."""

import io
import json
import shutil
from zipfile import ZipFile

import duckdb
import pytest
from asgiref.sync import async_to_sync
from django.core.management import CommandError, call_command

from replayer.tables.definitions import TABLES
from tests.importing.test_home_runs import bring
from tests.support import ROOT
from tests.tables.asking import rows


def printed(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def test_files_have_the_documented_columns_and_links_that_open(client, db, tmp_path):
    assert bring(shutil.copytree(ROOT / "fixtures/demo/demo-home", tmp_path / "home-run")) == []
    hour = "/api/v1/runs/home-run/hana/1"
    client.post(f"{hour}/notes", {"t": 2, "tags": ["odd"]}, content_type="application/json")
    printed("tables", "home-run", "--out", str(tmp_path / "out"))

    for table in client.get("/api/v1/sql/schema").json()["tables"]:
        path = str(tmp_path / f"out/{table['name']}.parquet")
        file, columns = duckdb.read_parquet(path), table["columns"]
        assert (file.columns, file.types) == tuple(
            [c[k] for c in columns] for k in ("name", "type")
        )
        stored = dict(
            duckdb.execute("SELECT key, value FROM parquet_kv_metadata(?)", [path]).fetchall()
        )
        described = json.loads(stored[b"column_descriptions"])
        assert described == {column["name"]: column["description"] for column in columns}
        assert [(len(file),)] == rows(client, f"SELECT count(url) FROM {table['name']}")
        assert client.get(file.max("url").fetchall()[0][0]).status_code == 200

    def listed(route, *keys):
        return [tuple(item[k] for k in keys) for item in client.get(hour + route).json()["items"]]

    own = "FROM entries WHERE agent = 'hana' ORDER BY place"
    assert rows(client, f"SELECT id, t, kind {own}") == listed("/transcript", "id", "t", "kind")
    assert rows(client, "SELECT t, speaker, text FROM chat") == listed("/chat", "t", "name", "text")
    assert rows(client, "SELECT t, kind FROM events") == listed("/events", "t", "kind")
    assert ("the ground",) in rows(client, "SELECT landed_on FROM events")
    stats = client.get(hour).json()["stats"]
    counted = rows(client, f"SELECT {', '.join(stats)} FROM hours WHERE agent = 'hana'")
    assert counted == [tuple(stats.values())]
    poses = "SELECT entity, arg_max([x, y, z], t) FROM poses WHERE t <= 20 GROUP BY 1 ORDER BY 1"
    state = client.get(f"{hour}/state?t=20").json()["entities"]
    assert rows(client, poses) == [(each["id"], each["position"]) for each in state]


def test_the_download_holds_every_table_for_a_range_of_hours(client, run, tmp_path):
    async def content(reply):
        return b"".join([part async for part in reply])

    reply = client.get("/api/v1/runs/run/tables.zip?hours=2-9")
    with ZipFile(io.BytesIO(async_to_sync(content)(reply))) as archive:
        assert archive.namelist() == [f"{name}.parquet" for name in TABLES]
        entries = duckdb.read_parquet(archive.extract("entries.parquet", tmp_path))
    assert entries.select("hour").distinct().fetchall() == [(2,)]
    assert client.get("/api/v1/runs/run/tables.zip?hours=x").status_code == 400


def test_an_answer_comes_in_each_format(client, run, tmp_path):
    query = "SELECT hour, '=塔' AS text, [hour] AS list FROM hours WHERE hour = 2"
    as_json = printed("sql", query, "--format", "json")
    assert json.loads(as_json) == [{"hour": 2, "text": "=塔", "list": [2]}]
    assert printed("sql", query, "--format", "csv") == "hour,text,list\n2,=塔,[2]\n"
    assert printed("sql", query) == "hour  text  list\n----  ----  ----\n2     =塔   [2]\n"

    as_csv = client.get("/api/v1/sql/answer.csv", {"q": query}).content.decode("utf-8-sig")
    assert as_csv.splitlines() == ["hour,text,list", "2,'=塔,[2]"]
    path = tmp_path / "answer.parquet"
    path.write_bytes(client.get("/api/v1/sql/answer.parquet", {"q": query}).content)
    assert duckdb.read_parquet(str(path)).fetchall() == [(2, "=塔", [2])]


def test_commands_name_what_is_wrong(db, tmp_path):
    with pytest.raises(CommandError, match="Line 1, column 8"):
        printed("sql", "SELECT nope")
    with pytest.raises(CommandError, match="no run named 'absent'"):
        printed("tables", "absent", "--out", str(tmp_path))
