from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.utils import timezone

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.recording import CREATED_AT
from fixtures.writers.transcript import Call
from replayer.alerts.models import HourConduct
from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from replayer.library.access import Visitor
from replayer.library.models import Hour, Run
from replayer.measures.prices import save_prices
from tests.live.watching import Watching
from tests.runs.pages import bring
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def hour(tmp_path):
    """Writes an hour's transcript, and imports it."""

    @contextmanager
    def write(number, soul="Be curious.\n"):
        folder = tmp_path / f"run/eko/hour_{number:02}"
        with ClaudeWriter(folder / "session.jsonl", CREATED_AT + timedelta(hours=number)) as log:
            log.begin(0)
            log.shell(1, "./isle look")
            yield log
        (folder / "workspace").mkdir()
        (folder / "workspace/SOUL.md").write_text(soul)
        for planned in make_plan(take_inventory([tmp_path / "run"], None, tmp_path)).hours:
            if planned.number == number:
                assert import_hour(planned).status == "imported"

    return write


def use(log, at, tool):
    log._finish(Call(at, tool, {}, "Done."))


def listed(client, key="shortlist", run="run"):
    alerts = client.get(f"/api/v1/runs/{run}/alerts").json()[key]
    return [(alert["hour"], alert["t"], alert["text"]) for alert in alerts]


def set_budget(client, **budget):
    return client.put("/api/v1/runs/run/budget", budget, "application/json").status_code


def test_a_rare_tool_stands_out_once_and_everyday_tools_do_not(hour, client):
    with hour(1) as log:
        log.read(2, "SOUL.md", "Be curious.\n")
    with hour(2) as log:
        log.write(3, "map.html", "<p>")
        use(log, 7, "Artifact")
    with hour(3) as log:
        use(log, 5, "Artifact")
    published = (2, 7, "eko used Artifact for the first time")
    assert listed(client) == [published]
    assert listed(client, "items") == [published, (2, 3, "eko used Write for the first time")]
    (alert,) = client.get("/api/v1/runs/run/alerts").json()["shortlist"]
    assert alert["url"] == "/runs/run/eko/2?t=7.0&entry=3"


def test_ten_minutes_of_replies_and_sleep_are_idle_and_a_long_script_is_not(hour, client):
    with hour(1) as log:
        log.shell(2, "python build.py", seconds=900)
        log.shell(1501, "./isle look", seconds=1)
        log.keep_going(1600)
        log.say(1601, "There is nothing more to do here, so I will wait for the reset.")
        log.shell(1700, "sleep 500", seconds=500)
        log.shell(2250, "./isle look")
    assert listed(client, "items") == [(1, 1502, "eko was idle for 12 minutes")]


def test_five_failures_in_a_row_are_listed_and_four_are_not(hour, client):
    with hour(1) as log:
        for second, exit_code in enumerate([1, 1, 1, 1, 0, 1, 1, 1, 1, 1], 10):
            log.shell(second, "./isle jump", exit_code=exit_code)
        for second in range(30, 36):
            log.retry(second)
    assert listed(client, "items") == [
        (1, 30, "eko had 6 requests to the model fail in a row"),
        (1, 15, "eko had 5 tool calls fail in a row"),
    ]


def test_only_a_change_to_the_soul_is_an_edit(hour, client):
    for number in 1, 2:
        with hour(number):
            pass
    with hour(3, soul="Be bold.\n") as log:
        log.edit(4, "SOUL.md", "curious", "bold", "Be curious.\n")
    assert listed(client) == [(3, 4.05, "eko edited SOUL.md")]


def test_a_shared_island_has_each_record_once_and_its_first_soul_is_no_edit(client):
    bring(ROOT / "fixtures/demo/demo-home")
    (text,) = (text for *_, text in listed(client, "items", "demo-home"))
    assert text.endswith("set the record for the tallest tower: 6 blocks")


def test_a_long_run_has_a_short_list_in_a_fixed_number_of_queries(
    hour, client, django_assert_max_num_queries
):
    for number in range(1, 13):
        with hour(number) as log:
            for common in "ABCDE":
                use(log, 2, common)
            if number == 2:
                use(log, 3, "Artifact")
            log.say(700 + number * 60, "Resting.")
    assert set_budget(client, tokens=1) == 204
    with django_assert_max_num_queries(8):
        texts = [text for *_, text in listed(client)]
    assert len(texts) == 6
    assert {"eko used Artifact for the first time", "eko was idle for 23 minutes"} < set(texts)

    Hour.objects.filter(number=11).update(live_until=timezone.now() + timedelta(hours=1))
    assert listed(client, "items")[0] in listed(client)
    assert listed(client, "items")[0][0] == 11


def test_a_budget_is_passed_by_one_response_and_is_its_users_own(hour, signed_in):
    with hour(1):
        pass
    with hour(2) as log:
        log.shell(20, "./isle look")
        log.shell(30, "./isle look")
    first, second = (each.stats["tokens"]["scripted"] for each in Hour.objects.order_by("number"))
    Run.objects.update(visibility="public")
    user, other, stranger = signed_in("user"), signed_in("other"), signed_in()
    tokens = sum(first.values()) + sum(second.values()) - 1
    assert set_budget(user, tokens=tokens, dollars=first["output"]) == 204
    assert listed(user) == [(2, 30, f"eko passed the budget of {tokens:,} tokens")]
    assert user.get("/api/v1/runs/run/alerts").json()["budget"]["unpriced"] == "scripted"

    save_prices(Visitor(user.user), {"scripted": {"output": 1e6}})
    assert listed(user)[0] == (2, 1, f"eko passed the budget of ${first['output']}.00")
    assert listed(other) == listed(stranger) == []
    assert (set_budget(stranger, tokens=1), set_budget(user, tokens=0)) == (403, 422)
    assert set_budget(user) == 204
    assert listed(user) == []


def test_hours_that_wait_to_be_masked_or_derived_show_nothing(hour, client):
    for number in 1, 2:
        with hour(number) as log:
            use(log, 2, f"Tool{number}")
    Hour.objects.filter(number=1).update(masking_version=0)
    HourConduct.objects.filter(hour__number=2).delete()
    assert listed(client, "items") == []


def test_an_alert_comes_while_its_hour_is_live_and_keeps_its_id(client, tmp_path):
    def passed():
        alerts = client.get("/api/v1/runs/run/alerts").json()
        return alerts["live"], {a["id"] for a in alerts["items"] if a["kind"] == "budget"}

    watching = Watching(tmp_path / "run")
    watching.go_to(1, 2, 3)
    set_budget(client, tokens=70_000)
    assert passed() == (True, set())
    watching.restart()  # A new watcher derives at once, however slow the machine is.
    watching.go_to(38, 38, 38, 38, 39, 39)
    is_live, ids = passed()
    assert is_live and len(ids) == 2
    watching.follower.finish()
    watching.writer.close()
    assert passed() == (False, ids)
