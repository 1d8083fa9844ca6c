"""Numbers as the pages write them."""

import json
from itertools import groupby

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


@register.filter
def ranges(numbers: list[int]) -> str:
    """Ascending numbers, with each unbroken stretch written as its two ends."""
    stretches = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    found = [[number for _, number in stretch] for _, stretch in stretches]
    return ", ".join(f"{own[0]}–{own[-1]}" if own[1:] else str(own[0]) for own in found)


@register.filter
def as_json(value: object) -> str:
    """For an attribute. The template escapes it."""
    return json.dumps(value)
