"""The row of tabs that leads to a run's parts."""

from django import template

from replayer.library.models import Run

register = template.Library()

# No page of an agent has an address like these, whatever the agent is called.
_PARTS = {
    "Overview": "",
    "Story": "/-/story",
    "Events": "/-/events",
    "Chat": "/-/chat",
    "Builds": "/-/builds",
    "Notes": "/-/notes",
    "Query": "/-/query",
}


@register.simple_tag
def run_tabs(run: Run) -> list[tuple[str, str]]:
    return [(name, run.get_absolute_url() + path) for name, path in _PARTS.items()]
