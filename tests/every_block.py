"""A post with every kind of block, about a run with markers just outside what they show."""

from urllib.parse import urlencode

from tests.clips import END, HOUR, RUN, START, write_marked_run
from tests.hours import write_hour

KINDS = {"player", "moment", "quotation", "workspace", "file", "grid", "heatmap", "query", "search"}
NOTE = {"t": START, "end": END, "text": "A tagged walk.", "tags": ["walk"]}


def write_run(root):
    """A chart names every agent, and a workspace shows every file, so Moss has no markers."""
    run = write_marked_run(root)
    (run / "secret-agent").rename(root / "unused")
    write_hour(run / "moss/hour_01", notes="Moss was here.\n")
    write_hour(run / "moss/hour_02", 2, notes="Moss came back.\n", before="Moss was here.\n")
    return run


def every_block(origin=""):
    """The run needs `NOTE` on `HOUR`."""
    run, hour = f"{origin}/runs/{RUN}", origin + HOUR
    query = urlencode({"q": "select agent, count(*) as n from hours group by 1 order by 1"})
    parts = [
        "# A walk",
        f"Pip [sets off]({hour}?t={START}&end={START + 2}&key=SECRET_key) in [it]({origin}/sql).",
        f"[The walk]({hour}?t={START}&end={END})",
        f"{hour}?t=6",
        f"{hour}?t=6&panel=chat",
        f"{run}/moss/files",
        f"{run}/moss/files/notes.md",
        f"{run}/moss/files/notes.md?view=changes",
        f"{run}/-/notes?tag=walk",
        run,
        f"{run}/-/query?{query}&view=bars",
        f"{origin}/search?q=shared+words&run={RUN}",
    ]
    return "\n\n".join(parts) + "\n"
