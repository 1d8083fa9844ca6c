import json

import pytest

from replayer.analysis.clock import Clock
from replayer.file_history.line_writers import LineWriters
from replayer.formats.transcripts.model import Entry, FileEdit, Replacement, ToolCall

RECORD = json.dumps({"timestamp": "2026-04-23T10:00:56Z", "summary": 'It\'s a "tall" 塔 of blocks'})
NOTE = "- The rock can't be thrown far."


def shell(command, failed=False):
    return ToolCall("Bash", {"command": command}, "", failed)


def edit(old, new):
    edits = [FileEdit("notes/a.md", "replace", replacements=(Replacement(old, new),))]
    return ToolCall("Edit", {}, "", edits=edits)


def writers(lines, *calls, until=1000):
    entries = [Entry("tool", at, "", call=call) for at, call in enumerate(calls)]
    found = LineWriters(entries, Clock.steady(0)).of("notes/a.md", lines, until)
    return [found[line].entry if line in found else None for line in lines]


@pytest.mark.parametrize(
    ("line", "command"),
    [
        (RECORD, f"cat >> notes/a.md <<'EOF'\n{RECORD}\nEOF"),
        (RECORD, f"cd notes && echo {json.dumps(RECORD)} >>a.md"),
        (
            RECORD,
            'echo "{\\"timestamp\\": \\"$(date -u +%FT%TZ)\\", '
            '\\"summary\\": \\"It\'s a \\\\\\"tall\\\\\\" 塔 of blocks\\"}" >> notes/a.md',
        ),
        (
            RECORD,
            "python3 <<'EOF'\nrow = dict(summary='It\\'s a \"tall\" 塔 of blocks')\n"
            "open('notes/a.md', 'a').write(json.dumps(row))\nEOF",
        ),
        (NOTE, "echo '- The rock can'\\''t be thrown far.' | tee -a /workspace/notes/a.md"),
        (NOTE, f'F=notes/a.md; printf "\\n{NOTE}\\n" >> "$F"'),
        (NOTE, f'sed -i "/^# Facts/a {NOTE}" notes/a.md'),
        (f"[10:03] {NOTE}", f'echo "[$(date +%R)] {NOTE}" >> notes/a.md'),
        ("fact 1", "echo fact 1 >> notes/a.md"),
        ("fact 1", ["bash", "-lc", "echo 'fact 1' > notes/a.md"]),
    ],
)
def test_a_command_that_holds_a_line_wrote_it(line, command):
    assert writers([line], shell("ls"), shell(command)) == [1]


@pytest.mark.parametrize(
    ("line", "command"),
    [
        (NOTE, f'grep -F "{NOTE}" notes/a.md'),
        (NOTE, f'grep -q "{NOTE}" notes/a.md || echo missing >> notes/a.md'),
        (NOTE, f'cat notes/a.md 2>/dev/null; ./isle say "{NOTE}"'),
        (NOTE, f'echo "{NOTE}" >> data.md'),
        (NOTE, f'echo "{NOTE}" >> notes/a.md.bak'),
        ("fact 1", "echo 'fact 10' >> notes/a.md"),
        ("", "echo '' >> notes/a.md"),
    ],
)
def test_a_command_that_only_mentions_a_line_did_not(line, command):
    assert writers([line], shell(command)) == [None]


def test_the_first_call_counts_unless_it_failed_or_came_too_late():
    command = f'echo "{NOTE}" >> notes/a.md'
    assert writers([NOTE], shell(command, failed=True), shell(command), shell(command)) == [1]
    assert writers([NOTE], shell(f"{command}; false", failed=True)) == [0]
    assert writers([NOTE], shell("ls"), shell(command), until=0) == [None]


def test_an_edit_wrote_the_lines_that_it_changed_and_not_those_around_them():
    lines = ["# Facts", NOTE, "The sea is cold.", "Rain is rare.", "Snow is rare."]
    calls = edit("# Facts\n", f"# Facts\n{NOTE}\n"), edit("warm", "cold"), edit("common", "rare")
    assert writers(lines, *calls) == [None, 0, 1, None, None]
