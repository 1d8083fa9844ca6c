import os
import signal
import socket
import subprocess
import sys
from argparse import SUPPRESS
from pathlib import Path
from threading import Event, Thread
from typing import Any
from urllib.parse import quote, urlsplit

import httpx2
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from replayer.formats.links import folder_name, real_path
from replayer.home import default_port, local_address
from replayer.importing.terminal import Report
from replayer.jobs.worker import start_command
from replayer.library.database import prepare_database
from replayer.live.follower import Follower
from replayer.live.remote.sender import Sender
from replayer.uploads import UploadError
from replayer.uploads.client import connect


class Command(BaseCommand):
    help = "Follows a run while it is being recorded, until it is stopped."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER", help="It need not exist yet.")
        parser.add_argument("--name", metavar="RUN", help="The run to make or add to.")
        parser.add_argument("--to", metavar="URL", help="Sends the run to this server instead.")
        parser.add_argument("--token", help="For --to. By default, REPLAYER_TOKEN.")
        parser.add_argument("--port", type=int, help="Where to serve. 0 picks a free one.")
        parser.add_argument("--no-serve", action="store_true", help="Only follow.")
        parser.add_argument("--while-stdin-is-open", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, folder: Path, name: str | None, **options: Any) -> None:
        if folder.exists() and not folder.is_dir():
            raise CommandError(f"{folder} is a file. Name the folder that the run writes into.")
        if options["to"]:
            _send(folder, name, options["to"].rstrip("/"), options["token"])
            return
        prepare_database()
        port = options["port"]
        if options["no_serve"] or settings.REPLAYER_URL or (port is None and _is_served()):
            _follow(folder, name, as_child=options["while_stdin_is_open"])
        else:
            with _start_following(folder, name):
                call_command("serve", port=int(default_port()) if port is None else port)


def _follow(folder: Path, name: str | None, *, as_child: bool) -> None:
    report, stop = Report(), _stop_on_signal()
    follower = Follower(folder, name, own_sessions=True, report=report.add, notify=report.note)
    report.note(f"Watching {folder}")
    if as_child:
        Thread(target=_stop_with_parent, args=[stop], daemon=True).start()
    else:
        site = settings.REPLAYER_URL or local_address(settings.REPLAYER_HOME)
        report.note(f"Once it has begun, open {site}/runs/{quote(follower.run_name)}")
    follower.run(stop)


def _send(folder: Path, name: str | None, site: str, token: str | None) -> None:
    name = name or folder_name(real_path(folder))
    try:
        with connect(site, token) as http:
            Sender(folder, name, http, Report().note).run(_stop_on_signal())
    except (UploadError, httpx2.InvalidURL) as error:
        raise CommandError(str(error)) from error


def _stop_with_parent(stop: Event) -> None:
    os.read(sys.stdin.fileno(), 1)
    stop.set()


def _stop_on_signal() -> Event:
    stop = Event()

    def stop_soon(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # A second Ctrl+C ends it at once.
        Thread(target=stop.set).start()  # This thread may hold the event's lock just now.

    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, stop_soon)
    return stop


def _start_following(folder: Path, name: str | None) -> subprocess.Popen[bytes]:
    """Follows in a process of its own, so that no viewer waits for it. It ends with this one."""
    options = ["--no-serve", "--while-stdin-is-open", *([f"--name={name}"] if name else [])]
    return start_command("watch", str(folder.absolute()), *options)


def _is_served() -> bool:
    """Whether a server still listens where this library was last served."""
    if not (settings.REPLAYER_HOME / "port").exists():
        return False
    with socket.socket() as probe:
        port = urlsplit(local_address(settings.REPLAYER_HOME)).port
        return probe.connect_ex(("127.0.0.1", port)) == 0
