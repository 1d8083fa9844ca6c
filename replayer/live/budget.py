"""Keeps work that can wait within a share of one core."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Budget:
    """Processor time that is earned as time passes. The dearer the work, the rarer it is done."""

    def __init__(
        self, clock: Callable[[], float], share: float, pause: float, saved: float = 0
    ) -> None:
        """`pause` is the least time between two turns, and `saved` the most that is saved up."""
        self._clock, self._share, self._pause, self._most = clock, share, pause, saved
        self._seconds, self._since = saved, clock() - pause

    @property
    def is_due(self) -> bool:
        return self._clock() - self._since >= self._pause and self._available() >= 0

    @contextmanager
    def spending(self) -> Iterator[None]:
        started = time.thread_time()
        try:
            yield
        finally:
            self._seconds = self._available() - (time.thread_time() - started)
            self._since = self._clock()

    def _available(self) -> float:
        return min(self._most, self._seconds + (self._clock() - self._since) * self._share)
