"""The numbers of a home run's hours."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from replayer.importing.planning.world_sessions import WorldSession, generation_of, world_of


def numbers_by_time(ordered: Sequence[WorldSession]) -> Iterator[int]:
    """Numbers hours by time. Agents who shared a recording get the same number for it."""
    of_world: dict[str, int] = defaultdict(int)
    of_agent: dict[str, int] = defaultdict(int)
    for world_session in ordered:
        world = world_of(world_session.path)
        before = max([of_world[world], *(of_agent[agent] for agent in world_session.agent_hours)])
        number = max(before + 1, generation_of(world_session.path))
        of_agent |= dict.fromkeys(world_session.agent_hours, number)
        if world_session.is_recorded:
            of_world[world] = number
        yield number


def numbers_around_stored(ordered: Sequence[WorldSession]) -> Iterator[int]:
    """Keeps stored numbers. A new hour takes the first free one after its agents' last."""
    used: dict[str, set[int]] = defaultdict(set)
    for world_session in ordered:
        for agent in world_session.agent_hours:
            used[agent].add(world_session.number)
    last: dict[str, int] = defaultdict(int)
    for world_session in ordered:
        agents = world_session.agent_hours
        earliest = generation_of(world_session.path) or 1 + max(
            (last[a] for a in agents), default=0
        )
        free = (each for each in count(earliest) if all(each not in used[a] for a in agents))
        number = world_session.number or next(free)
        for agent in agents:
            last[agent] = number
            used[agent].add(number)
        yield number
