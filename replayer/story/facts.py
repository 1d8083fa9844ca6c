"""What was measured in an hour, in sentences."""

from collections.abc import Iterator

from django.utils.text import get_text_list

from replayer.analysis.explanation.descriptions import counted, sentence
from replayer.analysis.explanation.schemas import HourSummary
from replayer.library.models import Hour
from replayer.story.schemas import Fact

_LOWEST_CLIMB = 1
_NOTABLY_IDLE = 0.5


def facts_of(hour: Hour, summary: HourSummary | None) -> list[Fact]:
    def fact(text: str, t: float | None = None) -> Fact:
        return Fact(text=text, url=None if t is None else f"{hour.get_absolute_url()}?t={t}")

    facts = []
    if summary is None:
        facts.append(fact("This hour has no recording."))
    else:
        if tower := summary["tower"]:
            size = f"{counted(tower['blocks'], 'block')}, {tower['height']:.1f} m"
            facts.append(fact(f"The tallest tower stood {size} high.", tower["t"]))
        elif built := summary["picture"]:
            size = counted(len(built["entities"]), "block")
            facts.append(fact(f"The island's largest build had {size}.", built["t"]))
        if (highest := summary["highest"]) and highest["height"] > _LOWEST_CLIMB:
            facts.append(fact(f"Climbed to {highest['height']:.1f} m.", highest["t"]))
        deeds = str(get_text_list([*_deeds(summary)], "and"))
        facts.append(fact(f"{sentence(deeds or 'did not move')}."))
    idle = sum(end - start for start, end in hour.idle) / max(hour.duration, 1)
    if idle >= _NOTABLY_IDLE:
        facts.append(fact(f"Nothing happened for {idle:.0%} of the hour."))
    return facts


def _deeds(summary: HourSummary) -> Iterator[str]:
    counts = summary["counts"]
    if summary["distance"] >= 1:
        yield f"walked {summary['distance']:,.0f} m"
    if "place" in counts:
        yield f"placed something {_times(counts['place'])}"
    if "throw" in counts:
        yield f"made {counted(counts['throw'], 'throw')}"
    if "jump" in counts:
        yield f"jumped {_times(counts['jump'])}"
    if "collapse" in counts:
        yield f"saw {counted(counts['collapse'], 'collapse')}"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")
