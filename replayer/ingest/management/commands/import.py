from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from replayer.home import local_address
from replayer.ingest.batch import import_hours
from replayer.ingest.planning import Plan, make_plan
from replayer.ingest.scratch import scratch_folder
from replayer.ingest.sources import examine, without_scratch
from replayer.ingest.summary import summarise
from replayer.ingest.terminal import Report
from replayer.library.database import prepare_database


class Command(BaseCommand):
    help = "Imports folders, archives, single files or hf://datasets/OWNER/NAME[/FOLDER]."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sources", nargs="+", metavar="SOURCE")
        parser.add_argument("--name", metavar="RUN", help="The run to make or add to.")
        parser.add_argument("--agent", help="Whose transcripts these are, if that is unclear.")

    def handle(
        self, *args: Any, sources: list[str], name: str | None, agent: str | None, **options: Any
    ) -> None:
        prepare_database()
        remote = [source for source in sources if source.startswith("hf://")]
        local = [Path(source) for source in sources if source not in remote]
        with scratch_folder() as scratch:
            report = Report(reword=partial(without_scratch, scratch=scratch))
            plan = partial(_plan, name=name, agent=agent, scratch=scratch)
            if local:
                planned = plan(local, own_home=True)
                report.begin(summarise(planned), planned.errors)
                report.follow(import_hours(planned.hours), len(planned.hours))
            for address in remote:
                from replayer.ingest.hub.importing import import_from_hub

                import_from_hub(address, plan, scratch, report)
        report.conclude(settings.REPLAYER_URL or local_address(settings.REPLAYER_HOME))
        if report.failed:
            raise SystemExit(1)


def _plan(
    sources: list[Path], name: str | None, agent: str | None, scratch: Path, own_home: bool = False
) -> Plan:
    inventory = examine(sources, name, scratch)
    if own_home:
        inventory.add_own_sessions()
    return make_plan(inventory, adding=name is not None, agent=agent)
