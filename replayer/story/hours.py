"""Each hour in its agent's words, with what was measured."""

from replayer.library.models import Run
from replayer.library.queries.explanation import hour_summaries
from replayer.notes.queries import hour_titles
from replayer.story.facts import facts_of
from replayer.story.islands import Island
from replayer.story.schemas import StoryFilter, StoryHour
from replayer.story.selection import Selection, select


def select_islands(islands: list[Island], wanted: StoryFilter) -> Selection[Island]:
    rows = (((island.agents, (str(island.first.number),)), island) for island in islands)
    return select(rows, ("agent", "hour"), wanted)


def story_hours(run: Run, islands: list[Island]) -> dict[int, StoryHour]:
    """By the primary key of each hour."""
    summaries, titles = hour_summaries(run), hour_titles(run)
    told = {}
    for island in islands:
        for hour in island.hours:
            seen = summaries.get((hour.agent.name, hour.number))
            told[hour.pk] = StoryHour(
                agent=hour.agent.name,
                hour=hour.number,
                url=hour.get_absolute_url(),
                title=titles.get(hour.pk, ""),
                words=hour.own_words,
                facts=facts_of(hour, seen.summary if seen else None),
                firsts=seen.firsts if seen else [],
                shared_with=[name for name in island.agents if name != hour.agent.name],
            )
    return told
