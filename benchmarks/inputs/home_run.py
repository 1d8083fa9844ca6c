"""A typical hour of two agents in a home run's layout, for a writer to write again."""

from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from benchmarks.inputs.hours import RECORDING, TYPICAL, write_hour
from benchmarks.inputs.synthetic_agent import SyntheticAgent
from fixtures.writers.workspace import write_files

AGENTS = "agent01", "agent02"


def write_home_run(run: Path, seed: int) -> None:
    files, listed = {}, []
    with TemporaryDirectory() as scratch:
        agents = [SyntheticAgent(Path(scratch, name), f"{seed} home {name}") for name in AGENTS]
        write_hour(TYPICAL, "B", agents, seed)
        for name in AGENTS:
            transcript = Path(scratch, name, "hour_01/session.jsonl").read_bytes()
            session = orjson.loads(transcript.partition(b"\n")[0])["sessionId"]
            path = f"agents/{name}/session/{session}.jsonl"
            files[path] = transcript
            listed.append({"id": name, "dir": f"agents/{name}", "transcripts": [path]})
        recording = Path(scratch, AGENTS[0], "hour_01", RECORDING)
        files[f"recordings/{RECORDING}"] = recording.read_bytes()
    write_files(run, files | {".clawblox/manifest.json": orjson.dumps({"agents": listed})})
