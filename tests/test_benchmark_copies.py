import pytest

from benchmarks.copies import copy_as_run
from replayer.library.models import Hour
from tests.hours import write_hour
from tests.runs.pages import bring


@pytest.mark.usefixtures("db")
def test_the_hours_that_the_benchmarks_copy_play_and_can_be_searched(client, tmp_path):
    bring(write_hour(tmp_path / "run/agent01/hour_01", notes="A tower stood.\n"))
    copy_as_run("copy", Hour.objects.filter(agent__run__name="run"), ["ann", "bob"])
    Hour.objects.get(agent__run__name="run").agent.run.delete()

    def ask(path):
        return client.get(f"/api/v1/{path}", headers={"Host": "localhost"}).json()

    assert [hit["agent"] for hit in ask("search?q=tower+stood&kind=file")["items"]] == [
        "ann",
        "bob",
    ]
    ann, bob = (ask(f"runs/copy/{agent}/1/state?t=3") for agent in ("ann", "bob"))
    assert ann["entities"] and ann == bob
    assert ask("runs/copy/bob/1/transcript")["items"]
