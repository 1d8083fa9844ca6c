"""What other apps' pages show of sharing."""

from typing import Any

from django import template

from replayer.accounts.visitors import visitor_of
from replayer.sharing import access

register = template.Library()

_POSTERS_SHOWN = 6


@register.inclusion_tag("sharing/_gallery_list.html", takes_context=True)
def gallery_list(context: template.RequestContext) -> dict[str, Any]:
    """The visitor's galleries and the featured ones, with a link to the visitor's clips."""
    visitor = visitor_of(context.request)
    galleries = [
        {
            "gallery": gallery,
            "count": len(clips),
            "clips": clips[:_POSTERS_SHOWN],
            "scripted": any(clip.hour.agent.run.scripted for clip in clips),
        }
        for gallery, tiles in access.tiles_by_gallery(access.library_galleries(visitor)).items()
        if (clips := [tile.clip for tile in tiles if access.is_open(tile.clip)])
    ]
    return {"galleries": galleries, "has_clips": access.removable_clips(visitor).exists()}
