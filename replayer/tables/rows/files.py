"""Rows of `lines`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from replayer.file_history.blame import LineCalls
from replayer.file_history.changes import is_memory_file
from replayer.file_history.revisions import files_of, lines_of
from replayer.library.models import Hour
from replayer.tables.rows.batches import as_lists
from replayer.tables.table import Batch


def lines(hours: Sequence[Hour]) -> Iterator[Batch]:
    """Takes all of one agent's hours, since a line's history runs through them."""
    agent = hours[0].agent
    for file in files_of(agent):
        revisions, is_memory = file.revisions, is_memory_file(file.path)
        present, removed = lines_of(agent, revisions).at(len(revisions) - 1)
        everything = sorted([*present, *removed], key=lambda line: (line.added, line.number))
        reworded = {line.earlier for line in everything}
        calls, by_hour = LineCalls(agent, file.path, revisions), defaultdict(list)
        for line in everything:
            added = revisions[line.added]
            source = calls.call_of(line) or added
            row = {
                "t": source["t"],
                "path": file.path,
                "memory": is_memory,
                "number": line.number,
                "text": line.text,
                "entry": source["entry"],
                "first_hour": revisions[line.wordings()[0].added]["hour"],
                "removed_hour": revisions[removed[line]]["hour"] if line in removed else None,
                "reworded": line in removed and line in reworded,
                "url": source["url"],
            }
            by_hour[added["hour"]].append(row)
        for hour, rows in by_hour.items():
            yield {"run": agent.run.name, "agent": agent.name, "hour": hour} | as_lists(rows)
