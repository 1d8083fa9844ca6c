from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import httpx2
import msgspec
from django.core.management import BaseCommand, CommandError, CommandParser
from rich import progress as bars
from rich.console import Console

from replayer.importing.files import InputError
from replayer.importing.one_hour import Outcome
from replayer.importing.scratch import scratch_folder
from replayer.importing.summary import Summary, by_reason
from replayer.importing.terminal import Report
from replayer.uploads import UploadError
from replayer.uploads.client import Client, connect
from replayer.uploads.local_files import LocalFiles, list_local_files
from replayer.uploads.progress import Progress


class Command(BaseCommand):
    help = "Sends a folder or an archive to a server, and waits for the import."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", type=Path)
        parser.add_argument("--to", required=True, metavar="URL", help="The server's address.")
        run = parser.add_mutually_exclusive_group()
        run.add_argument("--name", default="", metavar="RUN", help="What to call the new run.")
        run.add_argument("--add-to", default="", metavar="RUN", help="A run of yours to add to.")
        parser.add_argument("--agent", default="", help="Whose hours or transcripts these are.")
        parser.add_argument("--token", help="From your account page. By default, REPLAYER_TOKEN.")

    def handle(
        self, *args: Any, paths: list[Path], to: str, token: str | None, **options: Any
    ) -> None:
        site, report = to.rstrip("/"), Report()
        destination = {key: options[key] for key in ("name", "add_to", "agent")}
        try:
            with connect(site, token) as http, scratch_folder() as scratch:
                files = list_local_files(paths, scratch)
                client = Client(http, lambda: self.stderr.write("Waiting for the server…"))
                upload = _send(client, client.offer(files, **destination), files)
                _follow(client.watch(upload), files, report)
        except (InputError, UploadError, httpx2.InvalidURL) as error:
            report.add(Outcome("", "failed", error=str(error)))
        except KeyboardInterrupt:
            raise CommandError("Stopped. Run the same command again to resume.") from None
        else:
            report.conclude(site)
        if report.failed:
            raise SystemExit(1)


def _send(client: Client, upload: Progress, files: LocalFiles) -> Progress:
    console = Console()
    if upload["received"]:
        console.print(f"Resuming at {upload['received'] / upload['size']:.0%}.", highlight=False)
    columns = bars.BarColumn(), bars.DownloadColumn(), bars.TimeRemainingColumn()
    hidden = not console.is_terminal
    with bars.Progress("Sending", *columns, console=console, transient=True, disable=hidden) as bar:
        task = bar.add_task("", completed=upload["received"], total=upload["size"])
        return client.send(
            upload, files, lambda sent, size: bar.update(task, completed=sent, total=size)
        )


def _follow(states: Iterator[Progress], files: LocalFiles, report: Report) -> None:
    planned = next(state for state in states if state["stage"] != "examining")
    summary = msgspec.convert(planned, Summary)
    summary.left_out += by_reason(files.left_out)
    summary.notes += files.notes
    report.begin(summary, planned["errors"])
    report.follow(_outcomes(chain([planned], states)), len(planned["hours"]))


def _outcomes(states: Iterator[Progress]) -> Iterator[Outcome]:
    """Yields each hour's outcome as it ends, and again if it is removed before the rest end."""
    reported = set()
    for state in states:
        for hour in state["hours"]:
            label, status = f"{hour['run']}/{hour['agent']}/{hour['hour']}", hour["status"]
            if status in ("queued", "running", "cancelled") or (label, status) in reported:
                continue
            reported.add((label, status))
            if status == "removed":
                yield Outcome(label, "failed", error=f"{label}: it has been deleted or moved")
            else:
                yield msgspec.convert({**hour, "label": label}, Outcome)
    if state["stage"] == "cancelled":
        yield Outcome("", "failed", error="The import was cancelled on the server.")
    elif not (reported or state["errors"]):
        yield Outcome("", "failed", error="The server imported nothing.")
