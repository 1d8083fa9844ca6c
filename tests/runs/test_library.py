import re

import pytest

from replayer.library.models import Agent, Hour, Run
from replayer.runs.finding import RUNS_PER_PAGE

pytestmark = pytest.mark.usefixtures("db")


def add_run(name, title="", **fields):
    run = Run.objects.create(name=name, title=title or name, **fields)
    Hour.objects.create(agent=Agent.objects.create(run=run, name="ada"), number=1)


@pytest.fixture
def trials():
    names = [f"trial-{number:02}" for number in range(RUNS_PER_PAGE + 6)]
    for name in names:
        add_run(name)
    return names


def listed(client, path):
    return re.findall(r'<h2><a href="/runs/([^"]+)"', client.get(path).text)


def test_the_library_is_paged_with_the_newest_first_and_the_demos_last(client, trials):
    add_run("demo", scripted=True)
    Run.objects.create(name="without-hours", title="Empty")
    first, second = listed(client, "/"), listed(client, "/?page=2")
    assert len(first) == RUNS_PER_PAGE
    assert first + second == [*reversed(trials), "demo"]
    assert "31 runs" in client.get("/").text
    assert listed(client, "/?page=99") == second
    assert listed(client, "/?page=x&order=y") == first


def test_the_links_between_pages_keep_the_words_and_the_order(client, trials):
    page = client.get("/?q=trial&order=oldest").text
    assert 'href="?q=trial&amp;order=oldest&amp;page=2"' in page
    assert listed(client, "/?q=trial&order=oldest&page=2") == trials[RUNS_PER_PAGE:]
    assert 'href="?q=trial&amp;order=title"' in client.get("/?q=trial&page=2").text


def test_runs_are_found_by_words_of_their_title_or_name_in_any_case(client):
    add_run("a", "Zwei TÜRME")
    add_run("b-night", "alte Türme")
    add_run("c", "100% idle")
    assert listed(client, "/?q=türme&order=title") == ["b-night", "a"]
    assert listed(client, "/?q=NIGHT+türme") == ["b-night"]
    assert listed(client, "/?q=%25") == ["c"]
    assert "No run has that name" in client.get("/?q=%00").text


def test_finding_shows_no_run_that_the_visitor_may_not_see(signed_in):
    add_run("tower-open", visibility="public")
    add_run("tower-closed")
    for path in "/?q=tower", "/compare?q=tower":
        page = signed_in().get(path).text
        assert "tower-open" in page
        assert "tower-closed" not in page


def test_compare_offers_one_page_of_runs_and_keeps_the_chosen_while_finding_more(client, trials):
    Hour.objects.filter(agent__run__name="trial-00").delete()

    def offered(query):
        page = client.get(f"/compare?{query}").text
        return re.findall(r'name="run" value="([^"]+)"( checked)?', page)

    assert len(offered("")) == RUNS_PER_PAGE
    assert offered("run=trial-00&q=-01") == [("trial-00", " checked"), ("trial-01", "")]


def test_the_api_pages_runs_to_their_exact_end(client, trials):
    first = client.get(f"/api/v1/runs?limit={len(trials) // 2}").json()
    second = client.get(first["next"]).json()
    assert [run["name"] for run in first["items"] + second["items"]] == trials
    assert second["next"] is None
