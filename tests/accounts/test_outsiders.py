"""Every route must answer an outsider the same before and after a private run is deleted.

Routes are found, not listed. One with a new parameter fails here until `values` has it.
"""

import hashlib
import json
import re
from urllib.parse import urlencode

import pytest

from tests.hours import BODY, write_hour
from tests.shared import Person, edit_run

RUN = "hidden"
NOTES = "The tower is behind the ridge.\n"
QUERY = "SELECT url FROM hours UNION ALL SELECT text FROM lines UNION ALL SELECT text FROM notes"

# Run by the server's own code, whose routes depend on its settings.
_PRINT_ROUTES = """
import json
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from replayer import asgi, urls
def routes(patterns):
    return [simplify_regex(view[1]) for view in extract_views_from_urlpatterns(patterns)]
print(json.dumps({"http": routes(urls.urlpatterns), "sockets": routes(asgi.sockets.routes)}))
"""


@pytest.fixture(scope="module")
def values(site, administrator, owner, tmp_path_factory):
    """Makes the owner's private run and upload. Returns a real value for each parameter."""
    folder = tmp_path_factory.mktemp("source") / RUN / "agent01/hour_01"
    site.command("import", write_hour(folder, notes=NOTES))
    run_id = edit_run(administrator, RUN, owner=owner.id)
    offer = {"files": [{"path": "session.jsonl", "size": 1}], "add_to": RUN}
    upload = owner.request("POST", "/api/v1/uploads", json=offer).json()
    print_key = "print(Run.objects.get().key)"
    span = {"run": RUN, "agent": "agent01", "hour": 1, "start": 0, "end": 1}
    clip = owner.request("POST", "/api/v1/clips", json=span).json()
    note = {"t": 0.5, "text": NOTES, "tags": ["tower"], "shared": True}
    note = owner.request("POST", f"/api/v1/runs/{RUN}/agent01/1/notes", json=note).json()
    measure = owner.request(
        "POST", "/api/v1/measures", json={"name": "Towers", "search": "q=tower"}
    )
    return offer | {
        "measure": measure.json()["id"],
        "note": note["id"],
        "places": [span | {"t": 0}],
        "start": 0,
        "end": 1,
        "poster": "",
        "edition": 0,
        "clips": [{"id": clip["id"]}],
        # Whoever has a real one of these is no outsider.
        "clip": "unknown",
        "gallery": "unknown",
        "post": "unknown",
        "block": "unknown",
        "revision": 1,
        "picture": "",
        "markdown": "\0",  # Refused, since a new post would differ each time.
        "run": RUN,
        "agent": "agent01",
        "hour": 1,
        "entry": 1,
        "entity": BODY,
        "index": 0,
        "path": "notes.md",
        "name": "notes.md",
        "digest": hashlib.sha256(NOTES.encode()).hexdigest(),
        "q": "tower",
        "query": QUERY,
        "key": site.command("shell", "-v0", "-c", print_key).stdout.strip(),
        "visibility": "public",
        "id": upload["id"],
        "number": 0,
        "offset": 0,
        "secret": "0" * 32,
        "object_id": run_id,
        "content_type_id": 1,
        "app_label": "library",
        "url": "anything",
    }


@pytest.fixture(scope="module")
def routes(site):
    return json.loads(site.command("shell", "-v0", "-c", _PRINT_ROUTES).stdout)


def fill(route, values):
    return re.sub(r"[<{](?:\w+:)?(\w+)[>}]", lambda name: str(values[name[1]]), route)


def pick(values, offered, required):
    return {name: values[name] for name in offered if name in values or name in required}


def api_requests(description, values):
    for route, operations in description["paths"].items():
        for method, operation in operations.items():
            parameters = [p for p in operation["parameters"] if p["in"] == "query"]
            required = [p["name"] for p in parameters if p["required"]]
            query = pick(values, ["key", *(p["name"] for p in parameters)], required)
            if "/sql/answer" in route:
                query["q"] = QUERY
            body = None
            if (
                content := operation.get("requestBody", {})
                .get("content", {})
                .get("application/json")
            ):
                name = content["schema"]["$ref"].rpartition("/")[2]
                schema = description["components"]["schemas"][name]
                body = pick(values, schema["properties"], schema.get("required", []))
            yield method.upper(), f"{fill(route, values)}?{urlencode(query)}", body


def page_requests(routes, values):
    for route in routes["http"]:
        asked = {"/search": ["q", "run"], "/organize": ["run"], "/upload": ["add_to"]}
        query = urlencode(pick(values, ["key", *asked.get(route, [])], []))
        if route != "/account/sign-out":
            verbs = ["GET"] if route == "/posts" else ["GET", "POST"]  # Its form makes a post.
            yield from ((verb, f"{fill(route, values)}?{query}", None) for verb in verbs)


def answers(person, requests, sockets):
    seen = {path: person.first_piece(path) for path in sockets}
    for method, path, body in requests:
        reply = person.request(method, path, json=body)
        assert reply.status_code < 500, (method, path)
        text = re.sub(r'(name="csrfmiddlewaretoken" value=)"\w+"', r"\1", reply.text)
        text = re.sub(r'"nonce": "[^"]+"', "", text)
        headers = dict(reply.headers)
        policy = headers.get("content-security-policy", "")
        headers["content-security-policy"] = re.sub(r"'nonce-\S+", "", policy)
        for varying in ("date", "expires", "content-length"):  # Gzip pads at random.
            headers.pop(varying, None)
        headers["set-cookie"] = re.sub(r"expires=[^;]+", "", headers.get("set-cookie", ""))
        seen[method, path] = reply.status_code, headers, text
    return seen


def test_a_private_run_looks_like_one_that_does_not_exist(site, owner, member, routes, values):
    description = site.api("/openapi.json")
    requests = [*api_requests(description, values), *page_requests(routes, values)]
    # A search is tried both within the run and across all runs.
    narrowed = [request for request in requests if f"&run={RUN}" in request[1]]
    requests += [(verb, path.replace(f"&run={RUN}", ""), body) for verb, path, body in narrowed]
    sockets = [f"{fill(route, values)}?key={values['key']}" for route in routes["sockets"]]
    outsiders = Person(site), member, Person(site, Authorization=f"Bearer {member.new_token()}")

    before = [answers(person, requests, sockets) for person in outsiders]

    # The addresses are real ones, and nothing that the outsiders sent has harmed the run.
    reads = [request for request in api_requests(description, values) if request[0] == "GET"]
    owners = answers(owner, reads, sockets)
    assert "world/0" in owners.values()
    refused = [path for _, path, _ in reads if owners["GET", path][0] != 200]
    absent = "/images/|/unknown"  # The hour has no image.
    assert [path for path in refused if not re.search(absent, path)] == []

    assert owner.request("DELETE", f"/api/v1/uploads/{values['id']}").status_code == 204
    assert owner.request("DELETE", f"/api/v1/runs/{RUN}").status_code == 204
    for person, expected in zip(outsiders, before, strict=True):
        assert answers(person, requests, sockets) == expected
