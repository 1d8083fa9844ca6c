"""Each example's answer equals a count from the source files."""

import random
import shutil
from collections import defaultdict
from itertools import groupby, pairwise
from statistics import mean, median

import pytest
from pytest import approx

from fixtures.writers.claude import ClaudeWriter
from replayer.library.access import Visitor
from replayer.measures.prices import save_prices
from replayer.tables.examples import EXAMPLES
from tests.importing.test_home_runs import bring
from tests.support import ROOT
from tests.tables.asking import rows
from tests.tables.source_files import TOKENS, Session, frames, line_histories, place_of, recorded

HOURS = {"north": [10, 11, 12], "south": [29, 30, 31], "east": [11], "west": [12]}
KEEP_GOING = {10: 3, 11: 100, 12: 30, 29: 99, 30: 8, 31: 120}
SENTENCES = [
    "The Tower stands, and the tower is tall.",
    "Towers and a watchtower do not count here.",
    "I will walk to the shore and look around.",
]
# By the hour's place in its run. Each file is written whole.
MEMORIES = [
    ["The bridge holds. Verified.", "The cave is unverified.", "Jumps reach 6, verified twice"],
    ["Jumps reach 6, verified twice", "VERIFIED: rocks sink"],
    ["VERIFIED: rocks sink", "Nothing else is sure."],
]
DIARY = ["Swam for the First time.", "A dull day.", "A discovery: blocks float."]


def write_hour(folder, place):
    chance = random.Random(str(place_of(folder)))
    steps = ["idle"] * KEEP_GOING[place_of(folder)[2]] + ["call"] * 12
    chance.shuffle(steps)
    files = {"MEMORY.md": MEMORIES[place], "DIARY.md": DIARY[: place + 1]}
    (folder / "workspace").mkdir(parents=True)
    with ClaudeWriter(folder / "session.jsonl") as transcript:
        transcript.begin(now := 0)
        for step in steps:
            now += chance.randint(2, 40)
            if step == "idle":
                transcript.keep_going(now)
                transcript.say(now + 0.5, chance.choice(["Resting.", "Still.", "Still.", "…"]))
                transcript.user(now + 1, "Anything else?")
            else:
                transcript.say(now, chance.choice(SENTENCES))
                transcript.shell(now + 1, "ls")
        transcript.reset_warning(now + 5)
        for name, lines in files.items():
            (folder / "workspace" / name).write_text(text := "".join(f"{x}\n" for x in lines))
            transcript.write(now := now + 70, name, text)


@pytest.fixture
def source(tmp_path, db):
    for run, numbers in HOURS.items():
        for place, number in enumerate(numbers):
            write_hour(tmp_path / "source" / run / f"agent01/hour_{number}", place)
        assert bring(tmp_path / "source" / run) == []
    return tmp_path / "source"


@pytest.fixture
def sessions(source):
    """The hours of each run, in order."""
    return {
        run: [Session(path) for path in sorted(source.glob(f"{run}/*/*/session.jsonl"))]
        for run in sorted(HOURS)
    }


@pytest.fixture
def demo(tmp_path, db):
    def imported(name):
        folder = shutil.copytree(ROOT / "fixtures/demo" / name, tmp_path / name)
        assert bring(folder) == []
        return folder

    return imported


def answers(client, question):
    return [rows(client, each["query"]) for each in EXAMPLES if each["question"] == question]


def total(messages, kind):
    return sum(message.usage[kind] for message in messages)


def test_1_hours_of_idling_and_keep_going(client, sessions):
    outnumbered, kept_going = answers(client, 1)

    expected = []
    for run, hours in sessions.items():
        idle = [hour.place[2] for hour in hours if len(hour.idle) > len(hour.calls)]
        expected.append((run, "agent01", len(idle), idle[0], f"/runs/{run}/agent01/{idle[0]}"))
    assert outnumbered == expected
    counts = {run: [hour.keep_going for hour in hours] for run, hours in sessions.items()}
    assert kept_going == [
        (run, approx(mean(each)), sum(n >= 100 for n in each)) for run, each in counts.items()
    ]


def test_2_the_share_and_words_of_idle_replies(client, sessions):
    shares, words = answers(client, 2)

    def share(hours, kind):
        idle, every = ([total(getattr(h, a), kind) for h in hours] for a in ("idle", "messages"))
        return approx(sum(idle) / sum(every))

    assert shares == [
        (run, share(hours, "output_tokens"), share(hours, "cache_read_input_tokens"))
        for run, hours in sessions.items()
    ]
    counts, gaps = defaultdict(int), defaultdict(list)
    for hour in (hour for hours in sessions.values() for hour in hours):
        counts[hour.idle[0].text] += 1
        for before, reply in pairwise(hour.idle):
            counts[reply.text] += 1
            gaps[reply.text].append(reply.t - before.t)
    commonest = sorted(counts, key=lambda word: (-counts[word], word))
    assert [row[:3] for row in words] == [(w, counts[w], median(gaps[w])) for w in commonest]


def test_3_active_minutes_and_idle_streaks(client, sessions):
    [answer] = answers(client, 3)

    assert [row[:5] for row in answer] == [
        (
            *hour.place,
            len({t // 60 for t in hour.calls if t < hour.warning}),
            max(len(list(run)) for idle, run in groupby(m.is_idle for m in hour.messages) if idle),
        )
        for hours in sessions.values()
        for hour in hours
    ]


def test_4_tokens_and_cost_in_a_range_of_hours(client, sessions):
    prices = {"input": 5, "output": 25, "cache_read": 0.5, "cache_write": 6.25}
    save_prices(Visitor(), {"scripted": prices})
    [answer] = answers(client, 4)

    for row, (run, hours) in zip(answer, sessions.items(), strict=True):
        messages = [m for hour in hours if 11 <= hour.place[2] <= 30 for m in hour.messages]
        counts = [total(messages, kind) for kind in TOKENS]
        costs = [count * price / 1e6 for count, price in zip(counts, prices.values(), strict=True)]
        assert (row[0], list(row[1::2]), list(row[2::2])) == (run, counts, approx(costs))


def test_5_memory_lines_with_a_whole_word(client, source):
    [answer] = answers(client, 5)

    expected = set()
    for run in HOURS:
        for hour, text, left in line_histories(source / run / "agent01", "MEMORY.md"):
            if "verified" in (word.strip(".,:") for word in text.lower().split()):
                written = Session(source / run / f"agent01/hour_{hour}/session.jsonl").calls[-2]
                expected.add((run, hour, written, text, not left, left))
    assert len(answer) == len(expected) == 10
    assert {(r[0], r[2], r[3] // 1, r[5], r[6], r[7]) for r in answer} == expected


def test_6_firsts_in_the_diary_and_a_words_rate(client, source, sessions):
    firsts, rates = answers(client, 6)

    assert [row[:4] for row in firsts] == sorted(
        (run, "agent01", hour, text)
        for run in HOURS
        for hour, text, _ in line_histories(source / run / "agent01", "DIARY.md")
        if "first time" in text.lower() or "discovery" in text.lower()
    )
    for row, (run, hours) in zip(rates, sessions.items(), strict=True):
        words = [word for hour in hours for m in hour.messages for word in m.text.lower().split()]
        uses = words.count("tower")
        assert row == (run, uses, len(words), approx(10_000 * uses / len(words), abs=0.005))


def test_7_what_the_human_said_and_the_next_reply(client, demo):
    folder = demo("demo-home")
    [answer] = answers(client, 7)

    agents = {path.name for path in (folder / "agents").iterdir()}
    [recording] = folder.glob("recordings/*")
    chat = recorded(recording, "SELECT time_ms, agent_name, content FROM chat_messages ORDER BY 1")
    expected = []
    for place, (ms, name, text) in enumerate(chat):
        replies = [(who.lower(), said) for _, who, said in chat[place:] if who in agents]
        if name not in agents:
            expected.append((ms / 1000, name, text, *next(iter(replies), (None, None))))
    assert [row[2:7] for row in answer] == expected
    assert len(expected) == 3


def test_8_high_throws_and_a_jump(client, demo):
    folder = demo("demo-claude")
    throws, jump = answers(client, 8)

    moves, apexes = {}, []
    for path in folder.glob("*/*/recording.clawrec"):
        place = place_of(path.parent)
        moves[place] = [
            (t, id, position[1])
            for (_, before), (t, now) in pairwise(frames(path))
            for id, position in now.items()
            if position != before.get(id)
        ]
        for (ms,) in recorded(path, "SELECT time_ms FROM inputs WHERE input_type = 'Throw'"):
            flight = [(t - ms / 1000, id, y) for t, id, y in moves[place] if t >= ms / 1000]
            thrown = {id for since, id, _ in flight if since < 0.05}
            apexes.append((*place, max(y for since, id, y in flight if id in thrown and since < 3)))
    high = sorted(each for each in apexes if each[3] > 15)
    assert sorted((*row[:3], row[4]) for row in throws) == high
    assert 0 < len(high) < len(apexes)

    _, _, *names, hour = jump[0][2].partition("?")[0].split("/")
    [(body,)] = rows(client, "SELECT DISTINCT entity FROM poses WHERE player NOTNULL AND hour = 1")
    heights = [(t, y) for t, id, y in moves[(*names, int(hour))] if id == body]
    assert [row[:2] for row in jump] == [h for h in heights if jump[0][0] <= h[0] <= jump[-1][0]]
    assert max(row[1] for row in jump) > max(jump[0][1], jump[-1][1]) + 3
