"""What the readers of each kind of link have in common."""

import re
from collections.abc import Sequence
from typing import TypeVar

from replayer.importing.former_addresses import moved_from
from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.library.models import Hour
from replayer.posts.links import Link

T = TypeVar("T")


class LinkError(Exception):
    """Why a link gives no block. Only its author is told."""


def linked_hour(link: Link, author: Visitor) -> Hour:
    place = link.route["run"], link.route["agent"], link.route["hour"]
    try:
        return author.hour(*place)
    except NotFoundError:
        if moved := moved_from("/".join(map(str, place)), author):
            return author.hour(moved.agent.run.name, moved.agent.name, moved.number)
        raise


def whole_number(link: Link, name: str) -> int | None:
    text = link.query.get(name, "")
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


def first_of(items: Sequence[T], most: int) -> tuple[list[T], int]:
    """The first items, and how many are left out."""
    return list(items[:most]), max(len(items) - most, 0)
