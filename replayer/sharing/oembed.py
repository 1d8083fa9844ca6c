"""oEmbed 1.0, and the tags by which other sites find it and make cards."""

from collections.abc import Callable
from math import isfinite
from urllib.parse import urlencode, urlsplit

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from replayer.accounts.visitors import visitor_of
from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.library.models import Hour
from replayer.sharing.access import open_tiles
from replayer.sharing.clip_slots import clip_slot
from replayer.sharing.links import absolute, embed_code, embed_size
from replayer.sharing.models import Clip, Gallery
from replayer.sharing.posters.images import SIZE, scaled_size, size_of
from replayer.sharing.targets import linked_moment, linked_view, target_of

Room = tuple[float, float]
"""The greatest width and height that the other site takes."""
Describe = Callable[[HttpRequest, str, Room], dict[str, object]]


@require_safe
def oembed(request: HttpRequest, describe: Describe | None = None) -> HttpResponse:
    """`describe` gives the fields that depend on the link. By default, a clip's or a gallery's."""
    if request.GET.get("format", "json") != "json":
        return JsonResponse({"detail": "The only format is json."}, status=501)
    try:
        room = _limit(request, "maxwidth"), _limit(request, "maxheight")
        link = request.GET.get("url", "")
        if urlsplit(link).netloc.lower() != urlsplit(absolute(request, "/")).netloc or "\0" in link:
            raise NotFoundError
        described = (describe or _describe_replay)(request, link, room)
    except ValueError as error:
        return JsonResponse({"detail": str(error)}, status=400)
    except NotFoundError:
        # One answer for every cause, since any site may ask about a personal server's runs.
        return JsonResponse({"detail": "That link is to nothing that is shared."}, status=404)
    provider = {"provider_name": "Replayer", "provider_url": absolute(request, "/")}
    return JsonResponse({"version": "1.0", "type": "rich", **provider, **described})


def fixed_size(room: Room) -> tuple[int, int] | None:
    """None if the other site sets no limit."""
    return embed_size(*room) if isfinite(min(room)) else None


def _describe_replay(request: HttpRequest, link: str, room: Room) -> dict[str, object]:
    shared, (width, height) = _embeddable(link), embed_size(*room)
    answer: dict[str, object] = {
        "title": shared.title,
        "html": embed_code(request, shared, fixed_size(room), urlencode(linked_view(link))),
        "width": width,
        "height": height,
    }
    if cover := _cover(shared):
        # The limits bind the thumbnail too.
        whole = size_of(cover.poster) if cover.poster else SIZE
        fitting = min(whole[0], room[0], room[1] * whole[0] / whole[1])
        wide, high = scaled_size(whole, max(int(fitting), 1))
        url = absolute(request, cover.poster_url) + f"&width={wide}" * (wide < whole[0])
        answer |= {"thumbnail_url": url, "thumbnail_width": wide, "thumbnail_height": high}
    return answer


def card(request: HttpRequest, shared: Clip | Gallery, path: str) -> dict[str, str]:
    """The context of `_social_card.html`, for the page at `path`."""
    url, cover = absolute(request, path), _cover(shared)
    if isinstance(shared, Clip):
        slot = clip_slot(shared, None)
        description = f"A {slot.length} replay of {slot.byline}."
    else:
        description = shared.description or "A gallery of replays."
    scripted = cover is not None and cover.hour.agent.run.scripted
    return {
        "title": shared.title,
        "description": description + " Scripted demo." * scripted,
        "url": url,
        "image": absolute(request, cover.poster_url) if cover else "",
        "oembed": absolute(request, f"{reverse('oembed')}?{urlencode({'url': url})}"),
    }


def _embeddable(link: str) -> Clip | Gallery:
    target = target_of(link, Visitor())
    shared = linked_moment(target, link) if isinstance(target, Hour) else target
    if not isinstance(shared, Clip | Gallery):
        raise NotFoundError
    return shared


def _cover(shared: Clip | Gallery) -> Clip | None:
    if isinstance(shared, Clip):
        return shared
    return next((tile.clip for tile in open_tiles(shared)), None)


def _limit(request: HttpRequest, name: str) -> float:
    text = request.GET.get(name) or "inf"
    if text != "inf" and not (text.isdecimal() and float(text) > 0):
        raise ValueError(f"{name} must be a whole number of pixels above 0.")
    return float(text)


def context(request: HttpRequest) -> dict[str, object]:
    """Gives the replay page its card for social sites, if its run is public."""

    def moment_card() -> object:
        assert request.resolver_match
        hour = visitor_of(request).hour(*request.resolver_match.kwargs.values())
        moment = linked_moment(hour, request.get_full_path())
        return moment and card(request, moment, request.get_full_path())

    return {"moment_card": moment_card}
