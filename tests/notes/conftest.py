import pytest

from tests.hours import write_hour
from tests.importing.test_home_runs import bring


@pytest.fixture
def run(tmp_path, db):
    """The folder of a run that has been imported: two hours of four seconds."""
    for number in 1, 2:
        write_hour(tmp_path / f"run/agent01/hour_0{number}", number)
    assert bring(tmp_path / "run") == []
    return tmp_path / "run"
