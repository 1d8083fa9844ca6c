"""python -m benchmarks [ROWS] [--seed 1] [--database sqlite]"""

import argparse
import sys
import tempfile
import time
import traceback
from contextlib import ExitStack
from pathlib import Path

from benchmarks.bench import DATABASES, Bench
from benchmarks.figures import HEADER
from benchmarks.inputs import Inputs
from benchmarks.rows import ROWS


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure Replayer beside plain baselines.")
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}; by default, all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database", choices=DATABASES, help="by default, both")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "replayer-bench"))
    options = parser.parse_args()
    if unknown := set(options.rows) - ROWS.keys():
        parser.error(f"there is no row {unknown.pop()}")

    inputs = Inputs(options.cache.resolve() / f"seed-{options.seed}", options.seed)
    databases = [options.database] if options.database else DATABASES
    started, failed = time.monotonic(), False
    print(HEADER)
    for name in options.rows or ROWS:
        try:
            with ExitStack() as stack:
                for figure in ROWS[name](Bench(inputs, databases, stack)):
                    print(figure, flush=True)
        except Exception:
            traceback.print_exc()
            print(f"| {name}: not measured |", flush=True)
            failed = True
    print(f"\nSeed {options.seed}, in {time.monotonic() - started:.0f} s.")
    return failed


if __name__ == "__main__":
    sys.exit(main())
