import shutil
from itertools import permutations
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

from tests.hours import write_hour as write_hour_with_world
from tests.search.story import MEMORY, write_hour, write_memory

LONG = [f"Step {number} of the climb. {'Onwards and upwards. ' * 40}" for number in range(150)]


def first_hour(transcript):
    transcript.think(1, "Is the Straße near İstanbul? ΟΔΌΣ 🧱 Башня")
    transcript.say(2, 'I am 100% sure of a_b and of "it\'s" in C:\\temp, near the 塔.')
    transcript.shell(3, 'echo "IsPickupObject"', "ispickupobject: true", seconds=2)
    transcript.read(8, "SOUL.md", "Be kind to IsPickupObject.")


def long_hour(offset):
    def act(transcript):
        for number, text in enumerate(LONG):
            (transcript.say, transcript.think)[number % 2](1 + number / 5 + offset, text)
            transcript.shell(1.01 + number / 5 + offset, "true")

    return act


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    write_hour(source / "words/agent01", 1, first_hour)
    write_hour(source / "words/agent01", 2, long_hour(0.1))
    write_hour(source / "words/agent02", 2, long_hour(0))
    alone = write_hour_with_world(source / "shared/agent01/hour_01")
    company = source / "shared/agent02/hour_01"
    company.mkdir(parents=True)
    shutil.copy(alone / "recording.clawrec", company)
    site.command("import", source / "words", source / "shared")
    return site


def find(site, q, **filters):
    return site.api(f"/search?{urlencode({'q': q, **filters})}")["items"]


def counts(site, q, **filters):
    items = site.api(f"/search/counts?{urlencode({'q': q, **filters})}")["items"]
    return {(item["agent"], item["hour"]): item["count"] for item in items}


def marked(hit):
    return [hit["snippet"][start:end] for start, end in hit["highlights"]]


@pytest.mark.parametrize(
    ("query", "written"),
    [
        ("STRASSE", "Straße"),
        ("istanbul", "İstanbul"),
        ("οδός", "ΟΔΌΣ"),
        ("🧱", "🧱"),
        ("БАШ", "Баш"),
        ("塔", "塔"),
        ("%", "%"),
        ("A_B", "a_b"),
        ('"it\'s"', '"it\'s"'),
        (":\\t", ":\\t"),
        ("soul.MD", "SOUL.md"),
    ],
)
def test_any_substring_matches_in_any_case_and_is_highlighted(site, query, written):
    (hit,) = find(site, query, run="words")
    assert marked(hit) == [written]


@pytest.mark.parametrize("query", ["", "a%b", "1_0", "s.re", "Done.Done", "' OR 1=1"])
def test_nothing_is_a_wildcard(site, query):
    assert find(site, query) == []


def test_calls_and_results_are_found_at_their_own_moments(site):
    hits = find(site, "isPickupObject")
    assert [(hit["kind"], hit["label"], hit["t"]) for hit in hits] == [
        ("call", "Bash", 3),
        ("result", "Bash", 5),
        ("result", "Read", 8.05),
    ]
    entry = parse_qs(urlsplit(hits[1]["url"]).query)["entry"][0]
    assert site.api(f"/runs/words/agent01/1/transcript/{entry}")["result"] == "ispickupobject: true"


def test_kind_and_tool_narrow_hits_and_counts_alike(site):
    for filters, expected in [({"kind": "result"}, 2), ({"tool": "Read"}, 1), ({"hour": 2}, 0)]:
        assert len(find(site, "isPickupObject", **filters)) == expected
        assert sum(counts(site, "isPickupObject", **filters).values()) == expected


def test_a_tool_alone_lists_its_calls(site):
    assert [(hit["kind"], hit["t"]) for hit in find(site, "", tool="Read")] == [("call", 8)]
    assert site.api("/search/counts?run=words")["tools"] == ["Bash", "Read"]


def test_pages_follow_time_across_agents_kinds_and_blocks(site):
    hits, url = [], "/api/v1/search?q=of+the+CLIMB&limit=70"
    while url:
        page = site.request(url).json()
        hits, url = hits + page["items"], page["next"]
    assert [(hit["agent"], hit["snippet"].split()[1]) for hit in hits] == [
        (agent, str(step)) for step in range(150) for agent in ("agent02", "agent01")
    ]
    expected = {("agent01", 1): 0, ("agent01", 2): 150, ("agent02", 2): 150}
    assert counts(site, "of the climb", run="words") == expected


def test_chat_counts_once_for_a_recording_and_is_found_from_either_agent(site):
    (hit,) = find(site, "建て")
    assert (hit["kind"], hit["label"], hit["t"]) == ("chat", "Pip", 1.6)
    assert site.api("/search/moments?q=%E5%BB%BA&run=shared&agent=agent02")["items"] == [1.6]


@pytest.mark.parametrize("order", [*permutations([1, 2, 3])][::2])
def test_a_line_counts_where_it_appeared_in_any_order_of_import(site, tmp_path, order):
    run = "order" + "".join(map(str, order))
    agent = tmp_path / run / "agent01"
    write_memory(agent, 1, None, "fact a\n")
    write_memory(agent, 2, "fact a\n", "fact a\nfact b\n", "fact b\r\nfact a\r\n")
    write_memory(agent, 3, "fact b\r\nfact a\r\n", unseen="fact b\nfact a\nfact c\n")
    for number in order:
        site.command("import", agent / f"hour_{number:02}")
    hits = find(site, "fact", run=run, kind="file")
    assert [(hit["snippet"], hit["hour"], hit["timed"]) for hit in hits] == [
        ("fact a", 1, True),
        ("fact b", 2, True),
        ("fact c", 3, False),
    ]
    assert hits[1]["url"] == f"/runs/{run}/agent01/2?t=10.05&file={MEMORY}&line=2"


def test_growing_deleting_and_importing_again_leave_nothing_stale(site, tmp_path):
    agent = tmp_path / "again/agent01"
    session = (
        write_hour(agent, 1, lambda transcript: transcript.say(1, "Old news")) / "session.jsonl"
    )
    whole = session.read_text()
    session.write_text("".join(whole.splitlines(keepends=True)[:-1]))
    site.command("import", agent)
    assert (len(find(site, "news")), len(find(site, "Done", run="again"))) == (1, 0)
    session.write_text(whole)
    site.command("import", agent)
    assert (len(find(site, "news")), len(find(site, "Done", run="again"))) == (1, 1)

    site.command("delete", "again")
    assert find(site, "news") == []
    site.command("import", write_hour(agent, 1, lambda transcript: transcript.say(1, "Hot news")))
    assert [hit["snippet"] for hit in find(site, "news")] == ["Hot news"]


@pytest.mark.parametrize("query", ["kind=poem", "hour=x", "limit=0", f"q={'a' * 1001}"])
def test_a_senseless_question_is_refused(site, query):
    assert site.request(f"/api/v1/search?{query}").status == 422


def test_an_outsider_finds_nothing_of_a_private_run(new_site, tmp_path):
    shared = new_site(REPLAYER_URL="http://replays.test")
    shared.command("import", write_memory(tmp_path / "secret/agent01", 1, None, "a secret\n"))
    shared.command("shell", "-c", "Run.objects.update(visibility='unlisted', key='k')")
    shared.start()
    assert find(shared, "secret") == find(shared, "secret", run="secret") == []
    nothing = {"items": [], "next": None, "hours_left_out": 0, "runs_left_out": 0}
    nothing |= {"tools": [], "speakers": [], "files": []}
    assert shared.api("/search/counts?q=secret") == nothing
    assert len(find(shared, "a secret", kind="file", key="k")) == 1
    for path in ("/api/v1{}/1/blame/{}", "/api/v1{}/history/{}", "{}/files/{}", "{}/files"):
        address = path.format("/runs/secret/agent01", MEMORY)
        assert [shared.request(address + key).status for key in ("", "?key=k")] == [404, 200]
