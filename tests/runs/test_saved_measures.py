from unittest.mock import Mock
from urllib.parse import parse_qs, urlsplit

import pytest

from fixtures.writers.claude import ClaudeWriter
from replayer.library.models import Run, Transcript
from replayer.measures.models import SavedMeasure
from replayer.runs import downloads, measures_api, saved_measures
from tests.runs.pages import bring, measure, save_prices, table

TOWERS = {("ann", 1): 2, ("ann", 2): 0, ("bob", 1): 1, ("bob", 2): 5}
COUNT = "SELECT agent, hour, count(*) AS n FROM entries WHERE text LIKE '%tower%' GROUP BY ALL"


@pytest.fixture(autouse=True)
def _run(db, tmp_path):
    for (agent, hour), count in TOWERS.items():
        path = tmp_path / f"run/{agent}/hour_0{hour}/session.jsonl"
        with ClaudeWriter(path, cwd=f"/{agent}") as log:
            log.shell(0, f"echo {agent} {hour}")
            for second in range(count):
                log.say(second + 5, "I am building a tower out of blocks.")
    bring(tmp_path / "run")


def save(client, name="Towers", **definition):
    return client.post("/api/v1/measures", {"name": name, **definition}, "application/json")


def figures(client, saved, hours=""):
    return client.get(f"/api/v1/measures/{saved['id']}/figures?run=run&hours={hours}")


@pytest.mark.parametrize(
    "definition",
    [{"search": "q=tower&run=elsewhere"}, {"query": COUNT, "column": "n"}],
    ids=["search", "query"],
)
def test_a_saved_measure_is_in_the_figures_and_the_downloads(client, definition):
    saved = save(client, **definition).json()
    whole = figures(client, saved).json()
    assert (whole["hours"], whole["value"], whole["mean"]) == (list(TOWERS.values()), 8, 2)
    assert figures(client, saved, "2").json()["hours"] == [0, 5]
    assert parse_qs(urlsplit(saved["url"]).query) == {"q": [definition.get("query", "tower")]}
    rows = table(client, "/api/v1/runs/run/figures.csv")
    assert [row["saved:Towers"] for row in rows] == ["2", "0", "1", "5"]
    last = table(client, "/compare.csv?run=run")[-1]
    assert [last[f"run {part} agent"] for part in ("lowest", "highest")] == ["2", "6"]
    last = table(client, "/api/v1/runs/run/agents.csv")[-1]
    assert (last["measure"], last["agent"], last["share"]) == ("saved:Towers", "bob", "0.75")


def test_an_hour_with_no_row_has_no_figure_unless_hours_add_up(client):
    query = COUNT.replace("count(*)", "count(*) / 2")
    saved = save(client, query=query, column="n", combination="Largest").json()
    whole = figures(client, saved).json()
    assert (whole["hours"], whole["value"], whole["unit"]) == ([1, None, 0.5, 2.5], 2.5, "number")


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        ({}, "either a search"),
        ({"search": "q=tower", "name": " "}, "a name"),
        ({"search": "q=(&match=regex"}, "missing )"),
        ({"query": "SELECT hour, 1 AS n FROM hours"}, "no column named “agent”"),
        ({"query": "SELECT agent, hour, 1 AS n FROM entries"}, "more than one row"),
        ({"query": "SELECT agent, hour, url AS n FROM hours"}, "must hold numbers"),
        ({"query": "SELECT * FROM nowhere"}, "nowhere"),
    ],
)
def test_what_gives_no_number_for_each_hour_is_refused(client, definition, cause):
    refusal = save(client, column="n" if "query" in definition else "", **definition)
    assert refusal.status_code == 400
    assert cause in refusal.json()["detail"]
    assert not SavedMeasure.objects.exists()


def test_renaming_and_deleting(client, monkeypatch):
    def rename(name):
        return client.patch(address, {"name": name}, "application/json")

    first, second = (save(client, name, search="q=tower").json() for name in ("A", "B"))
    address = f"/api/v1/measures/{first['id']}"
    assert "already have" in rename("B").json()["detail"]
    assert rename("C").json() == first | {"name": "C"}
    monkeypatch.setattr(measures_api, "MOST_MEASURES", 2)
    assert "the limit" in save(client, search="q=tower").json()["detail"]
    assert client.delete(address).status_code == 204
    assert client.get("/api/v1/measures").json()["items"] == [second]


def test_a_broken_measure_says_why_and_spoils_nothing_else(client, monkeypatch):
    broken = SavedMeasure.objects.create(name="Old", query="SELECT gone FROM hours", column="n")
    save(client, search="q=tower")
    assert "gone" in figures(client, {"id": broken.pk}).json()["detail"]
    row = table(client, "/api/v1/runs/run/figures.csv")[0]
    assert (row["saved:Old"], row["saved:Towers"]) == ("", "2")
    assert row["failed_measures"].startswith("saved:Old failed.")
    monkeypatch.setattr(downloads, "SECONDS_FOR_SAVED_MEASURES", 0)
    assert "took too long" in table(client, "/compare.csv?run=run")[-1]["definition"]


def test_a_measure_is_its_makers_own_and_sees_only_what_they_may(signed_in):
    maker, other, stranger = signed_in("maker"), signed_in("other"), signed_in()
    Run.objects.update(visibility="public")
    saved = save(maker, query=COUNT, column="n").json()
    assert figures(maker, saved).json()["value"] == 8
    SavedMeasure.objects.create(name="Towers of a personal server", search="q=tower")
    for outsider in other, stranger:
        assert figures(outsider, saved).status_code == 404
        assert outsider.delete(f"/api/v1/measures/{saved['id']}").status_code == 404
        for path in "/api/v1/measures", "/api/v1/runs/run/figures.csv":
            assert "Towers" not in outsider.get(path).text
    assert save(stranger, search="q=tower").status_code == 403
    Run.objects.update(visibility="private")
    assert figures(maker, saved).status_code == 404


def test_each_tag_is_a_measure_for_those_who_see_its_notes(signed_in):
    author, other = signed_in("author"), signed_in("other")
    Run.objects.update(visibility="public")
    for place, tags in ("ann/2", ["bug"]), ("ann/2", ["bug", "fun"]), ("bob/1", ["bug"]):
        author.post(f"/api/v1/runs/run/{place}/notes", {"tags": tags}, "application/json")
    assert measure(author, "run", "tag:bug")["hours"] == [0, 2, 1, 0]
    assert table(author, "/api/v1/runs/run/figures.csv")[1]["tag:fun"] == "1"
    assert table(author, "/compare.csv?run=run")[-2]["run in all"] == "3"
    assert measure(other, "run", "tag:bug") is None


def test_figures_are_worked_out_again_only_when_what_they_read_has_changed(
    client, tmp_path, monkeypatch
):
    query = (
        "SELECT agent, hour, coalesce(cost, 0) + (SELECT count(*) FROM notes) + 1 AS n FROM hours"
    )
    saved = save(client, query=query, column="n").json()
    queries = Mock(wraps=saved_measures.run_query)
    monkeypatch.setattr(saved_measures, "run_query", queries)

    def total():
        return figures(client, saved).json()["value"]

    assert (total(), queries.call_count) == (4, 0)
    note = client.post("/api/v1/runs/run/ann/1/notes", {"text": "x"}, "application/json").json()
    assert (total(), total(), queries.call_count) == (8, 8, 1)
    client.delete(f"/api/v1/notes/{note['id']}")
    with ClaudeWriter(tmp_path / "later/run/ann/hour_03/session.jsonl", cwd="/ann") as log:
        log.shell(0, "echo later")
    bring(tmp_path / "later/run")
    assert total() == 5
    save_prices(client, "run", dict.fromkeys(Transcript.objects.first().model_names, 1000))
    assert total() > 5
