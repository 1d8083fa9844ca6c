"""The numbers of a home run's hours."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from replayer.importing.planning.stretches import Stretch, generation_of, world_of


def numbers_by_time(ordered: Sequence[Stretch]) -> Iterator[int]:
    """Numbers hours by time. Agents who shared a recording get the same number for it."""
    of_world: dict[str, int] = defaultdict(int)
    of_agent: dict[str, int] = defaultdict(int)
    for stretch in ordered:
        world = world_of(stretch.path)
        before = max([of_world[world], *(of_agent[agent] for agent in stretch.seats)])
        number = max(before + 1, generation_of(stretch.path))
        of_agent |= dict.fromkeys(stretch.seats, number)
        if stretch.is_recorded:
            of_world[world] = number
        yield number


def numbers_around_stored(ordered: Sequence[Stretch]) -> Iterator[int]:
    """Keeps stored numbers. A new hour takes the first free one after its agents' last."""
    used: dict[str, set[int]] = defaultdict(set)
    for stretch in ordered:
        for agent in stretch.seats:
            used[agent].add(stretch.number)
    last: dict[str, int] = defaultdict(int)
    for stretch in ordered:
        agents = stretch.seats
        earliest = generation_of(stretch.path) or 1 + max((last[a] for a in agents), default=0)
        free = (each for each in count(earliest) if all(each not in used[a] for a in agents))
        number = stretch.number or next(free)
        for agent in agents:
            last[agent] = number
            used[agent].add(number)
        yield number
