"""`python -m tests.resilience.pausing PATTERN COMMAND...` stops at a matching statement or lock."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from unittest.mock import patch

from django.core.files import locks
from django.db.backends.utils import CursorWrapper

from replayer import cli
from tests.support import ROOT


@contextmanager
def paused(site, pattern, *args):
    """Yields the command's process, stopped. Whatever is left of it is killed afterwards."""
    argv = [sys.executable, "-m", __name__, pattern, *map(str, args)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(argv, env=site.env, cwd=ROOT, **pipes) as process:
        try:
            assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1]), process.stdout.read()
            yield process
        finally:
            process.kill()


def resume(process):
    process.send_signal(signal.SIGCONT)


def output_of(process):
    """Lets it run to its end."""
    resume(process)
    output = process.communicate(timeout=120)[0]
    assert "Traceback" not in output, output
    return output


def main():
    patterns, execute, lock = [sys.argv.pop(1)], CursorWrapper.execute, locks.lock

    def pause_once(step):
        if patterns and re.search(patterns[0], step):
            patterns.clear()
            os.kill(os.getpid(), signal.SIGSTOP)

    def executing(cursor, sql, params=None):
        pause_once(f"{sql} {params}")
        return execute(cursor, sql, params)

    def locking(file, flags):
        pause_once(f"LOCK {file.name}")
        return lock(file, flags)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    with (
        patch.object(CursorWrapper, "execute", executing),
        patch.object(locks, "lock", locking),
        # On one core, an import's hours are stored in order, by the process that is watched.
        patch("os.cpu_count", lambda: 1),
    ):
        cli.main()


if __name__ == "__main__":
    main()
