"""A client that stops reading holds no database connection, whatever it asked for."""

import json
import random
import socket
from contextlib import ExitStack, contextmanager

import pytest
from websockets.sync.client import connect

from tests.hours import write_hour

CLIENTS = 17  # One more than the server has connections.
HOUR = "/runs/large/agent01/1"


@pytest.fixture(scope="module", autouse=True)
def run(site, tmp_path_factory):
    """Its file is more than the system will buffer for a socket."""
    folder = write_hour(tmp_path_factory.mktemp("source") / "large/agent01/hour_01")
    (folder / "workspace/noise.bin").write_bytes(random.Random(1).randbytes(6 * 2**20))
    site.command("import", folder)


@contextmanager
def paused_download(site, path):
    with socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.settimeout(60)
        client.connect(("127.0.0.1", site.port))
        client.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        with client.makefile("rb") as answer:
            assert answer.readline() == b"HTTP/1.1 200 OK\r\n"
            assert len(answer.read(2**18)) == 2**18  # By now it has reached the large file.
            yield


@pytest.mark.parametrize("path", ["/runs/large/export.zip", f"{HOUR}/files/noise.bin"])
def test_paused_downloads_leave_the_site_up(site, path):
    with ExitStack() as clients:
        for _ in range(CLIENTS):
            clients.enter_context(paused_download(site, f"/api/v1{path}"))
        assert site.request("/health").status == 200


def test_sockets_that_stop_reading_leave_the_site_up(site):
    with ExitStack() as clients:
        for _ in range(CLIENTS):
            address = f"ws://localhost:{site.port}/ws{HOUR}"
            stream = clients.enter_context(connect(address, proxy=None, close_timeout=0))
            stream.send(json.dumps({"want": ["world/0", "transcript/0"] * 8}))
            assert stream.recv(timeout=60).startswith(b"world/0\n")
        assert site.request("/health").status == 200
