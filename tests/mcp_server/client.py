"""Calls the tools of `replayer mcp` with the SDK's own client, over standard input and output."""

import json
import sys
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from replayer.mcp_server.answers import MOST_CHARACTERS
from tests.support import ROOT


class Tools:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def ask(self, tool, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        assert not result.is_error, result.content
        assert len(result.content[0].text) < MOST_CHARACTERS + 2000
        return json.loads(result.content[0].text)

    def refusal(self, tool, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        assert result.is_error
        return result.content[0].text


@contextmanager
def connected(site):
    command = StdioServerParameters(
        command=sys.executable, args=[str(ROOT / "manage.py"), "mcp"], env=site.env
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(command)) as client,
    ):
        yield Tools(portal, client)
