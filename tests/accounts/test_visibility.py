from itertools import count

import pytest

from tests.hours import write_hour
from tests.shared import Person, ask_for_a_piece, edit_run, make_member

_NUMBERS = count(100)


@pytest.fixture
def ownerless(site, tmp_path):
    name = f"run{next(_NUMBERS)}"
    site.command("import", write_hour(tmp_path / name / "agent01/hour_01"))
    return name


@pytest.fixture
def run(ownerless, administrator, owner):
    edit_run(administrator, ownerless, owner=owner.id)
    return ownerless


def sees(person, run, query=""):
    """The API, the socket and the page must agree."""
    hour = f"/runs/{run}/agent01/1"
    answers = {
        person.get(f"/api/v1{hour}/files/notes.md{query}").status_code == 200,
        person.first_piece(f"/ws{hour}{query}") == "world/0",
        person.get(f"{hour}{query}").status_code != 404,
    }
    (answer,) = answers
    return answer


def unlist(owner, run, **changes):
    link = owner.change(run, visibility="unlisted", **changes).json()["link"]
    return link[link.index("?") :]


def test_a_run_without_an_owner_is_for_administrators(site, administrator, member, ownerless):
    people = administrator, member, Person(site)
    assert [sees(person, ownerless) for person in people] == [True, False, False]


def test_a_private_run_is_for_its_owner_and_their_scripts(site, owner, member, run):
    script = Person(site, Authorization=f"Bearer {owner.new_token()}")
    assert [sees(person, run) for person in (owner, script, member)] == [True, True, False]


def test_anyone_sees_a_public_run_and_nobody_else_changes_it(site, owner, member, run):
    owner.change(run, visibility="public")
    for person in (member, Person(site)):
        assert sees(person, run)
        assert person.change(run, title="Mine").status_code == 403
        assert person.request("DELETE", f"/api/v1/runs/{run}").status_code == 403
        offer = {"files": [{"path": "a.jsonl", "size": 1}], "add_to": run}
        assert person.request("POST", "/api/v1/uploads", json=offer).status_code == 403


def test_an_unlisted_run_opens_with_its_key_and_then_by_cookie(site, owner, run):
    key, guest = unlist(owner, run), Person(site)
    assert not sees(guest, run)
    assert not sees(guest, run, "?key=wrong")
    assert run not in guest.get("/").text

    assert sees(guest, run, key)

    assert sees(guest, run)
    assert guest.get(f"/runs/{run}").headers["Location"] == f"/runs/{run}{key}"
    awkward = f"/runs/{run}/agent01/files/what%3F%23.md"
    assert guest.get(awkward).headers["Location"] == awkward + key
    assert guest.change(run, visibility="public").status_code == 403


def test_a_new_key_ends_links_cookies_and_open_sockets(site, owner, run):
    key, guest = unlist(owner, run), Person(site)
    assert sees(guest, run, key)
    with guest.stream(f"/ws/runs/{run}/agent01/1") as stream:
        assert ask_for_a_piece(stream) == "world/0"
        new_key = unlist(owner, run, new_key=True)
        assert ask_for_a_piece(stream) == 4404
    assert [sees(guest, run, query) for query in ("", key, new_key)] == [False, False, True]


def test_an_old_link_stays_dead_when_the_admin_unlists_a_run_again(site, administrator, run):
    key = unlist(administrator, run)
    for visibility in ("private", "unlisted"):
        edit_run(administrator, run, visibility=visibility)
        assert not sees(Person(site), run, key)


def test_deactivating_an_account_ends_its_open_sockets(administrator, ownerless):
    leaver = make_member(administrator, "leaver")
    edit_run(administrator, ownerless, owner=leaver.id)
    with leaver.stream(f"/ws/runs/{ownerless}/agent01/1") as stream:
        assert ask_for_a_piece(stream) == "world/0"
        administrator.submit(f"/admin/auth/user/{leaver.id}/change/", username="leaver")
        assert ask_for_a_piece(stream) == 4404


def test_signing_out_ends_open_sockets(site, owner, run):
    elsewhere = Person(site)
    elsewhere.sign_in("owner")
    with elsewhere.stream(f"/ws/runs/{run}/agent01/1") as stream:
        assert ask_for_a_piece(stream) == "world/0"
        elsewhere.submit("/account/sign-out")
        assert ask_for_a_piece(stream) == 4404
    assert sees(owner, run)


def test_other_sites_cannot_use_a_signed_in_browser(owner, run):
    own = "http://replays.test"
    for origin in (own, f"{own}:81", f"{own}.example", "https://replays.test", "null"):
        path, headers = f"/api/v1/runs/{run}", {"Origin": origin}
        change = owner.request("PATCH", path, headers, json={"title": "New"})
        piece = owner.first_piece(f"/ws/runs/{run}/agent01/1", origin=origin)
        assert (change.status_code, piece) == ((200, "world/0") if origin == own else (403, 403))
