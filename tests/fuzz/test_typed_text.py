"""Whatever a user types or pastes gives an answer or a refusal: addresses, posts, SQL, patterns."""

import io
import zipfile
from urllib.parse import urlencode

import pytest

from replayer.tables.examples import EXAMPLES
from tests.clips import HOUR, RUN
from tests.every_block import NOTE, every_block, write_run
from tests.fuzz.damage import ODD_TEXTS, damage_text
from tests.importing.test_home_runs import bring
from tests.posts.writing import blocks_of, send, write

# The test client reads a streamed download without an event loop.
pytestmark = pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")

_RUN = f"/runs/{RUN}"
_LISTS = {"agent": "pip", "hours": "1-2", "q": "a", "page": 1, "order": "hour", "sort": "hour"}
_VIEW = {"cam": "top", "pose": "1,2,3,4,5,6", "diagram": "4,8", "speed": 2, "as": "player"}
_FILE = {"line": 1, "lines": "1-2", "from": 1, "to": 2, "version": 0, "v": 0}
# Each page, with a sound value for what it reads from its address.
PAGES = [
    ("/", _LISTS),
    (_RUN, {**_LISTS, "measure": "tool_calls", "rank": "tool_calls", "by": "agent"}),
    (f"{_RUN}/pip", _LISTS),
    ("/compare", {"run": RUN, "hours": "1-2", "measure": "tool_calls"}),
    *((f"{_RUN}/-/{tab}", _LISTS) for tab in ("story", "chat", "builds")),
    (f"{_RUN}/-/events", {**_LISTS, "kind": "throw"}),
    (f"{_RUN}/-/notes", {**_LISTS, "tag": "walk", "hour": 1}),
    (
        f"{_RUN}/-/query",
        {"q": "SELECT hour, tool_calls FROM hours", "view": "bars", "x": "", "y": ""},
    ),
    (f"{_RUN}/moss/files/notes.md", {**_FILE, "view": "changes"}),
    (HOUR, {**_VIEW, "t": 4, "end": 8, "panel": "chat"}),
    (HOUR, {**_FILE, "t": 6, "file": "notes.md"}),
    (HOUR, {"entry": 1, "find": "a"}),
    ("/search", {**_LISTS, "run": RUN, "kind": "message", "match": "word", "speaker": ""}),
]
MARKDOWN = [*"[]()<>#*_`|!\\&\n\t\0 ", "\n\n", "[^1]", "[^1]: ", "```", "![a](", "&#0;", "\r", "塔"]
SQL = [*"()'\";,*.$?\0 ", "--", "/*", "::", "[]", "{'a': 1}", "1e999", "NULL", "'塔'", "\ud800"]
VALUES = [
    *("hour", "agent", "url", "NULL", "0", "-hour", "1e308 * (2 - hour * 1.5)", "5e-324 * hour"),
    *("'nan'::DOUBLE", "'-inf'::DOUBLE", "hour::HUGEINT << 100", "1.50", "true", "chr(0)", "''"),
    *("'infinity'::DATE", "now()", "INTERVAL 1 DAY", "'\\xff'::BLOB", "[hour]", "{'a': 1 / 0}"),
    *("MAP {1: 2}", "'1'::BIT", "uuid()", "'{}'::JSON", "TIME '24:00:00'", "repeat('塔', 9999)"),
]
VIEWS = "table", "bars", "lines", "heatmap"
PATTERN = [
    *"()[]{}|*+?\\^$.\0",
    "(?i)",
    "(?P<a>",
    "{2,1}",
    "\\Q",
    "\\pL",
    "\\x{110000}",
    "\\C",
    "İ",
]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_run(tmp_path_factory.mktemp("source"))


@pytest.fixture(autouse=True)
def _library(db, client, settings, source, tmp_path):
    settings.REPLAYER_HOME, settings.REPLAYER_BROWSER = tmp_path, "none"
    assert bring(source) == []
    assert send(client, "post", f"{HOUR}/notes", **NOTE).status_code == 201


def odd_addresses(rng):
    for path, sound in PAGES:
        odd = rng.choice(ODD_TEXTS).encode(errors="surrogatepass")
        yield f"{path}?{urlencode(sound | {rng.choice(list(sound)): odd})}"


def publish_and_export(client, markdown):
    post = write(client, markdown)
    assert send(client, "post", f"{post}/preview", markdown=markdown).status_code == 200
    assert send(client, "put", f"{post}/publication").status_code == 200
    assert client.get(post).status_code == 200
    export = client.get(f"/api/v1{post}/export.zip?plain=true")
    assert zipfile.ZipFile(io.BytesIO(b"".join(export))).testzip() is None


def test_no_address_breaks_a_page(client, rngs):
    for rng in rngs(4):
        for address in odd_addresses(rng):
            assert client.get(address).status_code in (200, 302, 400, 404), address


def test_no_link_breaks_a_post(client, rngs):
    for rng in rngs(2):
        publish_and_export(client, "\n\n".join(odd_addresses(rng)))


def test_no_markdown_breaks_a_post(client, rngs):
    for rng in rngs(2):
        lines = [damage_text(line, MARKDOWN, rng) for line in every_block().split("\n\n")]
        publish_and_export(client, "\n\n".join(lines).replace("\0", "&#0;"))


def test_a_query_is_answered_or_refused_with_its_cause(client, rngs):
    for rng in rngs(20):
        query = damage_text(rng.choice(EXAMPLES)["query"], SQL, rng)
        reply = send(client, "post", "/sql", query=query)
        assert reply.status_code in (200, 400, 422), query
        assert reply.json().keys() & {"rows", "detail"}, query


def test_a_value_of_any_type_is_shown_and_downloaded(client, rngs):
    for rng in rngs(6):
        columns = rng.sample(VALUES, 3)
        link = urlencode(
            {"q": f"SELECT {', '.join(columns)} FROM hours", "view": rng.choice(VIEWS)}
        )
        for kind in "csv", "parquet":
            assert client.get(f"/api/v1/sql/answer.{kind}?{link}").status_code in (200, 400), link
        post = write(client, f"{_RUN}/-/query?{link}")
        assert send(client, "put", f"{post}/publication").status_code == 200, link
        assert blocks_of(client, post)[0].kind == "query", link


def test_a_pattern_is_answered_or_refused_with_its_cause(client, rngs):
    for rng in rngs(40):
        pattern = damage_text(r"shared (wor?ds|\w+)\b", PATTERN, rng)
        reply = client.get("/api/v1/search", {"q": pattern, "match": "regex"})
        assert reply.status_code in (200, 400, 422), pattern
        assert reply.json().keys() & {"items", "detail"}, pattern
