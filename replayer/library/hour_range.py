"""A range of hour numbers, as addresses spell it."""

import re

_RANGE = re.compile(r"([0-9]{0,9})(?:[-–]([0-9]{0,9}))?")
_LAST = 10**9

EVERY_HOUR = range(_LAST + 1)


class HourRangeError(ValueError):
    pass


def hour_range(text: str) -> range:
    """Reads `11-30`, `11-`, `-30` or `11`. Both ends count, and blank means every hour."""
    if match := _RANGE.fullmatch(text.strip()):
        first, last = match.groups(default=match[1])
        if numbers := range(int(first or 0), int(last or _LAST) + 1):
            return numbers
    raise HourRangeError("Give the hours as 11-30, 11-, -30 or 11, with the lower number first.")
