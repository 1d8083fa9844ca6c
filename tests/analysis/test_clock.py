from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from replayer.analysis.clock import Clock

STEPS = st.lists(st.tuples(st.integers(1, 40), st.integers(0, 40)), min_size=1, max_size=6)


def test_it_is_straight_between_points_and_stands_still_in_a_sleep():
    clock = Clock([(1000, 0), (2000, 1070), (9000, 1070)])
    assert [clock.moment(at) for at in (900, 1500, 5000, 9100)] == [-100, 535, 1070, 1170]
    assert clock.epochs(1070, 1070) == (2000, 9000)


@given(STEPS, st.integers(-20, 260), st.integers(0, 60))
def test_a_range_of_moments_holds_exactly_the_times_that_map_into_it(steps, start, length):
    clock = Clock(list(zip(*map(accumulate, zip(*steps, strict=True)), strict=True)))
    first, last = clock.epochs(start, start + length)
    inside = [at for at in range(-300, 600) if start <= clock.moment(at) <= start + length]
    assert inside == list(range(first, last + 1))
