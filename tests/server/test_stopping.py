import json
import socket
from contextlib import suppress
from http.client import HTTPConnection


def test_a_stopping_server_finishes_the_request_in_flight_and_takes_no_more(new_site):
    site = new_site().start()
    body = json.dumps({"title": "Last words"}).encode()
    idle, busy = (HTTPConnection("localhost", site.port, timeout=30) for _ in range(2))
    busy.request("POST", "/api/v1/galleries", body[:5], {"Content-Length": str(len(body))})
    idle.request("GET", "/health")  # By its answer, the server has begun the other request.
    assert idle.getresponse().read() == b"ok\n"

    site._server.terminate()
    assert idle.sock.recv(1) == b""
    with suppress(ConnectionError), socket.create_connection(("localhost", site.port)) as late:
        assert late.recv(1) == b""
    busy.send(body[5:])

    reply = busy.getresponse()
    assert (reply.status, json.load(reply)["title"]) == (201, "Last words")
    assert site._server.wait(30) == 0
