from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import urlencode

from django.urls import reverse


def replay_url(run: str, agent: str, hour: int, ms: int, target: Mapping[str, object]) -> str:
    """Opens the replay at a moment, with the entry, file or panel that `target` names."""
    query = urlencode({"t": ms / 1000, **target})
    return f"{hour_url(run, agent, hour)}?{query}"


def hour_url(run: str, agent: str, hour: int) -> str:
    return f"{_agent_page(run, agent)}/{hour}"


@lru_cache(maxsize=4096)
def _agent_page(run: str, agent: str) -> str:
    """Cached, since reversing an address for each hit would take as long as finding the hit."""
    return reverse("agent", args=[run, agent])
