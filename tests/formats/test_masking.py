import json
import random
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replayer.formats import masking
from replayer.formats.masking import Masker, session_tokens, token_digest
from replayer.formats.transcripts.edits import edited_text
from tests.formats.transcripts.rows import claude_call, claude_result, claude_user, read

TOKEN = "0a1b2c3d-1111-4111-8111-aaaaaaaaaaaa"
PLAYER = "22222222-2222-4222-8222-222222222222"
KEY = "sk-" + "made-up-" * 4
PEM = "-----{} RSA PRIVATE KEY-----"
MASKED = {
    f"use {TOKEN.upper()} as {PLAYER}": f"use [masked:session] as {PLAYER}",
    f"X-Session: {PLAYER[::-1]}": "X-Session: [masked:session]",
    f"key {KEY}.": "key [masked:key].",
    rf"a\n{KEY}": r"a\n[masked:key]",
    "ghp_" + "a" * 36: "[masked:key]",
    "export KIMI_API_KEY='plain-words'": "export KIMI_API_KEY='[masked:key]'",
    "CLAUDE_CODE_OAUTH_TOKEN=abcd ls": "CLAUDE_CODE_OAUTH_TOKEN=[masked:token] ls",
    "WORLD_SESSION_ID=abcd": "WORLD_SESSION_ID=[masked:session]",
    r"{\"refreshToken\": \"abc.def\"}": r"{\"refreshToken\": \"[masked:token]\"}",
    "/?spectator_token=abc123&a=1": "/?spectator_token=[masked:token]&a=1",
    f"{PEM.format('BEGIN')}\nAAAA\n{PEM.format('END')} x": "[masked:private-key] x",
    f"{PEM.format('BEGIN')}\n{'A' * 64}\n[cut]": "[masked:private-key]\n[cut]",
    "cd /home/ada.l/run": "cd /home/[user]/run",
    "in /Users/åsa.": "in /Users/[user].",
    r"x\n/mnt/c/Users/ada/y": r"x\n/mnt/c/Users/[user]/y",
    r"C:\Users\Ada L\run": r"C:\Users\[user]\run",
    r"C:\\Users\\ada\\run": r"C:\\Users\\[user]\\run",
    "projects/-home-ada-run C--Users-ada-run": "projects/-home-[user]-run C--Users-[user]-run",
    "-rw-r--r-- 1 ada ada 12 Jan": "-rw-r--r-- 1 [user] [user] 12 Jan",
}
INNOCENT = [
    "echo $ANTHROPIC_API_KEY",
    'ANTHROPIC_API_KEY="$KEY" ${KIMI_API_KEY:-none}',
    'KIMI_API_KEY = os.environ["KIMI_API_KEY"]',
    "task-notification-of-a-rather-long-name",
    "accessToken: string",
    'curl -H "X-Session: $SESSION"',
    '{"X-Session": world_session_token}',
    "src/home/index.ts https://example.org/home/news sandbox-home/.claude",
    "projects/-home-[user]-home-assistant",
    "run --home-dir x go-home-now /Users/Shared",
]


@pytest.fixture
def masker():
    return Masker([token_digest(TOKEN)])


@pytest.mark.parametrize(
    "text",
    [
        f'curl -H "X-Session: {TOKEN}"',
        f"headers = {{'x-session': '{TOKEN}'}}",
        json.dumps({"session": TOKEN, "agent_id": PLAYER}),
        f"SESSION={TOKEN}",
        f'ls\nS="{TOKEN}"; P={PLAYER}; curl -H "X-Session: ${{S}}"',
        f'X-Session: {PLAYER} X-Session: {TOKEN} "agent_id": "{PLAYER}"',
        json.dumps({"world_session": TOKEN, "sessionId": PLAYER, "session_id": PLAYER}),
    ],
)
def test_session_tokens_are_found_at_any_depth_of_escaping_and_other_ids_are_not(text):
    for spelling in (text, json.dumps(text), json.dumps(json.dumps(text))):
        assert session_tokens(BytesIO(spelling.encode())) == {token_digest(TOKEN)}


def test_a_token_is_found_wherever_a_long_file_is_cut(monkeypatch):
    monkeypatch.setattr(masking, "_WINDOW_BYTES", 300)
    for lead in range(240, 300):
        text = f"{' ' * lead}ME={TOKEN}{' ' * 900}X-Session: $ME"
        assert session_tokens(BytesIO(text.encode())) == {token_digest(TOKEN)}


@pytest.mark.parametrize(("text", "masked"), MASKED.items())
def test_secrets_and_home_folders_are_masked_visibly(masker, text, masked):
    assert masker.text(text) == masked
    assert masker.file(b"\xff\0 " + text.encode()) == b"\xff\0 " + masked.encode()


@pytest.mark.parametrize("text", INNOCENT)
def test_innocent_text_is_left_alone(masker, text):
    assert (masker.text(text), masker.count) == (text, 0)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*MASKED, *INNOCENT]), max_size=6), st.sampled_from(' \n",'))
def test_masking_twice_changes_nothing(pieces, separator):
    masker = Masker([token_digest(TOKEN)])
    once = masker.text(separator.join(pieces))
    assert masker.text(once) == once


def test_each_secret_is_counted_once(masker):
    masker.text(f"{KEY} {KEY} {TOKEN} /home/ada")
    assert masker.count == 2


def test_text_loses_only_what_a_database_refuses(masker):
    assert masker.text("a\0\ud83d😀\\u0000") == "a\ufffd\ufffd😀\\u0000"


def test_a_binary_file_survives(masker):
    data = random.Random(1).randbytes(100_000)
    assert masker.file(data) == data


def test_json_is_masked_in_keys_values_and_by_name(masker):
    value = {TOKEN: [KEY, 1, None, 1e999], "accessToken": "abcdef", "key": "Enter"}
    assert masker.json(value) == {
        "[masked:session]": ["[masked:key]", 1, None, "inf"],
        "accessToken": "[masked:token]",
        "key": "Enter",
    }


def test_no_part_of_a_transcript_keeps_a_secret(masker):
    transcript = read(
        claude_user(f"\x1b[1m{KEY}\x1b[0m", cwd="/home/ada/w"),
        claude_call("Bash", {"command": "x" * 140 + f" {TOKEN}"}),
        claude_result(f"{TOKEN[:9]}\x1b[2m{TOKEN[9:]}"),
        claude_call("Write", {"file_path": "/home/ada/a", "content": KEY}),
        claude_result("ok", toolUseResult={"originalFile": TOKEN}),
    )
    masked = masker.transcript(transcript)
    assert masked.entries[0].text == "[masked:key]"
    assert [part for part in (TOKEN[:8], "made-up", "/ada") if part in repr(masked)] == []


@pytest.mark.parametrize("old", [f"S={TOKEN}\nold", f"{TOKEN[-6:]}\nold"])
def test_a_masked_edit_still_applies_to_the_masked_file(masker, old):
    before = f"S={TOKEN}\nold\n"
    arguments = {"file_path": "a", "old_string": old, "new_string": old.replace("old", "new")}
    transcript = read(
        claude_call("Edit", arguments), claude_result("ok", toolUseResult={"originalFile": before})
    )
    (edit,) = masker.transcript(transcript).entries[0].call.edits
    assert edited_text(edit, masker.text(before)) == "S=[masked:session]\nnew\n"
