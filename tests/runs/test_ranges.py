import pytest

from replayer.library.hour_range import HourRangeError, hour_range
from replayer.library.models import Explanation, Hour
from tests.hours import write_hour
from tests.runs.pages import bring, measure, table


@pytest.mark.parametrize(
    ("text", "numbers"),
    [("2-3", [2, 3]), ("3-", [3, 4]), ("-2", [1, 2]), ("2", [2]), ("", [1, 2, 3, 4])],
)
def test_a_range_includes_both_ends(text, numbers):
    assert [number for number in range(1, 5) if number in hour_range(text)] == numbers


@pytest.mark.parametrize("text", ["3-2", "a", "1-2-3", "1.5", "9" * 10, "²"])
def test_what_is_no_range_is_refused(text):
    with pytest.raises(HourRangeError):
        hour_range(text)


def test_a_range_narrows_the_pages_and_every_download(db, client, tmp_path):
    for number in 1, 2, 3:
        bring(write_hour(tmp_path / f"run/agent01/hour_0{number}", number))
    for name in "hours", "figures", "tools":
        rows = table(client, f"/api/v1/runs/run/{name}.csv?hours=2-3")
        assert {row["hour"] for row in rows} == {"2", "3"}
    calls = table(client, "/api/v1/runs/run/agents.csv?hours=2-3")[0]
    assert (calls["measure"], calls["value"], calls["mean"]) == ("tool_calls", "4", "2.0")
    assert table(client, "/compare.csv?run=run&hours=3")[0]["run in all"] == "2"
    assert client.get("/runs/run?hours=2-").context["overview"]["figures"]["columns"] == [2, 3]
    compared = client.get("/compare?run=run&hours=-2").context["compared"]
    assert compared["runs"][0]["totals"][0]["value"] == 4
    for path in "/runs/run?", "/compare?run=run&", "/compare.csv?run=run&":
        assert client.get(f"{path}hours=50-").status_code == 200
        refusal = client.get(f"{path}hours=3-1")
        assert (refusal.status_code, "lower number first" in refusal.text) == (400, True)


def test_the_measures_of_the_world_come_from_each_hours_summary(db, client, tmp_path):
    for number in 1, 2, 3:
        bring(write_hour(tmp_path / f"run/agent01/hour_0{number}", number))
    first, second, third = Explanation.objects.order_by("hour__number")
    first.summary |= {"highest": {"height": 6.5, "t": 1}, "most_blocks": 9, "counts": {"jump": 4}}
    second.summary |= {"highest": None, "most_blocks": 0, "counts": {}}
    Explanation.objects.bulk_update([first, second], ["summary"])
    third.delete()
    keys = "highest_footing", "most_blocks", "jumps"
    found = [measure(client, "run", key)["hours"] for key in keys]
    assert found == [[6.5, None, None], [9, 0, None], [4, 0, None]]


def test_an_hour_counted_by_the_last_release_has_no_figure_for_a_newer_measure(
    db, client, tmp_path
):
    bring(write_hour(tmp_path / "run/agent01/hour_01"))
    assert measure(client, "run", "active_minutes")["hours"] == [1]
    stats = Hour.objects.get().stats
    del stats["active_minutes"], stats["longest_idle_streak"]
    Hour.objects.update(stats=stats)
    assert measure(client, "run", "active_minutes")["hours"] == [None]


def test_the_run_page_links_to_its_export(db, client, tmp_path):
    bring(write_hour(tmp_path / "run/agent01/hour_01"))
    assert 'href="/api/v1/runs/run/export.zip"' in client.get("/runs/run").text
