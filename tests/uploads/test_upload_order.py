from tests.importing.test_home_runs import HOUR, converse, library, record
from tests.uploads.test_queue import statuses
from tests.worker import work


def test_an_upload_of_an_earlier_recording_renumbers_and_says_so(api, tmp_path):
    run = tmp_path / "run"
    converse(run / "agents/Pip/session/a.jsonl", 5, HOUR + 5)
    for start in HOUR, 0:
        record(run / "recordings", start, "Pip")
        upload = api.send(run, **({} if start else {"add_to": "run"}))
        work()
    assert library() == {("pip", 1): [5], ("pip", 2): [HOUR + 5]}
    assert "failed" not in statuses(api.get(upload))
    assert api.get(upload)["notes"] == ["run/pip/1 is now run/pip/2."]
