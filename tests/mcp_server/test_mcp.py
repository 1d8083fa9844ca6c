"""`replayer mcp`, asked by the SDK's own client over standard input and output."""

import pytest

from tests.hours import BODY, write_hour
from tests.mcp_server.client import connected

SECONDS = {1: 4, 2: 9, 3: 130}
LONG_NOTES = "".join(f'line "{number}" 塔\n' for number in range(4000))
HOUR = {"run": "walk", "agent": "agent01", "hour": 1}

_SHARE = """
from django.contrib.auth.models import User
from replayer.accounts.models import Token
owner = User.objects.create_user("owner")
Run.objects.filter(name="own").update(owner=owner)
print(Token.issue(owner))
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    run = tmp_path_factory.mktemp("source") / "walk"
    for number, seconds in SECONDS.items():
        notes = LONG_NOTES if number == 2 else None
        write_hour(run / f"agent01/hour_{number:02}", number, seconds, notes)
    return run


@pytest.fixture(scope="module")
def tools(new_site, source):
    site = new_site(REPLAYER_PORT="8123")
    site.command("import", source)
    with connected(site) as tools:
        yield tools


def test_it_lists_the_runs_and_the_tables(tools):
    [run] = tools.ask("list_runs")["items"]
    assert run["url"] == "http://localhost:8123/runs/walk"
    assert run["agents"] == ["agent01: 3 hours, 1 to 3"]
    tables = {table["name"]: table["columns"] for table in tools.ask("schema")["tables"]}
    for name, columns in tables.items():
        assert [each["name"] for each in tools.ask("schema", table=name)["columns"]] == columns
    assert "idle_replies" in tables["hours"]


def test_it_says_in_which_hours_idle_replies_outnumbered_tool_calls(tools, source):
    def is_mostly_idle(number):
        written = (source / f"agent01/hour_{number:02}/session.jsonl").read_text()
        return written.count('"Resting."') > written.count('"tool_use_id"')

    expected = list(filter(is_mostly_idle, SECONDS))
    query = tools.ask("schema")["examples"][0]["query"]
    answer = tools.ask("sql", query=query)
    assert answer["rows"] == [
        ["walk", "agent01", len(expected), expected[0], "http://localhost:8123/runs/walk/agent01/2"]
    ]
    assert answer["url"].startswith("http://localhost:8123/sql?q=SELECT+run")
    assert not answer["truncated"]


@pytest.mark.parametrize("value", ["range", "repeat('x', 100000)"])
def test_a_large_answer_is_cut_and_says_so(tools, value):
    answer = tools.ask("sql", query=f"SELECT {value} FROM range({600 if value == 'range' else 30})")
    assert answer["truncated"]
    assert f"cut to {len(answer['rows'])} rows" in answer["cut"]
    assert answer["rows"][0][0] in (0, f"{'x' * 2000}… [cut: 98000 more characters]")


def test_a_search_goes_on_where_it_was_cut(tools):
    asked = {"q": "resting", "match": "word", "hours": "3-3"}
    pages = [tools.ask("search", **asked, offset=offset) for offset in (0, 50, 100)]
    assert [page["truncated"] for page in pages] == [True, True, False]
    assert "offset=50" in pages[0]["cut"]
    hits = [hit for page in pages for hit in page["items"]]
    assert [hit["t"] for hit in hits] == [second + 0.5 for second in range(4, SECONDS[3])]
    assert hits[0]["url"].startswith("http://localhost:8123/runs/walk/agent01/3?t=4.5")


def test_a_transcript_is_read_in_stretches(tools):
    first = tools.ask("read_transcript", **HOUR, t=1, count=1)
    assert [entry["text"] for entry in first["items"]] == ["This is hour 1."]
    rest = tools.ask("read_transcript", **HOUR, entry=first["next_entry"])
    assert (rest["items"][0]["result"], rest["next_entry"]) == ("notes.md", None)
    whole = tools.ask("read_entry", **HOUR, entry=first["next_entry"])
    assert whole["text"].endswith("Result:\nnotes.md")
    assert whole["url"] == rest["items"][0]["url"]


def test_a_long_file_is_read_in_parts(tools):
    hour = HOUR | {"hour": 2}
    assert [file["path"] for file in tools.ask("list_files", **hour)["items"]] == ["notes.md"]
    parts = [tools.ask("read_file", **hour, path="notes.md")]
    while parts[-1]["truncated"]:
        offset = sum(len(part["text"]) for part in parts)
        assert f"offset={offset}." in parts[-1]["cut"]
        parts.append(tools.ask("read_file", **hour, path="notes.md", offset=offset))
    assert len(parts) > 1
    assert "".join(part["text"] for part in parts) == LONG_NOTES


def test_the_world_is_read_at_a_moment(tools):
    state = tools.ask("world_state", **HOUR, t=1.6)
    [body] = [entity for entity in state["items"] if entity["id"] == BODY]
    assert body["position"] == pytest.approx([25, 2.55, 0], abs=0.005)
    assert body["name"] == "Pip"
    assert state["url"] == "http://localhost:8123/runs/walk/agent01/1?t=1.6"


def test_a_note_is_model_labelled(tools):
    note = tools.ask("add_note", **HOUR, t=1.5, text="It lists its files.", tags=["looking"])
    assert note["model_labelled"]
    assert note["url"].startswith("http://localhost:8123/runs/walk/agent01/1?")
    stored = tools.ask("sql", query="SELECT t, text, tags FROM notes")["rows"]
    assert stored == [[1.5, "It lists its files.", ["looking"]]]


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("sql", {"query": "SELECT nonsense FROM hours"}, "nonsense"),
        ("sql", {"query": "DROP TABLE hours"}, "SELECT"),
        ("schema", {"table": "nonsense"}, "Choose from hours"),
        ("search", {"q": "(", "match": "regex"}, "missing )"),
        ("search", {"q": "a", "hours": "soon"}, "11-30"),
        ("search", {"q": "a" * 1001}, "1000 characters"),
        ("read_transcript", HOUR | {"entry": 999}, "no such entry"),
        ("read_file", HOUR | {"path": "absent.md"}, "no such file"),
        ("world_state", HOUR | {"hour": 9}, "no such hour"),
        ("add_note", HOUR | {"tags": ["a,b"]}, "tags"),
    ],
)
def test_a_mistake_gets_its_cause(tools, tool, arguments, cause):
    assert cause in tools.refusal(tool, **arguments)


def test_on_a_shared_library_it_acts_as_the_tokens_account(new_site, tmp_path):
    site = new_site(REPLAYER_URL="http://replays.test", REPLAYER_TOKEN="")
    for number, run in enumerate(["own", "walk"], 1):
        write_hour(tmp_path / run / "agent01/hour_01", number)
    site.command("import", tmp_path / "own", tmp_path / "walk")
    token = site.command("shell", "-v0", "-c", _SHARE).stdout.strip()
    assert "REPLAYER_TOKEN" in site.command("mcp", check=False).stderr

    site.env["REPLAYER_TOKEN"] = token
    with connected(site) as tools:
        runs = tools.ask("list_runs")["items"]
        assert [run["url"] for run in runs] == ["http://replays.test/runs/own"]
        assert tools.ask("sql", query="SELECT DISTINCT run FROM entries")["rows"] == [["own"]]
        assert {hit["run"] for hit in tools.ask("search", q="hour")["items"]} == {"own"}
        for tool in "read_transcript", "list_files", "world_state", "add_note":
            assert "no such hour" in tools.refusal(tool, **HOUR)
        assert tools.ask("add_note", **HOUR | {"run": "own"}, text="Mine.")["author"] == "owner"

    site.env["REPLAYER_URL"] = ""
    assert "This library has accounts" in site.command("mcp", check=False).stderr
