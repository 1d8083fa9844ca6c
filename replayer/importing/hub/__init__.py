"""Imports from a dataset on the Hugging Face hub. Its library is slow to load: import this late."""

import os

# The library reads these as it loads. Its Xet client would keep files outside REPLAYER_HOME.
for _feature in ("XET", "TELEMETRY", "PROGRESS_BARS"):
    os.environ.setdefault(f"HF_HUB_DISABLE_{_feature}", "1")
