"""Numbers as the pages write them."""

from django import template

register = template.Library()

_PROGRAMS = {"claude": "Claude Code", "codex": "Codex", "kimi": "Kimi Code"}


@register.filter
def length_of_time(ms: int | None) -> str:
    seconds = (ms or 0) / 1000
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


@register.filter
def program_name(program: str) -> str:
    return _PROGRAMS[program]
