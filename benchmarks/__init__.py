"""Replayer beside plain baselines. `docs/performance.md` has the method and the figures."""
