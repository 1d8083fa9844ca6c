"""Causes and times stay right when the wall clock does not keep step with the recording."""

import random
from collections import Counter

import pytest

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.clocks import STEADY, WallClock, corrected_every
from fixtures.writers.codex import CodexWriter
from fixtures.writers.kimi import KimiWriter
from replayer.analysis.alignment import align
from replayer.analysis.explanation.causes import find_causes
from replayer.formats.transcripts import read_transcript
from tests.jumping_agent import BY_HAND, BY_SCRIPT, JumpingAgent

CLOCKS = {
    "0.1% fast": WallClock(0.001),
    "2.6% fast": WallClock(0.026),
    "7% fast": WallClock(0.07),
    "7% slow": WallClock(-0.07),
    "a sleep": WallClock(steps={500: 600}),
    "a night's sleep": WallClock(0.02, {500: 30_000}),
    "set forward": WallClock(steps={500: 7}),
    "set back": WallClock(steps={500: -3}),
    "set far back": WallClock(steps={500: -125}),
    "fast and corrected": corrected_every(32, 0.07, 1200),
    "slow and corrected": corrected_every(32, -0.07, 1200),
    "everything": WallClock(-0.05, {200: 30, 400: -45, 700: 600, 900: -2}),
}
AGENTS = {
    "ticks": {},
    "ticks, on the beat": {"pause": (6, 6)},
    "no ticks": {"tick_share": 0},
    "a script, and no ticks": {"tick_share": 0, "command": BY_SCRIPT},
    "stale ticks": {"stale": 0.3, "looks": 0.4},
}


@pytest.fixture
def judge(tmp_path):
    """Counts the causes that are right, wrong or in doubt, and how far off each call's time is."""

    def judged(run, writer=ClaudeWriter):
        with run.write_transcript(tmp_path / "session.jsonl", writer).open("rb") as file:
            transcript = read_transcript(file)
        entries, world = transcript.entries, run.outline()
        alignment = align(entries, transcript.started_at, world)
        numbers = {id: n for n, id in enumerate(i for i, e in enumerate(entries) if e.call)}
        causes = find_causes([action.ms for action in world.actions], entries, alignment)
        verdicts = Counter(
            cause.get("doubt") or ("right" if numbers[cause["entry"]] == call else "wrong")
            for cause, (_, call) in zip(causes, run.jumps, strict=True)
        )
        moments = [alignment.clock.moment(entry.at) for entry in entries]
        assert moments == sorted(moments)
        errors = [abs(moments[id] / 1000 - run.calls[n][0]) for id, n in numbers.items()]
        return verdicts, sorted(errors), alignment

    return judged


@pytest.mark.parametrize("agent", AGENTS)
@pytest.mark.parametrize("clock", CLOCKS)
def test_nearly_all_causes_are_right_and_none_is_wrong(judge, clock, agent):
    verdicts, errors, _ = judge(JumpingAgent(CLOCKS[clock], seed=len(clock), **AGENTS[agent]))
    assert verdicts["wrong"] == 0
    assert verdicts["right"] >= 0.95 * verdicts.total()
    assert errors[len(errors) * 9 // 10] < 0.5


@pytest.mark.parametrize("writer", [CodexWriter, KimiWriter])
def test_it_holds_for_every_program(judge, writer):
    verdicts, _, _ = judge(JumpingAgent(CLOCKS["everything"]), writer)
    assert (verdicts["wrong"], verdicts["right"] >= 0.95 * verdicts.total()) == (0, True)


@pytest.mark.parametrize("clock", CLOCKS)
def test_long_scripts_with_few_ticks_get_no_wrong_cause(judge, clock):
    run = JumpingAgent(CLOCKS[clock], command=BY_SCRIPT, tick_share=0.05, looks=0.4, most_jumps=8)
    verdicts, _, _ = judge(run)
    assert (verdicts["wrong"], verdicts["right"] >= 0.75 * verdicts.total()) == (0, True)


@pytest.mark.parametrize("clock", ["2.6% fast", "7% slow", "a sleep", "everything"])
def test_with_too_little_to_go_on_it_says_so(judge, clock):
    verdicts, _, _ = judge(JumpingAgent(CLOCKS[clock], command=BY_SCRIPT, tick_share=0, looks=0.95))
    assert verdicts["wrong"] == 0
    assert verdicts["clock"] > verdicts.total() / 2


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("launcher", ["./walk &", "./starts-a-script-unseen"])
def test_background_scripts_and_old_logs_do_not_bend_a_steady_clock(judge, launcher, seed):
    run = JumpingAgent(STEADY, seed=seed, tick_share=0.3, stale=0.3, looks=0.4, launcher=launcher)
    _, errors, alignment = judge(run)
    assert (alignment.basis, errors[-1] < 0.002) == ("wall_clock", True)


@pytest.mark.parametrize("seed", range(3))
def test_calls_that_name_an_action_do_not_pull_the_clock_ahead_of_the_ticks(judge, seed):
    run = JumpingAgent(CLOCKS["a sleep"], 1500, seed, pause=(0.6, 2), most_jumps=3)
    chance = random.Random(seed)
    # Most calls do not name the action, and some are missing from the transcript.
    run.calls = [
        (start, end, BY_HAND if chance.random() < 0.4 else BY_SCRIPT, output)
        for start, end, _, output in run.calls
        if chance.random() < 0.8
    ]
    _, errors, _ = judge(run)
    assert errors[-1] < 2


@pytest.mark.parametrize("seed", range(3))
def test_actions_without_calls_do_not_bend_a_clock_that_every_tick_confirms(judge, seed):
    run = JumpingAgent(STEADY, 1500, seed, most_jumps=8)
    run.calls = run.calls[3::20]
    _, errors, alignment = judge(run)
    assert (alignment.basis, errors[-1] < 0.002) == ("wall_clock", True)
