from types import SimpleNamespace

import pytest

from replayer.live import budget
from tests.live.watching import Watching


@pytest.fixture
def watching(db, tmp_path, monkeypatch):
    # Work costs nothing here, so that its pace does not depend on the machine.
    monkeypatch.setattr(budget, "time", SimpleNamespace(thread_time=lambda: 0))
    watching = Watching(tmp_path / "run")
    yield watching
    watching.follower.close()
    watching.writer.close()
