import re
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import orjson

from benchmarks.bench import Bench, Site
from benchmarks.figures import Figure, median_ms, milliseconds

_FIRST_SEARCHES = 3
_COMMON = ["tower", "block", "position", "island", "the"]
_SHORT = ["塔", "up", "z", "17", "ck"]
_ABSENT = "giraffe"


def search(bench: Bench) -> Iterator[Figure]:
    """Through the API of a real server. A page is 50 hits with their snippets."""
    run = bench.inputs.library / "large"
    rare = _rare_words(run / "agent07/hour_15/session.jsonl")
    first, later = rare[:_FIRST_SEARCHES], rare[_FIRST_SEARCHES:][:5]
    groups = {"rare": later, "common": _COMMON, "short": _SHORT}
    ripgrep = {
        name: median(median_ms(partial(_ripgrep, word, run), 3) for word in words)
        for name, words in groups.items()
    }
    for database in bench.databases:
        large, site = bench.large_library(database), bench.library(database)
        firsts = [_ms(_restarted(site), "search", word) for word in first]
        what = "A server's first search of 390 hours, beside ripgrep"
        yield Figure(what, median(firsts), "ms", ripgrep["rare"], 1, database)
        what = "Its first counts by hour for a common word, beside ripgrep"
        yield Figure(what, _ms(site, "search/counts", "a"), "ms", ripgrep["common"], on=database)
        for name, words in groups.items():
            page, counts = (
                median(_ms(site, route, word) for word in words)
                for route in ("search", "search/counts")
            )
            what = f"Search for a {name} word, beside ripgrep"
            yield Figure(f"{what}: first page", page, "ms", ripgrep[name], on=database)
            yield Figure(f"{what}: counts by hour", counts, "ms", ripgrep[name], 1, database)
        what = "Counts by hour for a phrase of two common words, beside ripgrep"
        phrase = median(_ms(site, "search/counts", "tower fell") for _ in range(3))
        baseline = median_ms(partial(_ripgrep, "tower fell", run), 3)
        yield Figure(what, phrase, "ms", baseline, on=database)
        site.stop()
        yield from _finding_nothing(large, database)


def _finding_nothing(site: Site, database: str) -> Iterator[Figure]:
    def nothing(route: str) -> None:
        found = site.api(f"/{route}?q={_ABSENT}")["items"]
        assert not any(each.get("count", 1) for each in found), found

    _restarted(site)
    nothing("search")  # As for ripgrep, the files are then in the system's cache.
    before = _restarted(site).megabytes()
    what = "A server's first search of 8,400 hours, which finds nothing"
    yield Figure(what, milliseconds(partial(nothing, "search")), "ms", None, 500, database)
    counts = milliseconds(partial(nothing, "search/counts"))
    yield Figure(f"{what}: counts by hour", counts, "ms", None, 500, database)
    yield Figure(f"{what}: the server grows", site.megabytes() - before, "MB", None, 100, database)
    site.stop()


def _restarted(site: Site) -> Site:
    """A new server that has shown the search page, as it has for anyone who searches."""
    site.stop()
    site.start("--workers", 0).fetch("/search")
    return site


def _ms(site: Site, route: str, text: str) -> float:
    def ask() -> None:
        found = site.api(f"/{route}?{urlencode({'q': text, 'run': 'large'})}")["items"]
        assert any(each.get("count", 1) for each in found), f"Nothing holds {text}."

    return milliseconds(ask)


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
