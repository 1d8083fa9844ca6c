"""The first migration imports `replayer.ingest.models`, and a released one is never edited."""

import sys

import replayer
from replayer import uploads
from replayer.uploads import models

vars(replayer)["ingest"] = sys.modules["replayer.ingest"] = uploads
sys.modules["replayer.ingest.models"] = models
