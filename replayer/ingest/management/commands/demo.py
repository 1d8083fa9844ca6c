from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command

from replayer.library.models import Run

_TITLES = {
    "demo-claude": "Three hours on the island",
    "demo-codex": "An hour in Codex's format",
    "demo-kimi": "An hour in Kimi Code's format",
}


class Command(BaseCommand):
    help = "Imports the scripted demo runs."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("import", *(str(settings.ASSETS / "fixtures/demo" / run) for run in _TITLES))
        for name, title in _TITLES.items():
            Run.objects.filter(name=name, scripted=False).update(title=title, scripted=True)
