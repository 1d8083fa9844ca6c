"""What a post's templates work out."""

import json
import re

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from replayer.posts import drawing
from replayer.posts.blocks import HeatMap, Query, Search
from replayer.posts.document import Document, Heading

register = template.Library()

_FEWEST_SECTIONS = 3
_CODE_OR_BOLD = re.compile(r"(?<![\w*`])(`[^`\n]+`|\*\*[^*\s][^*\n]*\*\*)(?![\w*`])")


@register.filter
def arguments(text: str) -> list[tuple[str, str]]:
    """A tool call's input by name, so that code shows with its own line breaks."""
    try:
        given = json.loads(text)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        return [("Input", text)] if text else []
    return [
        (name, each if isinstance(each, str) else json.dumps(each)) for name, each in given.items()
    ]


@register.filter
def code_and_bold(text: str) -> SafeString:
    """An agent's words. The rest of Markdown stays as written, or `__init__` would be changed."""

    def shown(place: int, part: str) -> str:
        if place % 2 == 0:
            return part
        if part.startswith("`"):
            return format_html("<code>{}</code>", part[1:-1])
        return format_html("<b>{}</b>", code_and_bold(part[2:-2]))

    parts = enumerate(_CODE_OR_BOLD.split(text))
    return format_html_join("", "{}", ([shown(*each)] for each in parts))


@register.filter
def contents(document: Document) -> list[Heading]:
    """Its sections and their subsections. A short post has no table of contents."""
    listed = [heading for heading in document.headings if heading.level <= 3]
    return listed if len(listed) >= _FEWEST_SECTIONS else []


@register.filter
def is_scripted(document: Document) -> bool:
    return any(block.content.scripted for block in document.blocks)


@register.filter
def drawn(content: HeatMap | Query | Search) -> drawing.Drawing:
    if isinstance(content, Query):
        return drawing.answer(content)
    if isinstance(content, Search):
        return drawing.heat_map(content.hours, content.rows, total="Total")
    return drawing.heat_map(content.hours, content.rows, content.unit, content.combination)


register.filter("as_table", drawing.table)
