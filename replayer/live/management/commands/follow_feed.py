from threading import Event
from typing import Any

from django.core.management import BaseCommand, CommandParser

from replayer.jobs.worker import exit_when_stdin_closes
from replayer.live.models import Feed
from replayer.live.remote.following import FeedFollower


class Command(BaseCommand):
    help = "Follows what `replayer watch --to` sends. A worker starts this itself."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id")

    def handle(self, *args: Any, id: str, **options: Any) -> None:
        exit_when_stdin_closes()
        if feed := Feed.objects.filter(pk=id).first():
            FeedFollower(feed, stop := Event()).run(stop)
