"""Numbers as the pages write them."""

from itertools import groupby

from django import template

from replayer.analysis.clock import clock_time
from replayer.formats.transcripts import PROGRAM_TITLES

register = template.Library()


@register.filter
def length_of_time(ms: int | None) -> str:
    seconds = (ms or 0) / 1000
    if seconds < 90:
        return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


@register.filter
def clock(seconds: float) -> str:
    return clock_time(round(seconds * 1000))


@register.filter
def program_name(program: str) -> str:
    return PROGRAM_TITLES[program]


@register.filter
def ranges(numbers: list[int]) -> str:
    """Writes ascending numbers with each unbroken run as a range."""
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    found = [[number for _, number in run] for _, run in runs]
    return ", ".join(f"{own[0]}–{own[-1]}" if own[1:] else str(own[0]) for own in found)
