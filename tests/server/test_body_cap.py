from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest

CAP = 16 * 2**20


@pytest.fixture
def connection(site):
    with closing(HTTPConnection("localhost", site.port, timeout=60)) as connection:
        yield connection


def test_a_body_that_declares_too_much_is_refused_before_it_is_sent(connection):
    connection.request("POST", "/api/v1/uploads", headers={"Content-Length": str(CAP + 1)})
    reply = connection.getresponse()
    assert (reply.status, reply.read()) == (413, b"A request may hold at most 16 MiB.\n")


def test_a_chunked_body_is_cut_off(site, connection):
    chunks = (bytes(2**20) for _ in range(200))
    with suppress(ConnectionError):
        connection.request("POST", "/api/v1/uploads", chunks)
    assert next(chunks, None)
    assert site.request("/health").status == 200


def test_the_cap_is_for_each_request_of_a_connection(connection):
    for _ in range(2):
        connection.request("PUT", "/api/v1/uploads/none/files/0?offset=0", bytes(CAP))
        assert b"no such upload" in connection.getresponse().read()
