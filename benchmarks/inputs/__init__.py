"""The benchmarks' inputs. Each is written from the seed on first use, and then kept."""

import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.inputs.home_run import write_home_run
from benchmarks.inputs.hours import HEAVY, IDLE, RECORDING, TYPICAL, write_hour, write_swarm
from benchmarks.inputs.large_hours import write_large_hours
from benchmarks.inputs.synthetic_agent import SyntheticAgent

HOURS = 30
IMPORTED_RUNS = "large", "quiet-1"
SWARM_SECONDS = 120
TYPICAL_HOUR, HEAVY_HOUR, IDLE_HOUR = 1, 4, 7
_KIND_BY_LAST_DIGIT = {HEAVY_HOUR: HEAVY, IDLE_HOUR: IDLE}


def kept(folder: Path, write: Callable[[Path], None]) -> Path:
    """Writes the folder unless it is there. An interrupted attempt leaves only a draft."""
    if not folder.exists():
        print(f"Writing {folder}", file=sys.stderr)
        draft = folder.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        write(draft)
        draft.rename(folder)
    return folder


@dataclass(frozen=True)
class Inputs:
    folder: Path
    seed: int

    @property
    def library(self) -> Path:
        """540 hours: `large` has 13 agents, and `quiet-1` has 5 who say far less."""
        return kept(self.folder / "library", self._write_library)

    @property
    def agent(self) -> Path:
        """30 hours: 24 typical, 3 heavy and 3 idle, in alternating delta schemes."""
        return self.library / "large/agent01"

    def hour(self, number: int) -> Path:
        return self.agent / f"hour_{number:02}"

    @property
    def growth(self) -> Path:
        """Runs of one hour, named like `length-1` and `length-10`."""
        return kept(self.folder / "growth", self._write_growth)

    @property
    def home_run(self) -> Path:
        return kept(self.folder / "home-run", partial(write_home_run, seed=self.seed))

    @property
    def large_hours(self) -> Path:
        """Runs named `history`, `edits` and like `entries-20000`."""
        return kept(self.folder / "large-hours", partial(write_large_hours, seed=self.seed))

    def swarm(self, blocks: int) -> Path:
        write = partial(write_swarm, blocks=blocks, seed=self.seed, seconds=SWARM_SECONDS)
        return kept(self.folder / f"swarm-{blocks}", write)

    def _narrator(
        self, run: Path, agent: int = 1, talk: float = 1, notes: int = 0
    ) -> SyntheticAgent:
        return SyntheticAgent(
            run / f"agent{agent:02}", f"{self.seed} {run.name} {agent}", talk, notes
        )

    def _write_library(self, folder: Path) -> None:
        agents = [self._narrator(folder / "large")]
        agents += [self._narrator(folder / "large", agent, 0.7) for agent in range(2, 14)]
        agents += [self._narrator(folder / "quiet-1", agent, 0.05) for agent in range(1, 6)]
        for number in range(1, HOURS + 1):
            kind = _KIND_BY_LAST_DIGIT.get(number % 10, TYPICAL)
            # Shifted every ten hours, so that each kind comes in both schemes.
            scheme_a = (number + number // 10) % 2
            write_hour(kind, "A" if scheme_a else "B", agents, self.seed, number)

    def _write_growth(self, folder: Path) -> None:
        smallest = self._narrator(folder / "smallest")
        write_hour(TYPICAL._replace(minutes=0.5), "B", [smallest], self.seed)
        writers: list[SyntheticAgent] = []
        for times in (1, 10):
            length, entities, entries, files = (
                folder / f"{name}-{times}" for name in ("length", "entities", "entries", "files")
            )
            longer = TYPICAL._replace(minutes=20 * times)
            write_hour(longer, "B", [self._narrator(length)], self.seed)
            # The island has 24 parts besides its blocks, and every new block tumbles.
            crowded = TYPICAL._replace(blocks=52 * times - 24, poses=75_000 + 10_000 * times)
            write_hour(crowded, "B", [self._narrator(entities)], self.seed)
            writers += self._narrator(entries, talk=times), self._narrator(files, 1, 0, 100 * times)
        write_hour(TYPICAL, "B", writers, self.seed)
        # A recording's fixed cost would hide how entries and files grow.
        for writer in writers:
            (writer.folder / "hour_01" / RECORDING).unlink()
