import re
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import orjson

from benchmarks.bench import Bench
from benchmarks.figures import Figure, median_ms


def search(bench: Bench) -> Iterator[Figure]:
    """50 hits with snippets, with the index in memory. The median of several new words."""
    run = bench.inputs.library / "large"
    first, *rare = _rare_words(run / "agent07/hour_15/session.jsonl")[:8]
    groups = {
        "rare": rare,
        "common": ["tower", "block", "position", "island", "the"],
        "short": ["塔", "up", "z", "17", "ck"],
    }
    ripgrep = {
        name: median(median_ms(partial(_ripgrep, word, run), 3) for word in words)
        for name, words in groups.items()
    }
    everything = [first, *(word for words in groups.values() for word in words)]
    for database in bench.databases:
        ms = bench.library(database).python(
            "-m", "benchmarks.in_process", "search", "large", *everything
        )
        for name, words in groups.items():
            page, counts = (median(ms[part][word] for word in words) for part in ("page", "counts"))
            what, target = (
                f"Search for a {name} word, beside ripgrep",
                5 if name == "short" else 0.2,
            )
            yield Figure(f"{what}: first page", page, "ms", ripgrep[name], target, database)
            yield Figure(f"{what}: counts per hour", counts, "ms", ripgrep[name], 5, database)
        what = "The first search after a restart, for a rare word"
        yield Figure(what, ms["page"][first], "ms", ripgrep["rare"], on=database)


def _rare_words(transcript: Path) -> list[str]:
    """Long words that one hour has just once."""
    counts = Counter(re.findall(r" ([a-z]{9,12}) ", transcript.read_text()))
    return [word for word, count in counts.items() if count == 1]


def _ripgrep(word: str, run: Path) -> None:
    """Only counting, which is the least that a whole search can do."""
    command = ["rg", "--count", "-iF", "--no-ignore", "-g", "session.jsonl", word, str(run)]
    subprocess.run(command, capture_output=True, check=True)


def run_figures(bench: Bench) -> Iterator[Figure]:
    transcripts = list(bench.inputs.library.glob("large/*/*/session.jsonl"))
    size = sum(len(path.read_bytes()) for path in transcripts)  # This warms them too.
    started = time.perf_counter()
    counted = sum(map(_count, transcripts), Counter[str]())
    plain = (time.perf_counter() - started) * 1000
    what = f"Figures of {len(transcripts)} hours, beside a script over {size / 1e6:.0f} MB"
    for database in bench.databases:
        ours = bench.library(database).python("-m", "benchmarks.in_process", "run_figures", "large")
        assert counted.items() <= ours["totals"].items(), (counted, ours["totals"])
        yield Figure(what, ours["ms"], "ms", plain, 0.01, database)


def _count(transcript: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    messages: dict[str, list[dict[str, str]]] = {}
    usages = {}
    with transcript.open("rb") as lines:
        for row in map(orjson.loads, lines):
            message = row.get("message")
            if row["type"] == "assistant":
                messages.setdefault(message["id"], []).extend(message["content"])
                usages[message["id"]] = message["usage"]
            elif row["type"] == "user" and isinstance(message["content"], str):
                counts["keep_going"] += message["content"].startswith("Stop hook feedback")
    for id, blocks in messages.items():
        kinds = [block["type"] for block in blocks]
        counts["assistant_messages"] += 1
        counts["tool_calls"] += kinds.count("tool_use")
        counts["idle_replies"] += kinds == ["text"] and len(blocks[0]["text"]) <= 20
        counts["output_tokens"] += usages[id]["output_tokens"]
        counts["cache_read_tokens"] += usages[id]["cache_read_input_tokens"]
    return counts
