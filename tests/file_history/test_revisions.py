import pytest

from tests.search.story import MEMORY, write_hour, write_memory

AGENT = "/runs/run/agent01"


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    """Hour 3 is missing, and the last hours come in first."""
    agent = tmp_path_factory.mktemp("source") / "run/agent01"
    first = write_memory(agent, 1, None, "a\nb\n")
    (first / "workspace/old #1?.txt").write_text("gone\n")
    second = write_memory(agent, 2, "a\nb\n", "b\na\nc\n", "b\nc\n", unseen="b\nc\nd")
    (second / "workspace/old #1?.txt").write_text("gone\n")
    site.command("import", write_hour(agent, 4, files={MEMORY: "b\r\nc\r\nd\r\ne\r\n"}))
    site.command("import", agent)
    return site


def blame(site, hour, query=""):
    lines = site.api(f"{AGENT}/{hour}/blame/{MEMORY}{query}")["items"]
    return [(line["text"], line["hour"], line["t"], line["after_gap"]) for line in lines]


def test_blame_gives_each_line_its_first_hour_and_a_moment_only_where_known(site):
    assert blame(site, 4) == [
        ("b", 1, 10.05, False),
        ("c", 2, 10.05, False),
        ("d", 2, None, False),
        ("e", 4, None, True),
    ]


def test_blame_is_as_of_the_hour_and_moment_asked_for(site):
    assert [line[0] for line in blame(site, 1)] == ["a", "b"]
    assert [line[:2] for line in blame(site, 2, "?t=15")] == [("b", 1), ("a", 1), ("c", 2)]


def test_blame_names_the_call_that_wrote_a_line(site):
    line = site.api(f"{AGENT}/4/blame/{MEMORY}")["items"][1]
    assert line["url"] == f"{AGENT}/2?t=10.05&entry={line['entry']}"
    assert site.api(f"{AGENT}/2/transcript/{line['entry']}")["input"]["content"] == "b\na\nc\n"


def test_history_lists_each_change_once_and_the_lines_that_were_removed(site):
    history = site.api(f"{AGENT}/history/{MEMORY}")
    assert [version["hour"] for version in history["versions"]] == [1, 2, 2, 2, 4]
    assert history["removed"] == [{"text": "a", "added": 0, "removed": 2}]
    assert site.api(f"{AGENT}/history/{MEMORY}?version=1")["removed"] == []


def test_a_file_deleted_in_a_missing_hour_is_still_listed(site):
    last = site.api(f"{AGENT}/history/old%20%231%3F.txt")["versions"][-1]
    assert (last["hour"], last["blob"], last["after_gap"]) == (4, None, True)
    assert f"{AGENT}/files/old%20%231%3F.txt" in site.request(f"{AGENT}/files").body.decode()


@pytest.mark.parametrize(
    "path",
    [
        f"/api/v1{AGENT}/4/blame/old%20%231%3F.txt",
        f"/api/v1{AGENT}/1/blame/{MEMORY}?t=1",
        f"/api/v1{AGENT}/3/blame/{MEMORY}",
        f"/api/v1{AGENT}/history/{MEMORY}?version=5",
        f"{AGENT}/files/never.md",
        "/runs/run/nobody/files",
    ],
)
def test_what_does_not_exist_is_not_found(site, path):
    assert site.request(path).status == 404
