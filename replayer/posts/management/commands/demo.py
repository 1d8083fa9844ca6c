from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command

from replayer.accounts.models import SetupStep
from replayer.demo.live import follow_live_demo
from replayer.library.database import prepare_database
from replayer.library.models import Run
from replayer.posts.demo_post import add_demo_post
from replayer.sharing.demo_gallery import add_demo_gallery

_LONG = "demo-long"
_TITLES = {
    _LONG: "Four agents, twelve hours",
    "demo-claude": "Three hours on the island",
    "demo-home": "Two agents and a visitor",
    "demo-codex": "An hour in Codex's format",
    "demo-kimi": "An hour in Kimi Code's format",
}


class Command(BaseCommand):
    help = "Imports the scripted demo runs, with a gallery and a post about them."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--public", action="store_true", help="Let anyone watch them.")
        parser.add_argument(
            "--once", action="store_true", help="Do nothing if this library has ever had them."
        )
        parser.add_argument(
            "--short", action="store_true", help="Leave out the run of 48 hours, and the post."
        )
        parser.add_argument(
            "--live", action="store_true", help="Instead, write a run in real time and follow it."
        )
        parser.add_argument("--port", type=int, help="With --live, where to serve.")

    def handle(self, *args: Any, public: bool, once: bool, short: bool, **options: Any) -> None:
        prepare_database()
        if options["live"]:
            follow_live_demo(options["port"], public=public)
            return
        if once and SetupStep.objects.filter(name="demo").exists():
            return
        sources = ([] if short else [f"{_LONG}.tar.xz"]) + [run for run in _TITLES if run != _LONG]
        call_command("import", *(str(settings.ASSETS / "fixtures/demo" / run) for run in sources))
        for name, title in _TITLES.items():
            Run.objects.filter(name=name, scripted=False).update(title=title, scripted=True)
        if public:
            Run.objects.filter(name__in=_TITLES).update(visibility=Run.Visibility.PUBLIC)
        add_demo_gallery()
        if not short:
            add_demo_post()
        SetupStep.objects.get_or_create(name="demo")
