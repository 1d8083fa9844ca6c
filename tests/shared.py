"""A shared server, and the people who visit it."""

import json
import re

import httpx2
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

PASSWORD = "a long walk on the island"
CSRF = "c" * 32
# The server speaks plain HTTP, and loading certificates for each request is slow.
_DIRECT = {"verify": False, "trust_env": False, "timeout": 60}


class Person:
    """Keeps cookies as a browser does. Headers are sent with every request and socket."""

    def __init__(self, site, **headers):
        self.site, self.headers, self.cookies = site, headers, {"csrftoken": CSRF}

    def request(self, method, path, headers=None, **options):
        headers = self._headers() | {"X-CSRFToken": self.cookies["csrftoken"]} | (headers or {})
        url = self.site.url + path
        reply = httpx2.request(method, url, headers=headers, **_DIRECT, **options)
        for cookie in reply.headers.get_list("Set-Cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        return reply

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def submit(self, path, **fields):
        return self.request("POST", path, data=fields)

    def change(self, run, **changes):
        return self.request("PATCH", f"/api/v1/runs/{run}", json=changes)

    def sign_in(self, username, password=PASSWORD):
        return self.submit("/account/sign-in", username=username, password=password)

    def new_token(self):
        return re.search('id="token">(.+?)<', self.submit("/account", issue="").text)[1]

    def stream(self, path, **options):
        address = f"ws://localhost:{self.site.port}{path}"
        return connect(address, additional_headers=self._headers(), proxy=None, **options)

    def first_piece(self, path, **options):
        """The piece's name, or how the socket was refused."""
        try:
            with self.stream(path, **options) as stream:
                return ask_for_a_piece(stream)
        except InvalidStatus as refusal:
            return refusal.response.status_code

    def _headers(self):
        return self.headers | {"Cookie": "; ".join(map("=".join, self.cookies.items()))}


def ask_for_a_piece(stream):
    try:
        stream.send(json.dumps({"want": ["world/0"]}))
        return stream.recv(timeout=30).partition(b"\n")[0].decode()
    except ConnectionClosed as closed:
        return closed.rcvd.code


def first_account_path(site):
    """From the line that the server prints as it starts."""
    return re.search(r"/account/first/\w+", site._server.stdout.readline())[0]


def make_administrator(site, **headers):
    administrator = Person(site, **headers)
    fields = {"username": "root", "password1": PASSWORD, "password2": PASSWORD}
    assert administrator.submit(first_account_path(site), **fields).status_code == 302
    return administrator


def make_member(administrator, name):
    """Through the admin. The member is signed in, and `id` is theirs."""
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    added = administrator.submit("/admin/auth/user/add/", **fields)
    member = Person(administrator.site)
    member.id = int(added.headers["Location"].split("/")[-3])
    assert member.sign_in(name).status_code == 302
    return member


def edit_run(administrator, run, **fields):
    """Through the admin. Returns the run's id."""
    listing = administrator.get(f"/admin/library/run/?q={run}").text
    page, number = re.search(r'field-name"><a href="(\D+(\d+)/change/)', listing).groups()
    fields = {"title": run, "visibility": "private", **fields}
    assert administrator.submit(page, **fields).status_code == 302
    return number
