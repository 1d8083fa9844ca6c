"""Maps the names in a run's files to the agents in the library."""

from collections.abc import Container, Iterable
from itertools import chain, count
from pathlib import Path
from unicodedata import normalize

from replayer.formats.masking import Masker
from replayer.importing.planning.plan import slug
from replayer.library.models import Agent

UNNAMED = "agent"


class AgentNames:
    def __init__(self, run: str, chosen: str | None) -> None:
        self.run = run
        self.stored = {agent.name: agent for agent in Agent.objects.filter(run__name=run)}
        self._renamed = {
            former: name
            for name, agent in self.stored.items()
            for former in agent.former_names
            if former not in self.stored
        }
        self._titles: dict[str, str] = {}
        self.chosen = self.of(chosen) if chosen else None  # The agent that the user named.

    def of(self, spelled: str, suffix: str = "") -> str:
        """The agent for a name in the files. A renamed agent is found by its former name."""
        name = slug(spelled, UNNAMED) + suffix
        if name in self._renamed and name != UNNAMED:
            return self._renamed[name]
        title = " ".join(normalize("NFC", spelled).split()) + suffix
        if title != name:
            self._titles.setdefault(name, Masker(()).text(title)[:100])
        return name

    def other_than(self, taken: Container[str], spelled: str, suffix: str = "") -> str:
        suffixes = chain([suffix], (f"{suffix}-{number}" for number in count(2)))
        free = (each for each in suffixes if slug(spelled, UNNAMED) + each not in taken)
        return self.of(spelled, next(free))

    def of_folders(self, spellings: Iterable[str | None], suffix: str = "") -> dict[str, str]:
        """A distinct agent for each spelling. `Pip` and `pip` are two agents."""
        names: dict[str, str] = {}
        for spelled in sorted(set(filter(None, spellings))):
            names[spelled] = self.other_than(names.values(), spelled, suffix)
        return names

    def title(self, name: str) -> str:
        return self._titles.get(name, "")

    def is_unnamed(self, name: str) -> bool:
        """Whether the agent's files gave no name, so that later files may still name it."""
        return name == UNNAMED and not (name in self.stored and self.stored[name].title)


def whose_error(path: Path, agents: Iterable[str]) -> str:
    return (
        f"{path}: cannot tell whose it is. "
        f"Name the agent ({', '.join(sorted(agents))}), with --agent in a terminal."
    )
