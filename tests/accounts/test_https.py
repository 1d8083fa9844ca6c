import pytest

from tests.shared import PASSWORD, Person, make_administrator

URL = "https://replays.test"
PROXIED = {"Host": "replays.test", "X-Forwarded-Proto": "https", "Origin": URL}


@pytest.fixture(scope="module")
def site(new_site):
    return new_site(REPLAYER_URL=URL).start()


def test_django_finds_nothing_unsafe(site):
    done = site.command("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in done.stdout


def test_plain_http_is_redirected_except_for_the_health_check(site):
    person = Person(site, Host="replays.test")
    assert person.get("/upload").headers["Location"] == f"{URL}/upload"
    assert Person(site).get("/health").text == "ok\n"


def test_signing_in_through_a_proxy_sets_secure_cookies(site):
    make_administrator(site, **PROXIED)
    reply = Person(site, **PROXIED).sign_in("root", PASSWORD)
    assert reply.status_code == 302
    assert ["Secure" in cookie for cookie in reply.headers.get_list("Set-Cookie")] == [True] * 3
    assert "max-age" in reply.headers["Strict-Transport-Security"]


def test_another_host_name_is_refused(site):
    assert Person(site, **PROXIED | {"Host": "elsewhere.test"}).get("/").status_code == 403


def test_the_public_address_may_be_an_ipv6_one(new_site):
    site = new_site(REPLAYER_URL="http://[2001:db8::1]:8000")
    show = "from django.conf import settings; print(settings.ALLOWED_HOSTS[-1])"
    done = site.command("shell", "-v0", "-c", show)
    assert done.stdout == "[2001:db8::1]\n"
