import codecs

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from fixtures.writers.claude import ClaudeWriter
from replayer.analysis.stats import TOKEN_KINDS
from replayer.library.models import Agent, Hour
from replayer.server.templatetags.formatting import ranges
from replayer.sharing.models import Clip, Gallery
from tests.crowd import write_crowd, write_talkers
from tests.hours import write_hour
from tests.runs.pages import bring, measure, save_prices, table

pytestmark = pytest.mark.usefixtures("db")


def test_pages_make_no_more_queries_for_more_runs_agents_and_hours(client, tmp_path):
    def queries(compared):
        paths = "/", "/runs/crowd", "/runs/crowd/agent01", f"/compare?{compared}"
        counts = []
        for path in (*paths, "/api/v1/runs/crowd/figures"):
            with CaptureQueriesContext(connection) as made:
                assert client.get(path).status_code == 200
            assert not any("library_entry" in query["sql"] for query in made)
            counts.append(len(made))
        return counts

    bring(write_hour(tmp_path / "first/crowd/agent01/hour_09", 9))
    few = queries("run=crowd")
    bring(write_crowd(tmp_path / "crowd"))
    bring(write_talkers(tmp_path / "talkers"))
    assert Hour.objects.count() == 45
    assert queries("run=crowd&run=talkers") == few
    assert few[-1] == 4


def test_galleries_are_listed_in_no_more_queries_for_more_of_them(client, tmp_path):
    def queries_with_another_gallery():
        clip = Clip.objects.create(hour=Hour.objects.get(), start=0, end=1000, title="A walk")
        Gallery.objects.create(title="Walks").tiles.create(clip=clip)
        with CaptureQueriesContext(connection) as made:
            for path in "/", "/api/v1/galleries":
                assert client.get(path).text.count("A walk") >= Gallery.objects.count()
        return len(made)

    bring(write_hour(tmp_path / "run/agent01/hour_01"))
    assert queries_with_another_gallery() == queries_with_another_gallery()


def test_the_icon_is_where_browsers_look_for_it(client):
    assert client.get("/favicon.ico", follow=True)["Content-Type"] == "image/svg+xml"


def test_missing_hours_leave_one_empty_column_for_each_gap(client, tmp_path):
    for number in (1, 2, 40):
        bring(write_hour(tmp_path / f"run/agent01/hour_{number:02}", number))
    assert client.get("/api/v1/runs/run/figures").json()["columns"] == [1, 2, 3, 40]
    columns = measure(client, "run", "tool_calls")["columns"]
    assert [column["value"] for column in columns] == [2, 2, None, 2]
    assert "hours 1–2, 40" in client.get("/runs/run/agent01").text


def test_agents_on_one_island_have_no_share_of_its_chat(client, tmp_path):
    bring(write_talkers(tmp_path / "talkers"))
    rows = table(client, "/api/v1/runs/talkers/agents.csv")
    chat = [(row["value"], row["share"]) for row in rows if row["measure"] == "chat_messages"]
    assert chat == [("14", ""), ("14", "")]
    assert [row["share"] for row in rows if row["measure"] == "duration"] == ["0.5", "0.5"]


def test_file_changes_are_right_when_the_hour_before_arrives_later(tmp_path):
    folders = [tmp_path / f"run/agent01/hour_0{number}" for number in (1, 2)]
    for number, folder in enumerate(folders, 1):
        write_hour(folder, number, notes="same\n", before="same\n")
        (folder / "workspace/MEMORY.md").write_text("fact\n" * number)
    for folder in reversed(folders):
        bring(folder)
    second = Hour.objects.get(number=2)
    change = {"path": "MEMORY.md", "change": "changed", "added": 1, "removed": 0}
    assert (second.file_changes, second.memory_size) == ([change], 15)


def test_cost_follows_the_prices_that_the_library_keeps(client, tmp_path):
    bring(write_hour(tmp_path / "run/agent01/hour_01"))
    assert measure(client, "run", "cost") is None
    assert save_prices(client, "run", {"scripted": 2}).url == "/runs/run?measure=cost"
    (row,) = table(client, "/api/v1/runs/run/figures.csv")
    tokens = sum(int(row[f"{kind}_tokens"]) for kind in TOKEN_KINDS if kind != "cache_write_1h")
    assert float(row["cost"]) == measure(client, "run", "cost")["value"] == 2 * tokens / 1e6
    assert measure(Client(headers={"Host": "localhost"}), "run", "cost") is not None
    save_prices(client, "run", {"scripted": ""})
    assert measure(client, "run", "cost") is None


@pytest.mark.parametrize(
    ("prices", "complaint"),
    [
        ({"scripted": -1}, "greater than or equal to 0"),
        ({"scripted": "nan"}, "Enter a number"),
    ],
    ids=["negative", "not a number"],
)
def test_bad_prices_are_refused_and_the_old_ones_kept(client, tmp_path, prices, complaint):
    bring(write_hour(tmp_path / "run/agent01/hour_01"))
    save_prices(client, "run", {"scripted": 2})
    before = measure(client, "run", "cost")
    assert complaint in save_prices(client, "run", prices).text
    assert measure(client, "run", "cost") == before is not None


def test_an_agents_words_stay_text_in_pages_and_spreadsheets(client, tmp_path):
    folder = tmp_path / "run/agent01/hour_01"
    with ClaudeWriter(folder / "session.jsonl", model="</script><b>") as transcript:
        transcript.shell(1, "ls")
    source = folder / "session.jsonl"
    source.write_text(source.read_text().replace('"Bash"', '"=SUM(A1)<b>"'))
    bring(folder)
    assert table(client, "/api/v1/runs/run/tools.csv")[0]["tool"] == "'=SUM(A1)<b>"
    for path in ("/", "/runs/run", "/runs/run/agent01", "/compare?run=run", "/prices?run=run"):
        page = client.get(path).text
        assert "&lt;b&gt;" in page or "\\u003Cb" in page
        assert "<b>" not in page
        assert "style=" not in page


def test_hour_numbers_are_written_as_ranges():
    assert ranges([1, 2, 3, 7, 9, 10]) == "1–3, 7, 9–10"


def test_a_shared_island_counts_once_in_a_heading_and_in_a_column(client, tmp_path):
    bring(write_talkers(tmp_path / "talkers"))
    for path in "/", "/runs/talkers", "/compare?run=talkers":
        assert "2 agents · 3 hours" in " ".join(
            client.get(path).text.replace("\\u00b7", "·").split()
        )
    assert "48 s in all" in client.get("/runs/talkers").text
    rows = table(client, "/api/v1/runs/talkers/figures.csv")
    assert sum(int(row["chat_messages"] or 0) for row in rows) == 14
    assert [row["island_counted_under"] for row in rows] == [""] * 3 + ["agent01"] * 3
    rows = table(client, "/api/v1/runs/talkers/figures.csv?agent=agent02")
    assert [row["chat_messages"] for row in rows] == ["3", "0", "11"]


def test_some_prices_give_a_cost_that_says_what_it_leaves_out(client, tmp_path):
    bring(write_hour(tmp_path / "run/agent01/hour_01"))
    fields = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 1, "0-model": "scripted", "0-output": 1000}
    client.post("/prices?run=run", {f"form-{name}": value for name, value in fields.items()})
    (row,) = table(client, "/api/v1/runs/run/figures.csv")
    assert float(row["cost"]) == int(row["output_tokens"]) / 1000
    assert row["cost_leaves_out"] == "scripted (input, cache reads, cache writes)"
    assert client.get("/api/v1/runs/run/figures").json()["left_out"] == row["cost_leaves_out"]
    for path, column, sign in [
        ("/api/v1/runs/run/agents.csv", "partial", "True"),
        ("/compare.csv?run=run", "partial in", "run"),
    ]:
        marked = [row["measure"] for row in table(client, path) if row[column] == sign]
        assert marked[0] == "cost"


def test_spreadsheets_are_marked_as_utf_8_and_a_scripts_only_where_it_matters(client, tmp_path):
    def is_marked(table):
        return client.get(table).content.startswith(codecs.BOM_UTF8)

    bring(write_hour(tmp_path / "run/agent01/hour_01"))
    tables = (f"/api/v1/runs/run/{name}.csv" for name in ("figures", "agents", "tools"))
    assert all(map(is_marked, [*tables, "/compare.csv?run=run"]))
    assert not is_marked("/api/v1/runs/run/hours.csv")
    Agent.objects.update(name="そら")
    assert is_marked("/api/v1/runs/run/hours.csv")


def test_memory_takes_in_notes_of_any_name_and_no_scripts(tmp_path):
    folder = write_hour(tmp_path / "run/agent01/hour_01", notes="1")
    for name, size in {"DIARY.md": 122_000, "日記.txt": 300, "build.py": 5000}.items():
        (folder / "workspace" / name).write_text("x" * size)
    bring(folder)
    assert Hour.objects.get().memory_size == 122_301
