"""No request gives a 500, and no message on a socket goes unanswered."""

import json
import re
from urllib.parse import quote, urlencode

import pytest
from websockets.exceptions import ConnectionClosed

from replayer.replay.stream import BAD_MESSAGE
from tests.fuzz.damage import ODD_TEXTS, damage_json
from tests.hours import write_hour
from tests.shared import Person
from tests.upload_files import eventually

HOUR = {"run": "run", "agent": "agent01", "hour": 1}
CLIP = {**HOUR, "start": 1, "end": 3, "title": "A walk", "speed": 2, "pose": "", "poster": None}
OFFER = {"files": [{"path": "up/a.jsonl", "size": 2, "modified": 1}], "name": "", "add_to": ""}
MEASURE = {"name": "Hours", "search": "q=hour"}


@pytest.fixture(scope="module")
def visitor(site, tmp_path_factory):
    site.command("import", write_hour(tmp_path_factory.mktemp("source") / "run/agent01/hour_01"))
    return Person(site)


@pytest.fixture(scope="module")
def good(visitor):
    """A value for each parameter, that gets a request as far as it can go."""
    made = {
        "clip": visitor.request("POST", "/api/v1/clips", json=CLIP),
        "id": visitor.request("POST", "/api/v1/uploads", json=OFFER),
        "measure": visitor.request("POST", "/api/v1/measures", json=MEASURE),
        "gallery": visitor.request("POST", "/api/v1/galleries", json={"title": "Walks"}),
        "post": visitor.request("POST", "/api/v1/posts", json={"title": "A", "markdown": "Text"}),
        "note": visitor.request("POST", "/api/v1/runs/run/agent01/1/notes", json={"text": "A"}),
    }
    file = visitor.get("/api/v1/runs/run/agent01/1/files").json()["items"][0]
    return {
        **HOUR,
        **{name: reply.json()["id"] for name, reply in made.items()},
        **{"path": file["path"], "name": file["path"], "digest": file["blob"], "q": "hour"},
        **{"entry": 1, "index": 0, "entity": 50, "number": 0, "offset": 0, "revision": 0},
    }


def address(template, parameters, good, rng):
    """With one parameter odd."""
    values = {name: good[name] for name in parameters if name in good}
    values[rng.choice(parameters)] = rng.choice(ODD_TEXTS).encode(errors="surrogatepass")
    path = re.sub(r"{(\w+)}", lambda name: quote(_text(values.pop(name[1])), safe=""), template)
    return f"{path}?{urlencode(values)}"


def _text(value):
    return value if isinstance(value, bytes) else str(value)


def test_no_address_gives_a_server_error(visitor, good, rngs):
    routes = [
        (template, [parameter["name"] for parameter in methods["get"]["parameters"]])
        for template, methods in visitor.get("/api/v1/openapi.json").json()["paths"].items()
        if methods.get("get", {}).get("parameters")
    ]
    for rng in rngs(2):
        for template, parameters in routes:
            path = address(template, parameters, good, rng)
            assert visitor.get(path).status_code < 500, path


def test_no_body_gives_a_server_error(visitor, good, rngs):
    gallery = {"title": "Walks", "clips": [{"id": good["clip"], "caption": "A walk"}]}
    place = {**HOUR, "t": 1, "end": 2, "entry": 1, "file": "notes.md", "line": 1}
    post = f"posts/{good['post']}"
    requests = [
        ("POST", "uploads", OFFER),
        ("POST", "measures", {**MEASURE, "name": "Other", "run": "run", "combination": "Total"}),
        ("POST", "clips/preview", CLIP),
        ("POST", "notes", {"text": "A walk", "tags": ["walk"], "places": [place]}),
        ("PATCH", f"notes/{good['note']}", {"text": "A", "tags": ["walk"], "t": 1, "end": 2}),
        ("PUT", "runs/run/agent01/1/title", {"title": "A walk"}),
        ("PUT", "runs/run/budget", {"tokens": 100, "dollars": 2.5}),
        ("POST", "sql", {"query": "SELECT 1", "run": "run"}),
        ("PATCH", post, {"revision": 0, "title": "A", "markdown": "Text", "keep": True}),
        ("POST", f"{post}/links", {"url": "/runs/run", "caption": "A run"}),
        ("POST", f"{post}/pictures", {"picture": "iVBORw0KGgo="}),
        ("PATCH", f"clips/{good['clip']}", CLIP),
        ("PATCH", f"galleries/{good['gallery']}", gallery),
        ("PATCH", "runs/run", {"title": "A run", "visibility": "private", "new_key": False}),
    ]
    for rng in rngs(12):
        for method, path, sound in requests:
            body = json.dumps(damage_json(json.loads(json.dumps(sound)), rng))
            reply = visitor.request(method, f"/api/v1/{path}", content=body)
            assert reply.status_code < 500, (method, path, body)


def test_an_upload_of_any_bytes_under_any_name_ends_with_its_cause(visitor, rngs):
    for rng in rngs(3):
        name = rng.choice(["塔 %s", 'a"b', "x" * 200, "-"])
        name += rng.choice([".zip", ".tar.gz", ".clawrec", ".jsonl"])
        data = rng.randbytes(rng.choice([0, 1, 600]))
        offer = {"files": [{"path": name, "size": len(data)}]}
        made = visitor.request("POST", "/api/v1/uploads", json=offer).json()
        upload = f"/api/v1/uploads/{made['id']}"
        visitor.request("PUT", f"{upload}/files/0?offset=0", content=data)
        visitor.request("POST", f"{upload}/start")
        eventually(lambda upload=upload: visitor.get(upload).json()["stage"] == "failed")
        ended = visitor.get(upload).json()
        (error,) = ended["errors"] + [hour["error"] for hour in ended["hours"]]
        assert name in error


def test_a_socket_answers_or_says_that_the_message_was_bad(visitor, rngs):
    for rng in rngs(20):
        message = json.dumps(damage_json({"want": ["world/0", "transcript/0"]}, rng))
        with visitor.stream("/ws/runs/run/agent01/1") as stream:
            try:
                stream.send(rng.choice([message, message.encode(), rng.randbytes(9)]))
                stream.send('{"want": ["world/0"]}')
                assert stream.recv(timeout=30).startswith((b"world/0\n", b"transcript/0\n"))
            except ConnectionClosed as closed:
                assert closed.rcvd.code == BAD_MESSAGE, message
