"""Small rows in each program's format."""

import json
from datetime import UTC, datetime, timedelta
from io import BytesIO
from itertools import count

from replayer.formats.transcripts import read_transcript

START = 1_780_000_000_000
KEEP_GOING = "Please don't stop. Just continue doing whatever you want to do."
_uuids = count()


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def read_bytes(data):
    return read_transcript(BytesIO(data))


def read(*rows):
    return read_bytes(jsonl(*rows))


def kinds(transcript):
    return [entry.kind for entry in transcript.entries]


def iso(seconds):
    moment = datetime.fromtimestamp(START / 1000, UTC) + timedelta(seconds=seconds)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def text(words):
    return {"type": "text", "text": words}


def claude(kind, at=0, **fields):
    uuid = f"row-{next(_uuids)}"
    return {"type": kind, "uuid": uuid, "timestamp": iso(at), "cwd": "/workspace", **fields}


def claude_user(content, at=0, **fields):
    return claude("user", at, message={"role": "user", "content": content}, **fields)


def claude_reply(block, message_id="m1", at=0, output=1, model="opus", **fields):
    usage = {
        "input_tokens": 4,
        "output_tokens": output,
        "cache_read_input_tokens": 900,
        "cache_creation_input_tokens": 30,
    }
    message = {"id": message_id, "model": model, "content": [block], "usage": usage}
    return claude("assistant", at, message=message, **fields)


def claude_call(name, arguments, call_id="c1", **fields):
    block = {"type": "tool_use", "id": call_id, "name": name, "input": arguments}
    return claude_reply(block, **fields)


def claude_result(content, call_id="c1", failed=False, **fields):
    block = {"type": "tool_result", "tool_use_id": call_id, "content": content, "is_error": failed}
    return claude_user([block], **fields)
