import pytest

from replayer.analysis.alignment import Alignment
from replayer.analysis.clock import Clock
from replayer.analysis.explanation.causes import find_causes
from replayer.formats.transcripts.model import Entry, ToolCall

ORIGIN = 1_800_000_000_000
STEADY = Alignment(Clock.steady(ORIGIN), "wall_clock")
RUNNING = "Wall time: 1.0 seconds\nProcess running with session ID 7\nOutput:\n"
EXITED = "Wall time: 1.0 seconds\nProcess exited with code 0\nOutput:\n"


def call(start, end, name="Bash", result="", **arguments):
    ended_at = None if end is None else ORIGIN + start_of(end)
    tool = ToolCall(name, arguments or {"command": "./act"}, result, ended_at=ended_at)
    return Entry("tool", ORIGIN + start_of(start), "", response=start, call=tool)


def start_of(second):
    return round(second * 1000)


def causes(seconds, *entries):
    """The entry where it is certain, and otherwise the doubt and the candidates."""
    found = find_causes([start_of(second) for second in seconds], entries, STEADY)
    return [(c["doubt"], *c.get("candidates", ())) if "doubt" in c else c["entry"] for c in found]


def test_an_action_belongs_to_the_call_that_was_running():
    found = causes([1.5, 2.05, 2.2, 3.1, 9], call(1, 2), call(2.1, 3))
    assert found == [0, ("overlap", 0, 1), 1, 1, ("no_call",)]


def test_overlapping_calls_are_not_chosen_between_unless_one_cannot_act():
    assert causes([2, 4], call(1, 5), call(1, 3)) == [("overlap", 0, 1), 0]
    assert causes([2], call(1, 5), call(1, 3, "Read", file_path="notes.md")) == [0]


LAUNCHERS = [
    "nohup ./act > log 2>&1 &",
    "./act & PID=$!",
    "./act & tail -n 3 log",
    "./act &> log & python3 watch.py",
    "(./act &) ; echo 'on its way'",
    "python3 - <<'EOF' &\nprint(1 & 2)\nEOF",
    "bash -c './act &'",
    "./a & PID=$!; ./b & wait $PID",
    "setsid -f ./act",
    "tmux new -d ./act",
    "tmux -L own new-session -d -s walk ./act",
    "screen -S walk -dm ./act",
    "systemd-run --user ./act",
    "python3 -c 'import subprocess; subprocess.Popen([\"./act\"])'",
    ["bash", "-lc", "./act & true"],
]


@pytest.mark.parametrize(
    "arguments",
    [{"command": "./act", "run_in_background": True}, *({"command": each} for each in LAUNCHERS)],
)
def test_a_background_script_casts_doubt_on_later_calls_while_it_lives(arguments):
    entries = call(1, 2, **arguments), call(30, 31), call(100, 101)
    found = causes([1.5, 25, 30.5, 35, 100.5], *entries)
    assert found == [0, ("background", 0), ("background", 0, 1), ("background", 0), 2]


def test_a_call_that_only_sleeps_is_not_credited_with_a_script_s_actions():
    entries = call(1, 2, command="./act &"), call(40, 90, command="sleep 50; tail log")
    assert causes([70], *entries) == [("background", 0, 1)]


@pytest.mark.parametrize(
    "command",
    [
        *(
            "./a &&\n./b",
            "./a &\n./b &\nwait",
            "./a & ./b & wait; echo done",
            "./a 2>&1 |& tee log",
        ),
        *("curl 'host/join?name=Pip&x=1'", 'echo "rocks & blocks"', "./a # up & down", "./a \\& b"),
        *("python3 - <<'EOF'\nprint(flags & 4)\nEOF", "tmux ls"),
    ],
)
def test_other_ampersands_leave_nothing_running(command):
    assert causes([3.5], call(1, 2, command=command), call(3, 4)) == [1]


def test_a_polled_command_is_certain_only_within_its_own_call():
    entries = (
        call(1, 2, "exec_command", RUNNING, cmd="./act"),
        call(20, 25, "write_stdin", RUNNING, session_id=7, chars=""),
        call(50, 55, "write_stdin", EXITED, session_id=7, chars=""),
        call(56, 57, "exec_command", EXITED, cmd="./act"),
    )
    found = causes([1.5, 22, 45, 56.5], *entries)
    assert found == [0, ("background", 0, 1), ("background", 0), 3]


def test_a_call_that_never_returned_ran_until_the_next_answer():
    assert causes([5, 10.5, 99], call(1, None), call(10, 11), call(20, None)) == [0, 1, 2]


def test_a_call_that_only_reads_a_log_is_not_credited_either():
    entries = call(1, 2, command="./act &"), call(40, 41, command="cd work && tail -n 5 log 2>&1")
    assert causes([40.5], *entries) == [("background", 0, 1)]


def test_a_subagent_s_own_call_is_the_cause_and_keeps_its_id():
    parent, child = call(1, 9, "Agent", prompt="Jump."), call(3, 4)
    parent.call.subagents, child.subagent, child.id = ["helper"], "helper", 7
    assert causes([3.5], parent, child) == [7]
    assert causes([3.5], parent) == [0]
