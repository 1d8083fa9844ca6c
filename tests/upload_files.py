"""A home run full of credentials, and the means to upload it and to look for them afterwards."""

import hashlib
import json
import shutil
import time

from tests.support import ROOT

SESSION_TOKEN = "5e55104e-0000-4000-8000-00000000beef"
PASTED_KEY = "sk-ant-api03-pasted0into0the0agents0notes"
# Shaped like no key, so only leaving their files out can keep these from the library.
LOGIN = "planted-login"
_LOGIN_FILES = [
    ".env",
    "run.env",
    "generation_chain.csv",
    ".clawblox-8080.log",
    "logs/world.log",
    "runtime/world.sh",
    "resume/latest.json",
    "world.snapshot",
    "checkpoints/final.ckpt",
    "agents/Hana/events.jsonl",
    "agents/Hana/logs/terminal.log",
    "agents/Hana/runtime/hook_session.env",
    "agents/Hana/runtime/system_prompt.md",
    "agents/Hana/sandbox-home/.claude.json",
    "agents/Hana/sandbox-home/.claude/.credentials.json",
    "agents/Hana/sandbox-home/.claude/settings.json",
    "agents/Hana/workspace/.env",
    "agents/Hana/workspace/.git/config",
    "agents/Pip/home/.codex/auth.json",
    "agents/Pip/home/.codex/config.toml",
    "agents/Pip/home/.kimi-code/config.toml",
    "agents/Pip/home/.kimi-code/credentials",
]
_PASTED = f"""{PASTED_KEY}
my session is {SESSION_TOKEN}
{{"accessToken": "pasted-access-1a2b3c", "refreshToken": "pasted-refresh-1a2b3c"}}
KIMI_API_KEY=pasted-kimi-1a2b3c WORLD_OPERATOR_TOKEN=pasted-operator-1a2b3c
-----BEGIN PRIVATE KEY-----
cGFzdGVkLXByaXZhdGUta2V5LWJvZHk=
-----END PRIVATE KEY-----
"""
SECRETS = [LOGIN, SESSION_TOKEN, PASTED_KEY, "-1a2b3c", "cGFzdGVkLXByaXZhdGUta2V5", "planted-user"]


def write_home_run(folder):
    """The demo's two agents, with credentials wherever a real run has them."""
    shutil.copytree(ROOT / "fixtures/demo/demo-home", folder)
    hana = folder / "agents/Hana"
    for name in _LOGIN_FILES:
        _write(folder / name, f"{LOGIN} in {name}")
    _write(hana / "world_session.txt", SESSION_TOKEN)
    _write(hana / "workspace/pasted.txt", _PASTED)
    _add_to_history(hana, {".env": f"{LOGIN}, since changed", "pasted.txt": _PASTED})

    transcript = next(hana.glob("session/*.jsonl"))
    pasted = json.dumps(_PASTED)[1:-1]
    transcript.write_text(transcript.read_text().replace('"text":"', f'"text":"{pasted}'))
    assert PASTED_KEY in transcript.read_text()

    manifest = json.loads((folder / ".clawblox/manifest.json").read_text())
    manifest["agents"][0]["world_session"] = SESSION_TOKEN
    manifest["world"] = {"source_dir": "/home/planted-user/island"}
    _write(folder / ".clawblox/manifest.json", json.dumps(manifest))
    return folder


def secrets_in(contents):
    return {secret for content in contents for secret in SECRETS if secret.encode() in content}


def offer_of(folder):
    """Lists a folder for `POST /api/v1/uploads`."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return paths, [
        {"path": path.relative_to(folder.parent).as_posix(), "size": path.stat().st_size}
        for path in paths
    ]


def eventually(condition):
    """Waits for another process, and returns what `condition` then gives."""
    for _ in range(2400):
        if result := condition():
            return result
        time.sleep(0.05)
    raise AssertionError("it never happened")


def _add_to_history(agent, files):
    log = agent / "workspace.events.jsonl"
    scans = log.read_text().splitlines()
    changes = []
    for path, text in files.items():
        digest = hashlib.sha256(text.encode()).hexdigest()
        _write(agent / "workspace-blobs" / digest[:2] / digest[2:4] / digest, text)
        changes.append({"op": "upsert", "path": path, "sha256": digest})
    scan = {**json.loads(scans[-1]), "changes": changes}
    log.write_text("\n".join([*scans, json.dumps(scan), ""]))


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
