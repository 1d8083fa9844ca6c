"""One agent's hours, its set-up and its use of tools."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, log
from typing import TypeVar

from replayer.analysis.cost import without
from replayer.analysis.stats import HourStats
from replayer.library.errors import NotFoundError
from replayer.library.models import Hour, Run, Transcript
from replayer.library.queries.explanation import SummaryWithFirsts, hour_summaries
from replayer.notes.queries import hour_titles
from replayer.replay.items import hours_of
from replayer.runs.figures import columns_for

Setting = TypeVar("Setting", bound=Hashable)

_SHADES = 4
_RARE_SHARE = 0.01


@dataclass(frozen=True)
class ToolUse:
    hour: int
    calls: int
    by_subagents: int
    shade: int


@dataclass(frozen=True)
class Tool:
    name: str
    calls: int
    rare: bool
    uses: list[ToolUse]

    @property
    def by_subagents(self) -> int:
        return sum(use.by_subagents for use in self.uses)

    @property
    def own(self) -> int:
        return self.calls - self.by_subagents


@dataclass(frozen=True)
class AgentPageHour:
    hour: Hour
    hour_summary: SummaryWithFirsts | None
    title: str

    @property
    def subagent_calls(self) -> int:
        return sum(self.hour.stats["subagent_tools"].values())


@dataclass(frozen=True)
class AgentPage:
    """The agent page's content. Each setting comes with the numbers of the hours that had it."""

    hours: list[AgentPageHour]
    programs: list[tuple[tuple[str, str], list[int]]]  # With the version.
    models: list[tuple[str, list[int]]]
    subagent_models: list[tuple[str, list[int]]]
    prompts: list[tuple[str, list[int]]]
    has_other_agents: bool  # Whether the run has other agents with recordings.
    columns: list[int]
    tools: list[Tool]

    @property
    def has_subagents(self) -> bool:
        return any(tool.by_subagents for tool in self.tools)


def agent_page(run: Run, agent: str) -> AgentPage:
    bulky = "packed_responses", "page_starts"
    own = hours_of(run).filter(agent__name=agent).select_related("transcript")
    hours = list(own.defer(*(f"transcript__{field}" for field in bulky)))
    if not hours:
        raise NotFoundError("There is no such agent.")
    seen, titles = hour_summaries(run), hour_titles(run)
    columns = columns_for(hour.number for hour in hours)
    return AgentPage(
        hours=[
            AgentPageHour(hour, seen.get((agent, hour.number)), titles.get(hour.pk, ""))
            for hour in hours
        ],
        programs=_hours_with(hours, lambda each, _: [(each.program, each.version)]),
        models=_hours_with(hours, _own_models),
        subagent_models=_hours_with(hours, lambda _, stats: filter(None, stats["subagent_tokens"])),
        prompts=_hours_with(hours, lambda each, _: [each.prompt] if each.prompt else []),
        has_other_agents=any(name != agent for name, _ in seen),
        columns=columns,
        tools=_tools(hours, columns),
    )


def _hours_with(
    hours: Sequence[Hour], settings_of: Callable[[Transcript, HourStats], Iterable[Setting]]
) -> list[tuple[Setting, list[int]]]:
    found = defaultdict(list)
    for hour in hours:
        for setting in settings_of(hour.transcript, hour.stats) if hour.transcript else ():
            found[setting].append(hour.number)
    return list(found.items())


def _own_models(transcript: Transcript, stats: HourStats) -> list[str]:
    """The agent's own models. One that recorded no tokens counts as its own."""
    delegated = stats["subagent_tokens"]
    own = without(stats["tokens"], delegated)
    return [model for model in transcript.model_names if own.get(model) or model not in delegated]


def _tools(hours: Sequence[Hour], columns: Sequence[int]) -> list[Tool]:
    by_hour = {hour.number: Counter(hour.stats["tools"]) for hour in hours}
    delegated = {hour.number: hour.stats["subagent_tools"] for hour in hours}
    totals: Counter[str] = Counter()
    for counts in by_hour.values():
        totals.update(counts)
    most = max((calls for counts in by_hour.values() for calls in counts.values()), default=0)

    def use(name: str, hour: int) -> ToolUse:
        calls = by_hour[hour][name] if hour in by_hour else 0
        # On a linear scale, the shell's hundreds of calls would leave every other tool pale.
        shade = ceil(_SHADES * log(1 + calls, 1 + most))
        return ToolUse(hour, calls, delegated.get(hour, {}).get(name, 0), shade)

    few = _RARE_SHARE * totals.total()
    return [
        Tool(name, calls, calls < few, [use(name, hour) for hour in columns])
        for name, calls in totals.most_common()
    ]
