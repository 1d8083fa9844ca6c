"""Tells our links from other sites' links."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from django.conf import settings
from django.urls import Resolver404, resolve
from django.utils.crypto import salted_hmac

_LOOPBACK = "localhost", "127.0.0.1", "::1"


@dataclass(frozen=True)
class Link:
    """A link to one of our pages, without its host or the key to an unlisted run."""

    address: str
    page: str  # The route's name.
    route: dict[str, Any]
    query: dict[str, str]

    @property
    def run(self) -> str:
        """The name of the run that the page is narrowed to, or blank."""
        return str(self.route.get("run") or self.query.get("run", ""))


def our_link(url: str) -> Link | None:
    try:
        parts = urlsplit(url)
        if parts.netloc or parts.scheme:
            origin = f"{parts.scheme}://{parts.netloc}".lower()
            # These stay ours when the server gets another port, or a public address.
            is_local = parts.hostname in _LOOPBACK and parts.scheme == "http"
            if not (is_local or origin == settings.REPLAYER_URL):
                return None
        path = unquote(parts.path).rstrip("/")
        is_clip_or_gallery = path.startswith(("/clips/", "/galleries/"))
        match = resolve(path.removesuffix("/embed") if is_clip_or_gallery else path)
    except (Resolver404, ValueError):
        return None
    if "\0" in unquote(url):
        return None
    pairs = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] != "key"]
    address = parts.path + (f"?{urlencode(pairs)}" if pairs else "")
    address += f"#{parts.fragment}" if parts.fragment else ""
    return Link(address, match.url_name or "", match.kwargs, dict(pairs))


def link_id(link: Link) -> str:
    """Stays the same through edits, so that embeds keep working, and gives nothing away."""
    return salted_hmac("post block", link.address).hexdigest()[:10]
