"""Lets a watcher plan the same folder again and again without reading its old hours each time."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

_Answers = dict[Hashable, Any]
_last_and_this_plan = ContextVar[tuple[_Answers, _Answers] | None]("plans", default=None)


class PlanMemory:
    """The answers of the last plan. Those that the next one does not ask for are forgotten."""

    def __init__(self) -> None:
        self._answers: _Answers = {}

    @contextmanager
    def planning(self) -> Iterator[None]:
        asked: _Answers = {}
        token = _last_and_this_plan.set((self._answers, asked))
        try:
            yield
        finally:
            _last_and_this_plan.reset(token)
        self._answers = asked


def recall(key: Hashable, work_out: Callable[[], T]) -> T:
    """`key` must change with whatever the answer depends on."""
    last, this = _last_and_this_plan.get() or ({}, {})
    if key not in this:
        this[key] = last[key] if key in last else work_out()
    answer: T = this[key]
    return answer
