import pytest

from replayer.formats.transcripts.model import ToolCall
from replayer.formats.transcripts.summaries import summarise

MOVE = """curl -s $W/input -d '{"type":"MoveTo","data":{"position":[12.0, 2, -3.04]}}'"""
JUMP = r'curl -s $W/input -d "{\"type\": \"Jump\"}"'
LOOK = "curl -s http://localhost:8080/observe | jq .player"


@pytest.mark.parametrize(
    ("arguments", "summary"),
    [
        ({"command": "ls -l", "description": "List files"}, "List files"),
        ({"cmd": "cd /w && ls\n  pwd"}, "ls pwd"),
        ({"command": ["bash", "-lc", "ls -l"]}, "ls -l"),
        ({"command": f"{MOVE}; {JUMP}; {JUMP}; {LOOK}"}, "MoveTo (12, -3), Jump ×2"),
        ({"command": JUMP, "description": "Try the ledge"}, "Try the ledge · Jump"),
        ({"command": LOOK}, "Observe"),
        ({"command": """curl $W/chat -d '{"content":"塔だ"}'"""}, "Say “塔だ”"),
        ({"file_path": "/w/notes/a.md", "content": "text"}, "notes/a.md"),
        ({"pattern": "rock", "path": "/w/notes"}, "rock in notes"),
        ("*** Begin Patch\n*** Add File: /w/a\n+x\n*** Delete File: b\n", "a, b"),
        ({"session_id": 3, "chars": ""}, "Wait for a running command"),
        ({"todos": [1, 2]}, "todos: 2"),
        ({"command": "x" * 500}, "x" * 159 + "…"),
        ({}, "Tool"),
    ],
)
def test_a_call_is_summarised_in_one_line(arguments, summary):
    assert summarise(ToolCall("Tool", arguments), "/w") == summary
