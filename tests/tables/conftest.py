import pytest

from tests.notes.conftest import run
from tests.runs.conftest import client, signed_in

__all__ = ["client", "run", "signed_in"]


@pytest.fixture(autouse=True)
def kept_files(settings, tmp_path):
    """The folder of the table files, which starts empty."""
    settings.REPLAYER_HOME = tmp_path / "home"
    settings.REPLAYER_HOME.mkdir()
    return settings.REPLAYER_HOME / "tables"
