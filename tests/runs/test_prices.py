import pytest
from django.core import signing

from replayer.library.access import Visitor
from replayer.library.models import Run
from replayer.measures.prices import own_prices, save_prices
from tests.hours import write_hour
from tests.runs.pages import bring, measure


@pytest.fixture(autouse=True)
def _run(db, tmp_path):
    bring(write_hour(tmp_path / "run/agent01/hour_01"))


def price_seen(client):
    cost = measure(client, "run", "cost")
    return cost and round(cost["value"] * 1e6 / measure(client, "run", "output_tokens")["value"])


def give_cookie(client, prices, **options):
    client.cookies["prices"] = signing.dumps(prices, salt="prices", compress=True, **options)


def test_an_account_sees_its_own_prices_or_else_those_of_the_runs_owner(signed_in):
    owner, reader, stranger = signed_in("owner"), signed_in("reader"), signed_in()
    Run.objects.update(owner=owner.user, visibility="public")
    save_prices(Visitor(reader.user), {"scripted": {"output": 7}})
    assert list(map(price_seen, (owner, reader, stranger))) == [None, 7, None]
    save_prices(Visitor(owner.user), {"scripted": {"output": 3}})
    assert list(map(price_seen, (owner, reader, stranger))) == [3, 7, 3]
    save_prices(Visitor(reader.user), {"scripted": {}, "other": {"output": 1}})
    assert price_seen(reader) == 3


def test_setting_prices_on_a_shared_server_needs_an_account(signed_in, settings):
    settings.LOGIN_URL = "/account/sign-in"
    Run.objects.update(visibility="public")
    assert signed_in().post("/prices?run=run").url.startswith("/account/sign-in?next=")


def test_prices_in_the_cookie_of_the_last_release_move_into_the_library(client):
    save_prices(Visitor(), {"kept": {"input": 1}})
    give_cookie(client, {"scripted": {"output": 5}, "kept": {"input": 9}})
    assert client.get("/").cookies["prices"]["max-age"] == 0
    assert own_prices(Visitor()) == {"scripted": {"output": 5}, "kept": {"input": 1}}
    assert price_seen(client) == 5


def test_a_cookie_stays_until_there_is_an_account_to_keep_its_prices(signed_in):
    stranger, member = signed_in(), signed_in("member")
    for each in stranger, member:
        give_cookie(each, {"scripted": {"output": 5}})
    assert "prices" not in stranger.get("/api/v1/runs").cookies
    assert "prices" in member.get("/api/v1/runs").cookies
    assert own_prices(Visitor(member.user)) == {"scripted": {"output": 5}}
    assert own_prices(Visitor()) == {}


def test_the_cookie_of_another_library_is_left_alone(client):
    give_cookie(client, {"scripted": {"output": 5}}, key="another library")
    assert "prices" not in client.get("/").cookies
    assert own_prices(Visitor()) == {}


def test_the_costs_of_the_kinds_of_token_add_up_to_the_cost(client):
    prices = {"input": 1, "output": 10, "cache_read": 100, "cache_write": 1000}
    save_prices(Visitor(), {"scripted": prices})
    costs = {kind: measure(client, "run", f"{kind}_cost")["value"] for kind in prices}
    for kind, price in prices.items():
        assert costs[kind] == measure(client, "run", f"{kind}_tokens")["value"] * price / 1e6 > 0
    assert sum(costs.values()) == pytest.approx(measure(client, "run", "cost")["value"])
