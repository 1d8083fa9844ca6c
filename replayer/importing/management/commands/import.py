import re
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from replayer.home import local_address
from replayer.importing.deletion_log import latest_deletion
from replayer.importing.many_hours import import_hours
from replayer.importing.planning import make_plan
from replayer.importing.rearrange import rearrange
from replayer.importing.scratch import scratch_folder
from replayer.importing.sources import take_inventory, without_scratch
from replayer.importing.summary import summarise
from replayer.importing.terminal import Report
from replayer.library.database import prepare_database

_ON_THE_HUB = re.compile(r"hf://|https?://|(huggingface|hf)\.co/", re.IGNORECASE)


class Command(BaseCommand):
    help = "Imports folders, archives, single files or a Hugging Face dataset by its link."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sources", nargs="+", metavar="SOURCE")
        parser.add_argument("--name", metavar="RUN", help="The run to make or add to.")
        parser.add_argument(
            "--agent", help="Whose transcripts or hours these are, if that is unclear."
        )

    def handle(
        self, *args: Any, sources: list[str], name: str | None, agent: str | None, **options: Any
    ) -> None:
        prepare_database()
        remote = [source for source in sources if _ON_THE_HUB.match(source)]
        local = [Path(source) for source in sources if source not in remote]
        with scratch_folder() as scratch:
            report = Report(reword=partial(without_scratch, scratch=scratch))
            plan = partial(
                make_plan, adding=name is not None, agent=agent, since_deletion=latest_deletion()
            )
            if local:
                inventory = take_inventory(local, name, scratch)
                inventory.add_own_sessions()
                planned = plan(inventory)
                rearrange(planned)
                report.begin(summarise(planned), planned.errors)
                report.follow(import_hours(planned.hours), len(planned.hours))
            for address in remote:
                from replayer.importing.hub.folder_import import import_from_hub

                import_from_hub(
                    address, lambda copy: plan(take_inventory(copy, name, scratch)), scratch, report
                )
        report.conclude(settings.REPLAYER_URL or local_address(settings.REPLAYER_HOME))
        if report.failed:
            raise SystemExit(1)
