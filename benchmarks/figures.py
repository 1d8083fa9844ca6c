"""One line of the table, and the timing of small things."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import median, quantiles

HEADER = "| What | On | Replayer | Beside | Ratio | Target | |\n|---|---|--:|--:|--:|--:|---|"


@dataclass(frozen=True)
class Figure:
    """Less is better. `target` bounds the ratio, or without a baseline, the value itself."""

    what: str
    value: float
    unit: str = ""
    baseline: float | None = None
    target: float | None = None
    on: str = ""

    def __str__(self) -> str:
        judged, unit, comparison = self.value, self.unit, ["", ""]
        if self.baseline is not None:
            judged, unit = self.value / self.baseline, ""
            comparison = [_shown(self.baseline, self.unit), _shown(judged)]
        verdict = ["", ""]
        if self.target is not None:
            verdict = [_shown(self.target, unit), "met" if judged <= self.target else "**missed**"]
        cells = [self.what, self.on, _shown(self.value, self.unit), *comparison, *verdict]
        return f"| {' | '.join(cells)} |"


def _shown(number: float, unit: str = "") -> str:
    digits = f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"
    return f"{digits} {unit}".strip()


def milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


def median_ms(action: Callable[[], object], times: int = 5) -> float:
    return median(milliseconds(action) for _ in range(times))


def p95(values: Iterable[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]
