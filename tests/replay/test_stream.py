import json
import zlib

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from replayer.tracks import codec

HOUR = "/runs/run/agent01/1"


def open_stream(site, path=HOUR, **options):
    return connect(f"ws://localhost:{site.port}/ws{path}", proxy=None, **options)


def receive(stream):
    name, _, data = stream.recv(timeout=30).partition(b"\n")
    return name.decode(), data


def close_code(stream):
    with pytest.raises(ConnectionClosed) as closed:
        stream.recv(timeout=30)
    return closed.value.rcvd.code


def test_world_and_transcript_come_in_the_order_asked(site):
    manifest = site.api(f"{HOUR}/manifest")
    with open_stream(site) as stream:
        stream.send(json.dumps({"want": ["world/1", "transcript/1", "world/0"]}))
        pieces = dict(receive(stream) for _ in range(3))
    assert list(pieces) == ["world/1", "transcript/1", "world/0"]
    assert codec.decode(pieces["world/1"]).start / 1000 == manifest["world"]["chunks"][1]
    rows = json.loads(zlib.decompress(pieces["transcript/1"]))
    assert rows == site.api(f"{HOUR}/transcript?offset=200")["items"]
    assert rows[0]["t"] == manifest["transcript"]["pages"][1]


def test_a_new_window_cancels_the_rest_of_the_last(site):
    with open_stream(site) as stream:
        for pieces in (["transcript/0"] * 16, ["world/1"]):
            stream.protocol.send_text(json.dumps({"want": pieces}).encode())
        stream.socket.sendall(b"".join(stream.protocol.data_to_send()))  # They arrive together.
        stale = 0
        while receive(stream)[0] != "world/1":
            stale += 1
    assert stale < 16


@pytest.mark.parametrize(
    "message",
    [
        *("", "[]", b"\xff"),
        *(json.dumps({"want": [name]}) for name in ("world/9", "x/0", "world/-1")),
        json.dumps({"want": ["world/0"] * 17}),
    ],
)
def test_a_bad_message_closes_the_socket(site, message):
    with open_stream(site) as stream:
        stream.send(message)
        assert close_code(stream) == 4400


@pytest.mark.parametrize(
    ("path", "code"), [("/runs/run/agent01/2", 4404), (f"{HOUR}?revision=old", 4409)]
)
def test_a_missing_or_changed_hour_is_told_apart(site, path, code):
    with open_stream(site, path) as stream:
        assert close_code(stream) == code


@pytest.mark.parametrize("origin", ["null", "http://localhost:1", "https://localhost:{port}"])
def test_other_origins_are_refused_on_the_socket_and_over_http(site, origin):
    origin = origin.format(port=site.port)
    with pytest.raises(InvalidStatus, match="403"):
        open_stream(site, origin=origin).close()
    assert site.request("/api/v1/runs", headers={"Origin": origin}).status == 403


@pytest.mark.parametrize("headers", [{"Host": "rebound.test"}, {"X-Forwarded-For": "127.0.0.1"}])
@pytest.mark.parametrize("path", ["/", "/api/v1/runs", "/static/favicon.svg"])
def test_other_hosts_and_proxies_are_refused(site, path, headers):
    assert site.request(path).status == 200
    assert site.request(path, headers=headers).status == 403
