import os
import random

import pytest


@pytest.fixture
def rngs():
    """Yields `count` seeded generators. FUZZ_SEEDS=100-400 tries those seeds instead."""

    def seeded(count):
        for seed in range(*map(int, os.environ.get("FUZZ_SEEDS", str(count)).split("-"))):
            print(f"Seed {seed}")
            yield random.Random(seed)

    return seeded
