"""A block's chart as a picture, since Medium and Substack show no tables."""

from django.template.loader import render_to_string

from replayer.exports.post_site import ENTRY
from replayer.posts.document import Block
from replayer.sharing.export.site import style_of
from replayer.sharing.posters import screenshot_of


def chart_picture(block: Block) -> bytes | None:
    """A PNG. None if no browser can draw it."""
    page = render_to_string("exports/chart.html", {"shown": block, "style": style_of(ENTRY)})
    return screenshot_of(page, ".post-card")
