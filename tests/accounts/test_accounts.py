from tests.shared import PASSWORD, Person, first_account_path, make_administrator, make_member


def may_upload(person):
    return person.get("/upload").status_code == 200


def test_the_first_account_link_makes_one_administrator(new_site):
    site = new_site(REPLAYER_URL="http://replays.test").start()
    link, first, second = first_account_path(site), Person(site), Person(site)
    assert first.get(f"{link}0").status_code == 404
    assert "too common" in first.submit(link, username="a", **passwords("password")).text

    first.submit(link, username="first", **passwords(PASSWORD))

    assert first.get("/admin/").status_code == 200
    assert second.submit(link, username="second", **passwords(PASSWORD)).status_code == 404


def passwords(password):
    return {"password1": password, "password2": password}


def test_signing_in_and_out(site, member):
    person = Person(site)
    assert person.get("/upload").headers["Location"] == "/account/sign-in?next=/upload"
    person.sign_in("member", "wrong")
    assert not may_upload(person)
    person.sign_in("member")
    assert may_upload(person)
    person.submit("/account/sign-out")
    assert not may_upload(person)


def test_a_new_password_signs_other_browsers_out(site, administrator):
    here, elsewhere = make_member(administrator, "changer"), Person(site)
    elsewhere.sign_in("changer")
    new = {"new_password1": PASSWORD * 2, "new_password2": PASSWORD * 2}
    here.submit("/account/password", old_password=PASSWORD, **new)
    assert "Your password has been changed" in here.get("/account").text
    assert (may_upload(here), may_upload(elsewhere)) == (True, False)


def test_guessing_locks_that_account_but_not_in_its_owner_s_browser(site, administrator, member):
    target, guesser = make_member(administrator, "target"), Person(site)
    target.submit("/account/sign-out")
    guesser.cookies["known-browser"] = member.cookies["known-browser"]
    statuses = [guesser.sign_in("target", f"guess {n}").status_code for n in range(10)]
    assert statuses == [200] * 9 + [429]
    assert "Too many wrong passwords" in guesser.sign_in("target").text
    assert guesser.submit("/admin/login/", username="target", password=PASSWORD).status_code == 429
    assert Person(site).sign_in("member").status_code == 302
    assert target.sign_in("target").status_code == 302
    assert Person(site).sign_in("target").status_code == 429


def test_a_token_works_until_it_is_replaced_or_revoked(site, member):
    old, new = (Person(site, Authorization=f"Bearer {member.new_token()}") for _ in range(2))
    assert (may_upload(old), may_upload(new)) == (False, True)
    member.submit("/account", revoke="")
    assert "Your token has been revoked" in member.get("/account").text
    assert not may_upload(new)


def test_a_token_cannot_manage_its_account(site, administrator):
    script = Person(site, Authorization=f"Bearer {administrator.new_token()}")
    assert [script.get(path).status_code for path in ("/account", "/admin/")] == [302, 302]


def test_an_administrator_promotes_and_deactivates(site, administrator):
    person = make_member(administrator, "promoted")
    script = Person(site, Authorization=f"Bearer {person.new_token()}")
    page = f"/admin/auth/user/{person.id}/change/"
    assert person.get("/admin/").status_code == 302

    administrator.submit(page, username="promoted", is_active="on", is_superuser="on")
    assert person.get("/admin/").status_code == 200

    administrator.submit(page, username="promoted")
    assert (may_upload(person), may_upload(script)) == (False, False)


def test_the_last_administrator_stays_one(new_site):
    root = make_administrator(new_site(REPLAYER_URL="http://replays.test").start())
    heir, page = make_member(root, "heir"), "/admin/auth/user/1"
    together = {"action": "delete_selected", "_selected_action": [1, heir.id], "post": "yes"}
    for refused in (
        root.submit(f"{page}/change/", username="root", is_active="on"),
        root.submit(f"{page}/change/", username="root", is_superuser="on"),
        root.submit(f"{page}/delete/", post="yes"),
        root.submit("/admin/auth/user/", **together),
    ):
        assert "no administrator left" in refused.text

    promotion = {"username": "heir", "is_active": "on", "is_superuser": "on"}
    root.submit(f"/admin/auth/user/{heir.id}/change/", **promotion)
    assert "no administrator left" in root.submit("/admin/auth/user/", **together).text
    root.submit(f"{page}/change/", username="root", is_active="on")
    assert [person.get("/admin/").status_code for person in (root, heir)] == [302, 200]
