"""A run and its watcher in a process of their own, which writes to a test server's library."""

import select
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import django

from tests.support import ROOT


@contextmanager
def stepped_run(site, folder):
    """Yields a function that writes up to each given second, and waits until that is stored."""
    env = site.env | {"DJANGO_SETTINGS_MODULE": "replayer.settings"}
    argv = sys.executable, "-m", "tests.live.stepped", str(folder)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(argv, env=env, cwd=ROOT, text=True, **pipes) as process:

        def go_to(*seconds):
            print(*seconds, file=process.stdin, flush=True)
            assert process.stdout.readline() == "[]\n"

        yield go_to


def main():
    django.setup()
    from datetime import timedelta

    from django.utils import timezone

    from replayer.library.models import Hour
    from replayer.live import budget
    from tests.live.watching import Watching

    budget.time = type("Free", (), {"thread_time": lambda: 0})
    watching = Watching(Path(sys.argv[1]))
    while True:
        # The run's clock stands still between steps, so its hours must not lapse.
        while not select.select([sys.stdin], [], [], 2)[0]:
            ahead = timezone.now() + timedelta(seconds=60)
            Hour.objects.exclude(live_until=None).update(live_until=ahead)
        if not (line := sys.stdin.readline()):
            return
        watching.go_to(*map(float, line.split()))
        print(watching.errors, flush=True)


if __name__ == "__main__":
    main()
