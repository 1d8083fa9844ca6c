from urllib.parse import urlencode

from django import template

from replayer.library.schemas import Quote

register = template.Library()


@register.filter
def quote_query(quote: Quote) -> str:
    """Opens a replay at the entry that holds the words, or else at their line or in the chat."""
    if quote["entry"] is not None:
        return urlencode({"t": quote["t"], "entry": quote["entry"]})
    if "path" in quote:
        return urlencode({"t": quote["t"], "file": quote["path"], "line": quote["line"]})
    return urlencode({"t": quote["t"], "panel": "chat"})
