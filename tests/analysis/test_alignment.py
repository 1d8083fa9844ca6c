import pytest

from replayer.analysis.alignment import align
from replayer.analysis.clock import Clock
from replayer.formats.recording.model import Action
from replayer.formats.recording.outline import Outline
from replayer.formats.transcripts.model import Entry, ToolCall

CREATED = 1_780_000_000_000
HOUR = 3_600_000
MINUTES = range(60_000, HOUR, 60_000)
WALL_CLOCK = CREATED, "wall_clock"


def clock(created_at=CREATED, first_reset=None):
    ticks = list(range(0, HOUR // 16 + 1, 60))
    resets = [Action(first_reset, "other", "Reset", {})] if first_reset else []
    return Outline(created_at, HOUR, [], resets, [], ticks, [tick * 16 for tick in ticks])


def call(at, saw=None, lasting=40):
    """A call made `at` ms after the world's creation, whose result shows the moment `saw`."""
    result = f'{{"tick": {(at if saw is None else saw) // 16}}}'
    tool = ToolCall("Bash", {}, result, ended_at=CREATED + at + lasting)
    return Entry("tool", CREATED + at, "", call=tool)


def aligned(entries, **options):
    found = align(entries, entries[0].at, clock(**options))
    assert len(found.clock.points) == 1
    return found.clock.epoch(0), found.basis


def test_without_a_recording_time_starts_with_the_transcript():
    assert (align([], 5, None).clock, align([], 5, None).basis) == (Clock.steady(5), "transcript")


def test_clocks_that_agree_are_not_shifted():
    assert aligned([call(at) for at in MINUTES]) == WALL_CLOCK


@pytest.mark.parametrize("skew", [-3000, 30_000, HOUR - 200_000, HOUR, -24 * HOUR])
def test_a_wrong_clock_is_corrected_by_ticks_despite_stale_ones(skew):
    entries = [call(at + skew, saw=at if at % 420_000 else at // 3) for at in MINUTES]
    assert aligned(entries) == (CREATED + skew + 40, "ticks")


def test_long_commands_are_no_sign_of_a_wrong_clock():
    assert aligned([call(at, lasting=45_000) for at in MINUTES]) == WALL_CLOCK


def test_old_files_are_no_sign_of_a_wrong_clock():
    together = [call(900_000 + step, saw=5000 + step) for step in (0, 100, 200, 300)]
    assert aligned(together) == WALL_CLOCK
    assert aligned([call(at, saw=8000) for at in MINUTES]) == WALL_CLOCK


@pytest.mark.parametrize("minutes_before", [0, 3])
def test_ticks_that_start_again_after_a_reset_are_no_sign_of_a_wrong_clock(minutes_before):
    before = [call(at) for at in MINUTES[:minutes_before]]
    after = [call(at, saw=at - 600_000) for at in MINUTES[10:]]
    assert aligned(before + after, first_reset=600_000) == WALL_CLOCK


def test_a_transcript_that_spans_recordings_ignores_the_others_ticks():
    earlier = [call(at - HOUR, saw=at) for at in MINUTES]
    assert aligned([*earlier, call(HOUR - 5000)]) == WALL_CLOCK


def test_ticks_place_a_recording_that_has_no_wall_clock():
    assert aligned([call(8000)], created_at=None) == (CREATED + 40, "ticks")


def test_with_nothing_to_go_on_both_start_together():
    entries = [call(5 * HOUR)]
    assert aligned(entries) == (entries[0].at, "assumed")
