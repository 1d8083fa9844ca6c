"""The real settings, in a scratch folder. Tests never see a user's own library."""

import atexit
import os
import shutil
import tempfile

os.environ["REPLAYER_HOME"] = tempfile.mkdtemp(prefix="replayer-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ.pop("REPLAYER_URL", None)
atexit.register(shutil.rmtree, os.environ["REPLAYER_HOME"], ignore_errors=True)

from replayer.settings import *  # noqa: E402, F403

# This goes by the clock, so it would add a job in whichever test happened to be running.
REPLAYER_TABLES_AHEAD = False

ROOT_URLCONF = "tests.urls"
