import csv
import io

import pytest

from tests.hours import BODY

HOUR = "/runs/run/agent01/1"


def test_runs_and_hours_are_listed(site):
    assert [run["name"] for run in site.api("/runs")["items"]] == ["run"]
    (hour,) = site.api("/runs/run/hours")["items"]
    assert hour == site.api(HOUR)
    assert (hour["agent"], hour["hour"], hour["duration"], hour["url"]) == ("agent01", 1, 120, HOUR)
    assert (hour["stats"]["keep_going"], hour["stats"]["idle_replies"]) == (116, 116)


def test_the_csv_has_a_column_for_each_stat(site):
    (row,) = csv.DictReader(io.StringIO(site.request("/api/v1/runs/run/hours.csv").body.decode()))
    stats = {key: str(value) for key, value in site.api(HOUR)["stats"].items()}
    assert row == {"agent": "agent01", "hour": "1", "duration": "120.0", **stats}


@pytest.mark.parametrize(
    ("t", "x"), [(0, 0), (1.599, 24.75), (1.6, 25), (110.4, 1725), (999, 1875)]
)
def test_state_is_as_of_the_last_row_at_or_before_the_moment(site, t, x):
    state = site.api(f"{HOUR}/state?t={t}")
    assert (state["t"], len(state["entities"])) == (t, 36)
    assert {"id": BODY, "position": [x, 2.55, 0], "quaternion": [0, 0, 0, 1]} in state["entities"]


def test_following_next_gives_the_whole_transcript(site):
    listing, ids = site.api(f"{HOUR}/transcript?limit=100"), []
    while ids.extend(row["id"] for row in listing["items"]) or listing["next"]:
        listing = site.request(listing["next"]).json()
    assert ids == list(range(236))


def test_a_tool_call_has_its_input_and_result(site):
    entry = site.api(f"{HOUR}/transcript/2")
    assert (entry["kind"], entry["label"], entry["t"]) == ("tool", "Bash", 1.2)
    assert (entry["input"]["command"], entry["result"]) == ("ls", "notes.md")


def test_chat_is_listed(site):
    (message,) = site.api(f"{HOUR}/chat")["items"]
    assert (message["t"], message["name"], message["text"]) == (1.6, "Pip", "塔を建てよう")


def test_a_file_exists_from_when_it_was_written(site):
    assert site.request(f"/api/v1{HOUR}/files/notes.md?t=1").status == 404
    assert site.request(f"/api/v1{HOUR}/files/notes.md?t=3").body == b"hour 1\n"
    sizes = {file["path"]: file["size"] for file in site.api(f"{HOUR}/files")["items"]}
    assert sizes == {'deep/a "b".html': 25, "notes.md": 7}


def test_an_agents_html_is_served_as_sandboxed_text(site):
    headers = site.request(f"/api/v1{HOUR}/files/deep/a%20%22b%22.html").headers
    assert headers["Content-Type"] == "text/plain; charset=utf-8"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Content-Security-Policy"].startswith("sandbox;")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/runs/none/hours", 404),
        ("/runs/run/agent01/2", 404),
        (f"/runs/run/agent01/{10**30}", 404),
        (f"{HOUR}/transcript/{10**30}", 404),
        (f"{HOUR}/transcript/2/images/0", 404),
        (f"{HOUR}/blobs/{'0' * 64}/a", 404),
        (f"{HOUR}/blobs/x/a", 422),
        (f"{HOUR}/state?t=soon", 422),
        (f"{HOUR}/state?t=nan", 422),
        (f"{HOUR}/transcript?offset=-1", 422),
        (f"{HOUR}/transcript?limit=10001", 422),
        ("/search?q=a&limit=1001", 422),
    ],
)
def test_a_bad_request_is_explained(site, path, status):
    reply = site.request(f"/api/v1{path}")
    assert (reply.status, bool(reply.json()["detail"])) == (status, True)


@pytest.mark.parametrize("path", ["/runs/%00", "/api/v1/runs?key=%00"])
def test_a_nul_in_an_address_is_refused(site, path):
    assert site.request(path).status == 400


def test_the_api_describes_itself(site):
    assert "/api/v1/runs/{run}/{agent}/{hour}/state" in site.api("/openapi.json")["paths"]


@pytest.mark.parametrize("path", ["/", "/runs/run", "/runs/run/agent01"])
def test_each_page_leads_to_the_replay(site, path):
    assert f'href="{HOUR}"' in site.request(path).body.decode()
