import pytest

from tests.clips import END, HOUR, RUN, START
from tests.shared import Person, edit_run, make_administrator, make_member

SPAN = {"run": RUN, "agent": "pip", "hour": 1, "start": START, "end": END}


@pytest.fixture(scope="module")
def site(new_site, source):
    site = new_site(REPLAYER_URL="http://replays.test").start()
    site.command("import", source)
    return site


@pytest.fixture(scope="module")
def administrator(site):
    return make_administrator(site)


@pytest.fixture(scope="module")
def accounts(administrator):
    owner, member = (make_member(administrator, name) for name in ("owner", "member"))
    edit_run(administrator, RUN, owner=owner.id)
    return owner, member


@pytest.fixture
def people(site, accounts):
    """The private run's owner, someone else with an account, and a stranger."""
    accounts[0].change(RUN, visibility="private")
    return *accounts, Person(site)


def clip_by(person, path="/api/v1/clips", query=""):
    return person.request("POST", path + query, json=SPAN)


def watches(person, clip):
    """The API, the socket and the pages must agree."""
    root = f"/clips/{clip['id']}"
    paths = root, f"{root}/embed", f"{root}/poster.jpg", f"/api/v1{root}/transcript"
    answers = {person.get(path).status_code == 200 for path in paths}
    (answer,) = answers | {person.first_piece(f"/ws{root}", origin="null") == "world/0"}
    return answer


@pytest.mark.parametrize(
    ("visibility", "statuses"),
    [("private", [201, 404, 404]), ("unlisted", [201, 403, 403]), ("public", [201, 201, 403])],
)
def test_who_may_make_a_clip(people, visibility, statuses):
    link = people[0].change(RUN, visibility=visibility).json()["link"]
    query = "?" + link.partition("?")[2]
    assert [clip_by(person, query=query).status_code for person in people] == statuses
    offered = ['"may_clip": true' in person.get(HOUR + query).text for person in people]
    assert offered == [status == 201 for status in statuses]


def test_a_clip_of_a_private_run_opens_to_all_and_names_the_run_only_to_its_owner(people):
    owner, member, stranger = people
    clip = clip_by(owner).json()
    root = f"/clips/{clip['id']}"
    assert watches(stranger, clip)
    assert [RUN in person.get(root).text for person in people] == [True, False, False]
    assert RUN not in owner.get(f"{root}/embed").text
    assert owner.get(f"/api/v1{root}").json() == stranger.get(f"/api/v1{root}").json()
    for outsider in (member, stranger):
        for method in ("PATCH", "DELETE"):
            assert outsider.request(method, f"/api/v1{root}", json={}).status_code == 404
        assert clip["id"] not in outsider.get("/api/v1/clips").text
        assert outsider.get(f"/api/v1{HOUR}/export.zip").status_code == 404


def test_an_outsiders_clip_closes_while_the_run_is_not_public(people):
    owner, member, stranger = people
    owner.change(RUN, visibility="public")
    clip, preview = (clip_by(member, f"/api/v1/clips{end}").json() for end in ("", "/preview"))
    tiles = {"clips": [{"id": clip["id"]}]}
    gallery = member.request("POST", "/api/v1/galleries", json=tiles).json()
    assert HOUR in stranger.get(f"/clips/{clip['id']}/embed").text

    owner.change(RUN, visibility="private")
    assert not watches(member, clip)
    assert not watches(member, preview)
    assert stranger.get(f"/api/v1/galleries/{gallery['id']}").json()["clips"] == []
    assert member.get("/api/v1/clips").json()["items"][0]["open"] is False
    assert member.request("PATCH", f"/api/v1/clips/{clip['id']}", json={}).status_code == 403

    owner.change(RUN, visibility="public")
    assert watches(stranger, clip)


def test_a_clip_closes_when_its_maker_is_deactivated(people, administrator):
    owner, _, stranger = people
    owner.change(RUN, visibility="public")
    leaver = make_member(administrator, "leaver")
    clip = clip_by(leaver).json()
    assert watches(stranger, clip)
    administrator.submit(f"/admin/auth/user/{leaver.id}/change/", username="leaver")
    assert not watches(stranger, clip)


def test_a_runs_owner_may_delete_but_not_edit_or_collect_the_clips_of_others(people):
    owner, member, _ = people
    owner.change(RUN, visibility="public")
    clip = clip_by(member).json()
    root = f"/api/v1/clips/{clip['id']}"
    assert clip in owner.get("/api/v1/clips?others=true").json()["items"]
    assert owner.request("PATCH", root, json={"title": "Mine"}).status_code == 404
    tiles = {"clips": [{"id": clip["id"]}]}
    assert owner.request("POST", "/api/v1/galleries", json=tiles).status_code == 404
    assert owner.request("DELETE", root).status_code == 204
