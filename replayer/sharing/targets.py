"""Resolves this site's links to the clips, galleries, hours and runs that they point at."""

import re
from math import isfinite
from typing import get_args
from urllib.parse import unquote, urlsplit

from django.http import QueryDict
from django.urls import Resolver404, resolve

from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.library.models import Agent, Hour, Run
from replayer.sharing import access
from replayer.sharing.models import Camera, Clip, Gallery

Target = Clip | Gallery | Hour | Agent | Run

_MOMENT_MS = 30_000
_NOT_OF_THE_VIEW = "key", "start", "end"


def target_of(link: str, visitor: Visitor) -> Target:
    try:
        match = resolve(unquote(urlsplit(link).path).rstrip("/").removesuffix("/embed"))
    except (Resolver404, ValueError) as error:
        raise NotFoundError("That is not a link to a clip, a gallery, an hour or a run.") from error
    route = match.kwargs
    match match.url_name:
        case "clip":
            return access.shared_clip(route["clip"])
        case "gallery":
            return access.shared_gallery(route["gallery"])
        case "replay":
            return visitor.hour(route["run"], route["agent"], route["hour"])
        case "agent":
            return visitor.agent(route["run"], route["agent"])
        case "run":
            return visitor.run(route["run"])
    raise NotFoundError("There is no such clip, gallery, hour or run.")


def linked_range(link: str) -> tuple[int, int | None]:
    """Where a replay's link starts, and where it ends if it says."""
    query = QueryDict(urlsplit(link).query)
    start, t, end = (parse_moment(query.get(name, "")) for name in ("start", "t", "end"))
    return (t or 0) if start is None else start, end


def linked_view(link: str) -> dict[str, str]:
    """A link's view options. The key to an unlisted run is left out."""
    query = QueryDict(urlsplit(link).query)
    return {name: query.getlist(name)[0] for name in query if name not in _NOT_OF_THE_VIEW}


def linked_camera(link: str, camera: str = "follow", pose: str = "") -> tuple[str, str]:
    """The link's camera and pose, or else these. A pose belongs to its own camera."""
    view = linked_view(link)
    if view.get("cam", camera) != camera and view["cam"] in get_args(Camera):
        camera, pose = view["cam"], ""
    return camera, view["pose"] if re.fullmatch(access.POSE, view.get("pose", "")) else pose


def linked_moment(hour: Hour, link: str) -> Clip | None:
    """A clip of the link's range, or of 30 s from its moment. None unless the run is public."""
    start, end = linked_range(link)
    start = max(min(start, hour.duration - 1000), 0)
    end = min(end if end and end > start else start + _MOMENT_MS, hour.duration)
    return access.public_moment(hour, start, end, *linked_camera(link)) if start < end else None


def parse_moment(text: str) -> int | None:
    """Parses seconds, `1:30` or `1m30s`, as the replay page does."""
    units = re.fullmatch(r"(?=\d)(?:(\d+)h)?(?:(\d+)m)?(?:([\d.]+)s?)?", text)
    try:
        parts = [
            float(part) for part in reversed(units.groups("0") if units else text.split(":", 2))
        ]
        ms = 1000 * sum(part * 60**power for power, part in enumerate(parts))
    except ValueError:
        return None
    return max(round(ms), 0) if isfinite(ms) else None
