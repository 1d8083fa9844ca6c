"""Search finds text as its reader sees it, and credits chat to whoever spoke."""

import json
import shutil
from urllib.parse import urlencode

import pytest

from fixtures import island
from fixtures.writers.recording import RecordingWriter, body, player, player_id
from tests.search.story import write_hour

NOTES = (
    "- I write down what I **learn**:\n  facts in `MEMORY.md`,\n  and events.\n\nA new thought.\n"
)


def act(transcript):
    transcript.say(1, "The **tall** tower _finally_ fell, says [the log](https://a.test).")
    transcript.say(
        2, "## Plan\n\n- climb the\n  mesa\n- rest\n\n| left | right |\n|--|--|\n| up | down |"
    )
    transcript.say(
        3, "“It’s warm” — Ｂｌｏｃｋ　１２, cafe\u0301, ｶﾞﾗｽ. Open __init__.py for 2*3*4."
    )
    transcript.think(4, "塔が倒れた。\n次は橋だ。")
    transcript.shell(5, "./isle chat", json.dumps({"text": '灯台🧱 is "lit"'}))
    transcript.keep_going(6)


def write_island(run):
    """Hana and Pip share a recording, in which they and a person each say hello."""
    first = run / "Hana/hour_01/recording.clawrec"
    with RecordingWriter(first, "A") as recording:
        bodies = {"Hana": body(50, (0, 2.55, 0)), "Pip": body(51, (4, 2.55, 0))}
        players = [player(name, root) for name, root in bodies.items()]
        recording.update(0, 0, [*island.parts(), *bodies.values()], players)
        recording.update(300, 5000, list(bodies.values()), players)
        for second, name in enumerate(["Pip", "Hana", "Pip", "Mio"], 1):
            recording.chat(second * 60, second * 1000, player_id(name), name, "hello")
    (run / "Pip/hour_01").mkdir(parents=True)
    shutil.copy(first, run / "Pip/hour_01")
    return run


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    files = {"SOUL.md": NOTES, "log.jsonl": json.dumps({"summary": "港を見た"})}
    write_hour(source / "words/agent01", 1, act, files)
    site.command("import", source / "words")
    site.command("import", write_island(source / "island"))
    return site


def ask(site, path, **question):
    return site.api(f"/search{path}?{urlencode(question)}")["items"]


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        (
            "the tall tower finally fell, says the log.",
            "The tall tower finally fell, says the log.",
        ),
        ("**tall**", "**tall**"),
        ("a.test", "a.test"),
        ("tower", "tower"),
        ("plan climb the mesa rest", "Plan\n\nclimb the\n  mesa\nrest"),
        ("up down", "up   down"),
        ('"it\'s warm" - block 12', "“It’s warm” — Ｂｌｏｃｋ　１２"),
        ("café", "cafe\u0301"),
        ("ガラス", "ｶﾞﾗｽ"),
        ("__init__.py for 2*3*4", "__init__.py for 2*3*4"),
        ("倒れた。次は", "倒れた。\n次は"),
        ('灯台🧱 is "lit"', '灯台🧱 is "lit"'),
        ("\\u706f", "\\u706f"),
        ("港を", "港を"),
        ("Stop hook", "Stop hook"),
        (
            "i learn: facts in memory.md, and events",
            "I learn:\n  facts in MEMORY.md,\n  and events",
        ),
        ("and events", "and events"),
    ],
)
def test_a_phrase_is_found_once_as_shown_or_as_written(site, query, marked):
    (hit,) = ask(site, "", q=query, run="words")
    assert [hit["snippet"][start:end] for start, end in hit["highlights"]] == [marked]
    assert [item["count"] for item in ask(site, "/counts", q=query, run="words")] == [1]


@pytest.mark.parametrize("query", ["cafe", "カラス", "talltower", "up down it's", "log.\2plan"])
def test_other_words_are_not_found(site, query):
    assert ask(site, "", q=query, run="words") == []


def test_chat_is_credited_to_its_speaker_and_a_persons_to_nobody(site):
    hits = ask(site, "", q="hello")
    assert [(hit["label"], hit["agent"], hit["heard"]) for hit in hits] == [
        ("Pip", "pip", False),
        ("Hana", "hana", False),
        ("Pip", "pip", False),
        ("Mio", "hana", True),
    ]
    assert hits[0]["url"] == "/runs/island/pip/1?t=1.0&panel=chat"
    counts = ask(site, "/counts", q="hello", run="island")
    assert [(each["agent_title"], each["count"] - each["heard"]) for each in counts] == [
        ("Hana", 1),
        ("Pip", 2),
    ]


def test_one_agents_search_has_all_that_it_heard_and_can_tell_its_own_words(site):
    def speakers(**filters):
        return [hit["label"] for hit in ask(site, "", q="hello", agent="pip", **filters)]

    assert speakers() == ["Pip", "Hana", "Pip", "Mio"]
    assert (speakers(heard=False), speakers(heard=True)) == (["Pip", "Pip"], ["Hana", "Mio"])
