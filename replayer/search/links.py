from collections.abc import Mapping
from urllib.parse import urlencode

from django.urls import reverse


def replay_url(run: str, agent: str, hour: int, ms: int, target: Mapping[str, object]) -> str:
    """Opens the replay at a moment, with the entry, file or panel that `target` names."""
    query = urlencode({"t": ms / 1000, **target})
    return f"{reverse('replay', args=[run, agent, hour])}?{query}"
